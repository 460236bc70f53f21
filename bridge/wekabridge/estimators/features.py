"""scikit-learn's X in WEKA's encoding."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils.validation import check_array, validate_data

from wekabridge_arff import Attribute, DataError, Dataset, DataWarning, from_frame
from wekabridge_arff.attribute import Column
from wekabridge_arff.convert.arrays import label_text
from wekabridge_arff.matrix import Matrix, append_column, is_sparse
from wekabridge_arff.recode import columns as columns_in
from wekabridge_arff.recode import relabel

_NUMBERS = {"dtype": np.float64, "ensure_all_finite": "allow-nan"}


def checked(estimator: Any, X: Any, *, reset: bool) -> Any:
    """Return a frame as it is and anything else as a matrix, once its columns are as fitted."""
    if not isinstance(X, pd.DataFrame) and hasattr(X, "to_pandas"):
        X = X.to_pandas()
    if isinstance(X, pd.DataFrame):
        validate_data(estimator, X, reset=reset, skip_check_array=True)
        if X.empty:
            raise DataError(f"X needs at least one row and one column, and has shape {X.shape}.")
        return X
    if isinstance(X, list | tuple):
        # numpy would turn NaN into text, in a list that has text anywhere.
        X = np.array(X, dtype=object)
    return validate_data(
        estimator, X, reset=reset, dtype=None, accept_sparse="csr", ensure_all_finite=False
    )


def feature_names(estimator: Any) -> list[str]:
    unnamed = (f"x{index}" for index in range(estimator.n_features_in_))
    return list(getattr(estimator, "feature_names_in_", unnamed))


def holds_numbers(dtype: Any) -> bool:
    """Whether a frame's column is numeric by its type alone. Booleans are nominal."""
    return dtype.kind in "iuf"


def encode(
    X: Any, names: Sequence[str], like: Sequence[Attribute] | None = None
) -> tuple[tuple[Attribute, ...], Matrix]:
    """Return the attributes of a checked ``X``, and its values with a missing class after them.

    ``like`` gives the attributes that it had in training, when predicting.
    """
    attributes = list(like or map(Attribute, names))
    is_numeric = [attribute.kind == "numeric" for attribute in attributes]
    if not isinstance(X, pd.DataFrame):
        if all(is_numeric) and X.dtype.kind not in "OUS":
            values = check_array(X, accept_sparse="csr", input_name="X", **_NUMBERS)
            return tuple(attributes), append_column(values, np.full(X.shape[0], np.nan))
        X = _as_frame(X.toarray() if is_sparse(X) else X, is_numeric)
    plain = np.array(is_numeric) & [holds_numbers(dtype) for dtype in X.dtypes]
    # Column by column in memory, as the frame is.
    values = np.empty((len(X), len(names) + 1), order="F")
    values[:, -1] = np.nan
    if plain.any():
        numbers = X.iloc[:, plain].to_numpy(np.float64, na_value=np.nan)
        values[:, slice(-1) if plain.all() else np.flatnonzero(plain)] = check_array(
            numbers, input_name="X", **_NUMBERS
        )
    others = []
    for index, column in _columns(X, np.flatnonzero(~plain).tolist()):
        labels, codes = _labels_and_codes(column)
        attribute = Attribute(names[index], "nominal", labels) if like is None else like[index]
        places = {label: place for place, label in enumerate(attribute.labels)}
        if not labels or attribute.kind != "nominal" or not places.keys() >= set(labels):
            others.append(index)
            continue
        attributes[index] = attribute
        values[:, index] = np.array([*map(places.get, labels), np.nan]).take(codes)
    if others:
        typed = _typed(X.iloc[:, others], [attributes[index] for index in others], like is not None)
        values[:, others] = typed.values
        for index, attribute in zip(others, typed.attributes, strict=True):
            attributes[index] = attribute
    return tuple(attributes), values


def _columns(frame: Any, indices: list[int]) -> Iterator[tuple[int, Any]]:
    if indices:
        # pandas would copy the frame's attrs for each column.
        chosen = frame.iloc[:, indices]
        chosen.attrs = {}
        yield from zip(indices, (column for _, column in chosen.items()), strict=True)


def _labels_and_codes(column: Any) -> tuple[tuple[str, ...], Any]:
    """Encode categories or text quickly. Any other column gets no labels, for :func:`_typed`."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        codes, distinct = column.array.codes, column.dtype.categories
    elif pd.api.types.infer_dtype(column, skipna=True) == "string":
        codes, distinct = pd.factorize(column)
    else:
        return (), None
    labels = tuple(text for text in map(label_text, distinct.tolist()) if text is not None)
    return labels if len(set(labels)) == len(distinct) else (), codes


def unused_name(name: str, taken: Sequence[str]) -> str:
    while name in taken:
        name += "_"
    return name


def _as_frame(matrix: Any, may_be_numeric: Sequence[bool]) -> Any:
    """An array of objects or text has no column types, so whatever reads as numbers is numeric."""
    columns = dict(enumerate(matrix.T))
    for index in np.flatnonzero(may_be_numeric).tolist():
        with suppress(ValueError):
            column = columns[index].astype(object)
            columns[index] = np.where(pd.isna(column), np.nan, column).astype(np.float64)
    return pd.DataFrame(columns)


def _typed(frame: Any, attributes: Sequence[Attribute], is_fitted: bool) -> Dataset:
    """Encode columns of labels or dates, as in training if there was any."""
    names = [attribute.name for attribute in attributes]
    # from_frame makes its class nominal, so it is given one that is none of these.
    target = unused_name("class", names)
    frame = frame.set_axis(names, axis=1).reset_index(drop=True).assign(**{target: np.nan})
    frame.attrs = {}
    flags = frame.select_dtypes(["bool", "boolean"]).columns
    frame = frame.astype(dict.fromkeys(flags, pd.CategoricalDtype([False, True])))
    data = from_frame(frame, class_name=target).without(target)
    if not is_fitted:
        return data
    known = {
        index: _without_new_labels(column, fitted)
        for index, (column, fitted) in enumerate(zip(columns_in(data), attributes, strict=True))
        if column[0].kind == fitted.kind == "nominal"
    }
    try:
        return data.with_columns(known).matched_to(Dataset(attributes, []))
    except DataError as error:
        raise DataError(f"X, {error}") from None


def _without_new_labels(column: Column, fitted: Attribute) -> Column:
    """A fold's training rows may lack a rare label, and WEKA knows nothing of it then."""
    labels, known = column[0].labels, set(fitted.labels)
    if new := [label for label in labels if label not in known]:
        warnings.warn(
            f"{fitted.name!r} has labels that training did not, such as {new[0]!r}. They count as "
            "missing. A categorical column can declare labels that the training rows lack.",
            DataWarning,
            stacklevel=2,
        )
    return relabel(column, [label if label in known else None for label in labels])
