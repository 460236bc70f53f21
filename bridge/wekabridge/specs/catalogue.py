"""Finding the typed settings for an option string."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TypeAlias, TypeVar

from wekabridge.errors import UnsupportedError
from wekabridge.specs.classifiers import NaiveBayesSpec, PerceptronSpec, ZeroRSpec
from wekabridge.specs.scheme import Scheme
from wekabridge.specs.selection import BestFirstSpec, GreedyStepwiseSpec, WrapperSpec
from wekabridge.specs.spec import Spec
from wekabridge.specs.weighted import WeightedSpec

ClassifierSpec: TypeAlias = NaiveBayesSpec | PerceptronSpec | WeightedSpec | ZeroRSpec
SearchSpec: TypeAlias = BestFirstSpec | GreedyStepwiseSpec

CLASSIFIERS: tuple[type[ClassifierSpec], ...] = (
    NaiveBayesSpec,
    PerceptronSpec,
    WeightedSpec,
    ZeroRSpec,
)
EVALUATORS = (WrapperSpec,)
SEARCHES: tuple[type[SearchSpec], ...] = (BestFirstSpec, GreedyStepwiseSpec)

AnySpec = TypeVar("AnySpec", bound=Spec)


def typed(scheme: Scheme, choices: Sequence[type[AnySpec]]) -> AnySpec:
    """Return the scheme's settings, or refuse it by name if it is none of the choices."""
    for choice in choices:
        if choice.describes(scheme):
            return choice.from_scheme(scheme)
    raise UnsupportedError(
        f"The native engine does not implement {scheme.name}. It has "
        f"{', '.join(choice.short_name() for choice in choices)}; the weka engine has the rest."
    )


def validate(scheme: Scheme, labels: tuple[str, ...]) -> None:
    """Refuse the mistakes that WEKA would pass over, in the classes whose settings we know."""
    with suppress(UnsupportedError):
        spec = typed(scheme, (*CLASSIFIERS, *EVALUATORS, *SEARCHES))
        if isinstance(spec, WrapperSpec):
            spec.target_index(labels)
            validate(spec.classifier, labels)


def uses_kernel_estimator(scheme: Scheme) -> bool:
    """Whether this is NaiveBayes -K, alone or in a wrapper."""
    if WrapperSpec.describes(scheme):
        scheme = WrapperSpec.from_scheme(scheme).classifier
    return NaiveBayesSpec.describes(scheme) and "-K" in scheme.options
