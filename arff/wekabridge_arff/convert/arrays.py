"""numpy arrays and scipy sparse matrices."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wekabridge_arff.dataset import Attribute, Column, Dataset
from wekabridge_arff.errors import DataError
from wekabridge_arff.matrix import Matrix, append_column, is_sparse
from wekabridge_arff.numbers import format_number
from wekabridge_arff.recode import as_nominal, columns, text_column, texts_of


def from_arrays(
    X: Matrix,
    y: ArrayLike | None = None,
    *,
    names: Iterable[str] | None = None,
    class_name: str = "class",
    weights: ArrayLike | None = None,
    relation: str = "data",
) -> Dataset:
    """Return a matrix of numbers as numeric attributes, and ``y`` as a nominal class after them.

    A sparse ``X`` stays sparse. Labels are in order of first appearance; None and NaN are missing.
    """
    shape = X.shape if is_sparse(X) else np.shape(X)
    if len(shape) != 2:
        raise DataError(f"Expected a matrix of rows by columns, got shape {shape}.")
    names = [f"att{index + 1}" for index in range(shape[1])] if names is None else names
    data = Dataset([Attribute(str(name)) for name in names], X, weights, relation)
    if y is None:
        return data
    attribute, cells = _class_column(class_name, y, len(data))
    values = append_column(data.values, cells)
    return Dataset((*data.attributes, attribute), values, weights, relation)


def to_arrays(data: Dataset) -> tuple[Matrix, NDArray[Any]]:
    """Return the predictors' values, sparse if the data is, and the class.

    Nominal predictors are label indices. A nominal class is its labels, with None for missing.
    """
    (target,) = columns(data, [data.class_index])
    y = np.array(texts_of(target), object) if target[0].has_labels else target[1].copy()
    return data.values[:, list(data.predictors)], y


def _class_column(name: str, y: ArrayLike, rows: int) -> Column:
    labels = np.asarray(y, dtype=None if hasattr(y, "dtype") else object)
    if labels.shape != (rows,):
        raise DataError(f"Expected {rows} class values, one a row, got shape {labels.shape}.")
    return as_nominal(text_column(name, map(label_text, labels.tolist())))


def label_text(value: object) -> str | None:
    """Return the label for a Python value, or None for None and NaN."""
    if isinstance(value, float):
        return None if np.isnan(value) else format_number(value)
    return None if value is None else str(value)
