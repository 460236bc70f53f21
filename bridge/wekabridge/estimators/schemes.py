"""The two ways in which an estimator names its scheme."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self

from wekabridge.estimators.base import EnginePredictor, SchemeEstimator
from wekabridge.estimators.settings import parameters_from, parse_spec, spec_from
from wekabridge.specs import EngineName, Math, Scheme, SchemeLike, Spec
from wekabridge_arff.files import FilePath


@dataclass(eq=False, repr=False, kw_only=True)
class BySpec(SchemeEstimator):
    """A scheme that both engines have. Its fields share their names with its spec's."""

    spec_type: ClassVar[type[Spec]]

    engine: EngineName = "native"
    math: Math | None = None

    @classmethod
    def from_options(cls, options: str, **parameters: Any) -> Self:
        """Make the estimator from WEKA's option string, such as "NaiveBayes -K"."""
        return cls(**parameters_from(cls, parse_spec(cls.spec_type, options)) | parameters)

    def _scheme(self) -> Scheme:
        return spec_from(self.spec_type, vars(self)).to_scheme()


@dataclass(eq=False, repr=False, kw_only=True)
class ByParameters(BySpec, EnginePredictor):
    """A classifier or regressor that both engines have."""

    n_jobs: int | None = None


@dataclass(eq=False, repr=False, kw_only=True)
class ByOptionString(SchemeEstimator):
    """Any scheme, which WEKA runs."""

    engine = "weka"
    n_jobs = None

    spec: SchemeLike = field(kw_only=False)
    math: Math | None = None
    jars: Sequence[FilePath] = ()

    @classmethod
    def from_options(cls, options: str, **parameters: Any) -> Self:
        return cls(options, **parameters)

    def _scheme(self) -> Scheme:
        return Scheme.of(self.spec)
