"""WEKA's classifiers."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self, cast

from wekabridge.algorithms.catalogue import find
from wekabridge.errors import UnsupportedError
from wekabridge.estimators.base import EngineClassifier
from wekabridge.estimators.settings import parse_spec, plain, spec_from
from wekabridge.specs import EngineName, Math, Scheme, Spec
from wekabridge_arff.files import FilePath


@dataclass(eq=False, repr=False, kw_only=True)
class NativeClassifier(EngineClassifier):
    """A classifier that both engines have. Its fields share their names with its spec's."""

    spec_type: ClassVar[type[Spec]]

    engine: EngineName = "native"
    math: Math | None = None
    n_jobs: int | None = None

    @classmethod
    def from_options(cls, options: str, **parameters: Any) -> Self:
        """Make the estimator from WEKA's option string, such as "NaiveBayes -K"."""
        return cls(**vars(parse_spec(cls.spec_type, options)) | parameters)

    def _scheme(self) -> Scheme:
        return spec_from(self.spec_type, vars(self)).to_scheme()


@dataclass(eq=False, repr=False, kw_only=True)
class WekaClassifier(EngineClassifier):
    """Any of WEKA's classifiers, run by WEKA.

    Parameters
    ----------
    spec
        The class and its options, such as "J48 -C 0.1".
    math
        Whose ``exp`` and ``log`` to use: "platform" (the default), "x86" or "portable".
    jars
        The jars of plug-in schemes.
    """

    engine = "weka"
    n_jobs = None

    spec: str = field(kw_only=False)
    math: Math | None = None
    jars: Sequence[FilePath] = ()

    @classmethod
    def from_options(cls, options: str, **parameters: Any) -> Self:
        return cls(options, **parameters)

    def _scheme(self) -> Scheme:
        return Scheme.parse(plain("spec", self.spec, str))


def classifier_for(scheme: Scheme) -> EngineClassifier:
    """Return the estimator of a classifier's own, or else one that runs it on WEKA."""
    algorithm = find(scheme)
    with suppress(ModuleNotFoundError, UnsupportedError):
        if algorithm and algorithm.name == scheme.short_name:
            return cast(
                EngineClassifier,
                algorithm.load("estimator", algorithm.name).from_options(str(scheme)),
            )
    return WekaClassifier(str(scheme))
