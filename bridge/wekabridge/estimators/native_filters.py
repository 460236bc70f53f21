"""The bases of the filters in ``algorithms``, which have named parameters."""

from typing import Any, ClassVar, Self

import numpy as np
from sklearn.utils import _safe_indexing
from sklearn.utils.validation import check_consistent_length

from wekabridge.engines.native.filtering import NativeFiltering
from wekabridge.engines.weka import WekaEngine
from wekabridge.errors import SpecError
from wekabridge.estimators.features import checked
from wekabridge.estimators.filters import FilterTransformer
from wekabridge.estimators.schemes import BySpec
from wekabridge.estimators.targets import encode_target
from wekabridge.specs import exact_math
from wekabridge.specs.filters import FilterSpec
from wekabridge_arff import Attribute, Dataset


class _NamedFilter(BySpec):
    spec_type: ClassVar[type[FilterSpec]]
    n_jobs = None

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


class NativeFilter(_NamedFilter, FilterTransformer):
    """A transformer that either engine can run."""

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
            columns.append((Attribute("class", "nominal", labels), target.cells))
        numbered = Dataset.from_columns(columns)
        (drawn,) = self._ask("filtering.apply", [numbered], [self._scheme()], True)
        rows = self.sample_indices_ = drawn.column(0).astype(np.int64)
        return _safe_indexing(X, rows), None if y is None else _safe_indexing(y, rows)
