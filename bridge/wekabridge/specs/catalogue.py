"""Finding the typed settings for an option string."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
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
    """Whether there is a NaiveBayes -K, or a subclass of it, at any depth."""
    return any(
        each.short_name.startswith("NaiveBayes") and "-K" in each.own_options
        for each in scheme.nested()
    )


def files_read(text: str) -> list[Path]:
    """Return the files that an option string reads, at any depth."""
    return [
        Path(word)
        for scheme in Scheme.parse(text).nested()
        for word in scheme.own_options
        if os.path.isfile(word)  # noqa: PTH113 (Path.is_file raises at a long word)
    ]
