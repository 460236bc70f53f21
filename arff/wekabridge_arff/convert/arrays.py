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

    Parameters
    ----------
    X
        Rows by columns, with NaN for a missing value. A scipy sparse matrix stays sparse.
    y
        Each row's label, or None or NaN if it is missing. Labels are declared in order of first
        appearance. Without ``y``, the last column of ``X`` is the class.
    names
        The names of the columns of ``X``; att1, att2 and so on by default.
    class_name
        The name of the attribute that holds ``y``.
    weights
        Each row's weight; 1 by default.
    relation
        The name that follows @relation in an ARFF file.

    Examples
    --------
    >>> import wekabridge as wb
    >>> data = wb.from_arrays([[12.5, 3], [9, 4]], ["matte", "gloss"])
    >>> data.names, data.labels
    (('att1', 'att2', 'class'), ('matte', 'gloss'))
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
    """Return ``X`` and ``y``, as scikit-learn takes them.

    ``X`` is sparse if the data is, and has a nominal predictor as the indices of its labels.
    ``y`` has a nominal class as the labels themselves, with None for a missing one.

    Parameters
    ----------
    data
        The Dataset to convert.

    Examples
    --------
    >>> import wekabridge as wb
    >>> X, y = wb.to_arrays(wb.load_wisconsin())
    >>> X.shape, y[0]
    ((699, 9), 'benign')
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
