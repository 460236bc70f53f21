"""scikit-learn's y and sample_weight in WEKA's encoding."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_array, column_or_1d

from wekabridge.numerics import Floats, Ints
from wekabridge_arff import DataError
from wekabridge_arff.convert.arrays import label_text


@dataclass(frozen=True)
class Target:
    """The labels in declared order, and each row's index among them, or -1 if it is missing.

    WEKA's results depend on that order. A categorical declares it, and otherwise it is sorted.
    """

    labels: NDArray[Any]
    codes: Ints

    @property
    def texts(self) -> tuple[str, ...]:
        """The labels as a nominal attribute has them."""
        return tuple(str(label_text(label)) for label in self.labels)

    @property
    def cells(self) -> Floats:
        """The codes as a Dataset has them, with NaN for a missing one."""
        return np.where(self.codes < 0, np.nan, self.codes)


def has_fractions(y: Any) -> bool:
    """Whether ``y`` must be measurements. Whole numbers and categoricals may be labels."""
    if _is_categorical(y):
        return False
    values = np.asarray(y)
    return values.dtype.kind == "f" and bool((values[np.isfinite(values)] % 1 != 0).any())


def encode_target(y: Any) -> Target:
    if isinstance(y, pd.DataFrame) and y.shape[1] == 1 and _is_categorical(y.iloc[:, 0]):
        y = y.iloc[:, 0]
    if _is_categorical(y):
        declared = pd.Categorical(y)
        return Target(declared.categories.to_numpy(), declared.codes.astype(np.int64))
    if isinstance(y, pd.Series) and not isinstance(y.dtype, np.dtype):
        # Nullable integers with a gap would otherwise become floats.
        codes, distinct = pd.factorize(y, sort=True)
        return Target(_checked_labels(distinct.to_numpy()), codes)
    y = column_or_1d(y, warn=True)
    codes, distinct = pd.factorize(y, sort=True, use_na_sentinel=y.dtype.kind != "f")
    return Target(_checked_labels(distinct.astype(y.dtype)), codes)


def encode_numbers(y: Any) -> Floats:
    numbers: Floats = check_array(
        column_or_1d(y, warn=True), dtype=np.float64, ensure_2d=False, input_name="y"
    )
    return numbers


def _is_categorical(y: Any) -> bool:
    return isinstance(getattr(y, "dtype", None), pd.CategoricalDtype)


def _checked_labels(labels: NDArray[Any]) -> NDArray[Any]:
    """Refuse measurements. Floats that are labels can say so as a categorical."""
    if labels.dtype.kind == "f":
        check_array(labels, ensure_2d=False, input_name="y")
        check_classification_targets(labels[labels % 1 != 0][:1])
    return labels


def encode_weights(sample_weight: Any, rows: int) -> Floats:
    if sample_weight is None:
        return np.ones(rows)
    if np.isscalar(sample_weight):
        sample_weight = np.full(rows, sample_weight)
    weights: Floats = check_array(
        sample_weight, dtype=np.float64, ensure_2d=False, copy=True, input_name="sample_weight"
    )
    if weights.shape != (rows,):
        raise DataError(f"sample_weight needs the shape ({rows},), and has {weights.shape}.")
    if (weights < 0).any():
        raise DataError("sample_weight cannot be negative.")
    if not weights.any():
        raise DataError("sample_weight needs a weight above zero, and all are zero.")
    return weights
