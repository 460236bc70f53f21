"""The bases of the filters in ``algorithms``, which have named parameters."""

from dataclasses import dataclass, field
from typing import Any, ClassVar, Self

import numpy as np
from sklearn.utils import _safe_indexing
from sklearn.utils.validation import check_consistent_length

from wekabridge.engines.native.filtering import NativeFiltering
from wekabridge.engines.weka import WekaEngine
from wekabridge.errors import SpecError
from wekabridge.estimators.base import EngineEstimator
from wekabridge.estimators.features import checked
from wekabridge.estimators.filters import WekaFilter
from wekabridge.estimators.settings import parse_spec, spec_from
from wekabridge.estimators.targets import encode_target
from wekabridge.specs import EngineName, Math, Scheme, exact_math
from wekabridge.specs.filters import FilterSpec
from wekabridge_arff import Attribute, Dataset


@dataclass(eq=False, repr=False, kw_only=True)
class _NamedFilter(EngineEstimator):
    """Its fields share their names with its spec's."""

    spec_type: ClassVar[type[FilterSpec]]
    n_jobs = None

    engine: EngineName = "native"
    math: Math | None = None

    @classmethod
    def from_options(cls, options: str, **parameters: Any) -> Self:
        """Make the estimator from WEKA's options, such as "-R 1-3 -V"."""
        settings = vars(parse_spec(cls.spec_type, options)) | parameters
        # Whether the class is filtered too has no effect on X.
        settings.pop("include_class", None)
        return cls(**settings)

    def to_options(self) -> str:
        """Return the WEKA option string that these parameters mean."""
        return str(spec_from(self.spec_type, vars(self)).to_scheme())

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = self.spec_type.is_supervised()
        return tags

    def _ask(self, task: str, *arguments: Any) -> Any:
        """Run one of the WEKA engine's ``filtering`` tasks, or the native one of that name."""
        if self.engine == "weka":
            return WekaEngine(math=exact_math(self.math)).ask(task, *arguments)
        if self.engine != "native":
            raise SpecError(f"engine is 'weka' or 'native', got {self.engine!r}.")
        return getattr(NativeFiltering(self.math), task.removeprefix("filtering."))(*arguments)


@dataclass(eq=False, repr=False, kw_only=True)
class _WithoutOptionString(WekaFilter):
    """Takes ``spec`` and ``jars`` out of the parameters."""

    spec: Any = field(init=False)
    jars: Any = field(init=False, default=())


@dataclass(eq=False, repr=False, kw_only=True)
class NativeFilter(_NamedFilter, _WithoutOptionString):  # type: ignore[misc]
    """A :class:`WekaFilter` that either engine can run."""

    spec = property(_NamedFilter.to_options)

    def _encoded(self, X: Any, y: Any, sample_weight: Any) -> Dataset:
        y = self._given(y) if self.spec_type.is_supervised() else y
        return super()._encoded(X, y, sample_weight)


class NativeSampler(_NamedFilter):
    """A filter that chooses rows. ``sample_indices_`` has those that it last chose."""

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = True
        return tags

    def fit(self, X: Any, y: Any = None) -> Self:
        self.fit_resample(X, y)
        return self

    def fit_resample(self, X: Any, y: Any = None) -> tuple[Any, Any]:
        """Return the sampled rows of ``X`` and of ``y``, in WEKA's order."""
        X = checked(self, X, reset=True)
        if y is not None and not hasattr(y, "iloc"):
            y = y if hasattr(y, "categories") else np.asarray(y)
        check_consistent_length(X, y)
        # The draws depend on the classes alone, so the rows' numbers go through in place of X.
        columns = [(Attribute("row"), np.arange(X.shape[0], dtype=np.float64))]
        if self.spec_type.is_supervised():
            target = encode_target(self._given(y))
            labels = tuple(map(str, range(len(target.labels))))
            classes = np.where(target.codes < 0, np.nan, target.codes)
            columns.append((Attribute("class", "nominal", labels), classes))
        filters = [Scheme.parse(self.to_options())]
        (drawn,) = self._ask("filtering.apply", [Dataset.from_columns(columns)], filters, True)
        rows = self.sample_indices_ = drawn.column(0).astype(np.int64)
        return _safe_indexing(X, rows), None if y is None else _safe_indexing(y, rows)
