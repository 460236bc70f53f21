"""The dictionaries that liac-arff loads and dumps."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from wekabridge_arff.convert.arrays import label_text
from wekabridge_arff.dataset import Attribute, Column, Dataset
from wekabridge_arff.errors import CellError, DataError, listed, shown
from wekabridge_arff.recode import columns, text_column, texts_of


def liac_lacks(data: Dataset) -> list[str]:
    """Return the features of ``data`` that liac-arff has no place for."""
    kinds = {attribute.kind for attribute in data.attributes}
    present = {
        "date attributes": "date" in kinds,
        "relational attributes": "relational" in kinds,
        "nominal attributes without labels": any(
            attribute.kind == "nominal" and not attribute.labels for attribute in data.attributes
        ),
        "row weights": data.is_weighted,
        "attribute weights": any(attribute.weight != 1 for attribute in data.attributes),
    }
    return [feature for feature, is_present in present.items() if is_present]


def to_liac(data: Dataset) -> dict[str, Any]:
    """Return a dictionary for liac-arff's ``arff.dump``. Sparse rows become dictionaries by index.

    Parameters
    ----------
    data
        A Dataset without dates, relational attributes or weights, all of which liac-arff lacks.

    Examples
    --------
    >>> import wekabridge as wb
    >>> content = wb.to_liac(wb.from_arrays([[12.5], [9]], ["matte", "gloss"]))
    >>> content["attributes"]
    [('att1', 'NUMERIC'), ('class', ['matte', 'gloss'])]
    >>> content["data"]
    [[12.5, 'matte'], [9.0, 'gloss']]
    """
    if lacking := liac_lacks(data):
        raise DataError(f"liac-arff has no {' or '.join(lacking)}.")
    attributes = [
        (each.name, list(each.labels) if each.kind == "nominal" else each.kind.upper())
        for each in data.attributes
    ]
    rows = _sparse_rows(data) if data.is_sparse else list(map(list, _dense_rows(data)))
    return {"relation": data.relation, "description": "", "attributes": attributes, "data": rows}


def from_liac(content: Mapping[str, Any]) -> Dataset:
    """Return what liac-arff's ``arff.load`` gave as a data set.

    Parameters
    ----------
    content
        A dictionary with "attributes" and "data", and perhaps "relation". The rows may be dense,
        or sparse in the forms ``arff.LOD`` and ``arff.COO``.

    Examples
    --------
    >>> import arff
    >>> import wekabridge as wb
    >>> content = arff.loads("@relation pots\\n@attribute height numeric\\n@data\\n12.5\\n9\\n")
    >>> wb.from_liac(content)
    <Dataset 'pots': 2 rows, 1 attributes>
    """
    if not {"attributes", "data"} <= content.keys():
        raise DataError("A liac-arff dictionary has the keys 'attributes' and 'data'.")
    attributes = [_attribute(name, kind) for name, kind in content["attributes"]]
    rows, relation = content["data"], content.get("relation", "data")
    if hasattr(rows, "tocsr"):
        return Dataset(attributes, rows, relation=relation)
    if isinstance(rows, tuple) and len(rows) == 3 and not isinstance(rows[0], tuple):
        return _from_entries(attributes, rows, max(rows[1], default=-1) + 1, relation)
    rows = list(rows)
    if rows and isinstance(rows[0], Mapping):
        entries = [(cell, i, column) for i, row in enumerate(rows) for column, cell in row.items()]
        return _from_entries(attributes, list(zip(*entries, strict=True)), len(rows), relation)
    for index, row in enumerate(rows):
        if len(row) != len(attributes):
            raise CellError(f"there are {len(row)} values for {len(attributes)} attributes.", index)
    typed = [_column(each, [row[index] for row in rows]) for index, each in enumerate(attributes)]
    return Dataset.from_columns(typed, relation)


def _dense_rows(data: Dataset) -> Any:
    by_column = [
        texts_of((attribute, cells))
        if attribute.has_labels
        else np.where(np.isnan(cells), np.array(None), cells).tolist()
        for attribute, cells in columns(data)
    ]
    return zip(*by_column, strict=True)


def _sparse_rows(data: Dataset) -> list[dict[int, Any]]:
    strings = {index: 0.0 for index, each in enumerate(data.attributes) if each.kind == "string"}
    indices, stored = data.values.indices.tolist(), data.values.data.tolist()

    def value(column: int, cell: float) -> Any:
        labels = data.attributes[column].labels
        return None if np.isnan(cell) else labels[int(cell)] if labels else cell

    rows = (
        strings | dict(zip(indices[start:stop], stored[start:stop], strict=True))
        for start, stop in pairwise(data.values.indptr)
    )
    return [{column: value(column, row[column]) for column in sorted(row)} for row in rows]


def _attribute(name: str, kind: str | Sequence[Any]) -> Attribute:
    if not isinstance(kind, str):
        return Attribute(name, "nominal", tuple(str(label_text(label)) for label in kind))
    if kind.upper() not in ("NUMERIC", "REAL", "INTEGER", "STRING"):
        raise DataError(f"The attribute {shown(name)} has the unknown type {shown(kind)}.")
    return Attribute(name, "string" if kind.upper() == "STRING" else "numeric")


def _column(attribute: Attribute, cells: Sequence[Any]) -> Column:
    if attribute.kind == "string":
        return text_column(attribute.name, map(label_text, cells))
    codes = {label: code for code, label in enumerate(attribute.labels)}
    values = np.full(len(cells), np.nan)
    for row, cell in enumerate(cells):
        try:
            if not attribute.has_labels:
                values[row] = np.nan if cell is None else float(cell)
            elif (label := label_text(cell)) is not None:
                values[row] = codes[label]
        except (KeyError, TypeError, ValueError):
            wanted = f"one of {listed(attribute.labels)}" if codes else "a number"
            raise CellError(f"{cell!r} is not {wanted}.", row, attribute.name) from None
    return attribute, values


def _from_entries(
    attributes: list[Attribute], entries: Sequence[Sequence[Any]], count: int, relation: str
) -> Dataset:
    from scipy.sparse import coo_array

    cells, rows, places = entries or ((), (), ())
    by_column: dict[int, list[int]] = {}
    for entry, column in enumerate(places):
        by_column.setdefault(column, []).append(entry)
    stored = np.empty(len(cells))
    for column, members in by_column.items():
        if not 0 <= column < len(attributes):
            raise CellError(f"{column} is not an attribute's index.", rows[members[0]])
        try:
            typed = _column(attributes[column], [cells[entry] for entry in members])
        except CellError as error:
            raise CellError(error.cause, rows[members[error.position]], error.attribute) from None
        attributes[column], stored[members] = typed
    at = np.array(rows, np.intp), np.array(places, np.intp)
    return Dataset(attributes, coo_array((stored, at), (count, len(attributes))), None, relation)
