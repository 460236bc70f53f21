"""Putting rows under another data set's header, by attribute and label names."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches
from typing import TYPE_CHECKING

import numpy as np

from wekabridge_arff import matrix
from wekabridge_arff.attribute import Attribute, Column
from wekabridge_arff.errors import CellError, DataError, listed, shown
from wekabridge_arff.matrix import look_up
from wekabridge_arff.numbers import parse_java_double, without_point
from wekabridge_arff.recode import as_seen, as_text, code_texts, columns

if TYPE_CHECKING:
    from wekabridge_arff.dataset import Dataset


def match(data: Dataset, header: Dataset, *, class_optional: bool = False) -> Dataset:
    if class_optional and header.class_attribute.name not in data.names:
        values = matrix.append_column(data.values, np.full(len(data), np.nan))
        data = data.derive(attributes=(*data.attributes, header.class_attribute), values=values)
    return _match(data, header.attributes, header.class_index)


def _match(data: Dataset, wanted: Sequence[Attribute], class_index: int = -1) -> Dataset:
    names = tuple(attribute.name for attribute in wanted)
    if names != data.names:
        _require(names, data.names)
        data = data.keep([data.index_of(name) for name in names])
    differing = [
        index
        for index, (have, want) in enumerate(zip(data.attributes, wanted, strict=True))
        if (have.kind, have.labels) != (want.kind, want.labels) or want.kind == "relational"
    ]
    attributes, cells = list(wanted), {}
    for index, column in zip(differing, columns(data, differing), strict=True):
        attributes[index], cells[index] = _convert(column, wanted[index])
    values = matrix.with_columns(data.values, cells)
    return data.derive(attributes=tuple(attributes), values=values, class_index=class_index)


def _require(names: Sequence[str], present: Sequence[str]) -> None:
    known = set(present)
    if absent := [name for name in names if name not in known]:
        others = sorted(known - set(names))
        near = get_close_matches(absent[0], others, n=1) or others
        hint = f" Not in the training data: {listed(near)}." if near else ""
        raise DataError(f"No column is named {listed(absent)}, as in the training data.{hint}")


def _convert(column: Column, want: Attribute) -> Column:
    have, cells = column
    if np.isnan(cells).all():
        return want, cells
    if have.kind == want.kind == "relational":
        return _match_bags(column, want)
    if want.has_labels and have.kind != "relational":
        have, cells = as_text(column)
        if want.kind == "nominal":
            return want, look_up(_label_codes((have, cells), want), cells)
        # The training data's strings keep their numbers, and new ones follow.
        labels, codes = code_texts((*want.labels, *have.labels))
        return replace(want, labels=labels), look_up(codes[len(want.labels) :], cells)
    if want.kind == "numeric" and have.has_labels:
        have, cells = as_text(column)
        return want, look_up(_numbers((have, cells)), cells)
    raise DataError(
        f"The attribute {shown(want.name)} is {have.kind}, and {want.kind} in the training data."
    )


def _label_codes(column: Column, want: Attribute) -> list[float]:
    codes = {label: float(code) for code, label in enumerate(want.labels)}
    loosely: dict[str, list[float]] = {}
    for label, code in codes.items():
        loosely.setdefault(_loose(label), []).append(code)
    found = []
    for index, label in enumerate(column[0].labels):
        candidates = [codes[label]] if label in codes else loosely.get(_loose(label), [])
        if len(candidates) != 1:
            raise bad_label(
                column,
                index,
                f"is not a label in the training data, which has {listed(want.labels)}. "
                "Correct it, empty the cell to make it unknown, or train on data that has it.",
            )
        found.append(candidates[0])
    return found


def _loose(label: str) -> str:
    """pandas writes the label 2 as 2.0 if its column has a gap, and Excel writes true as TRUE."""
    label = without_point(as_seen(label))
    return label.lower() if label.lower() in ("true", "false") else label


def _numbers(column: Column) -> list[float]:
    numbers = []
    for index, label in enumerate(column[0].labels):
        try:
            numbers.append(parse_java_double(label))
        except ValueError:
            raise bad_label(column, index, "is not a number, as in the training data.") from None
    return numbers


def _match_bags(column: Column, want: Attribute) -> Column:
    have, cells = column
    bags = list(want.bags)
    codes = np.full(len(cells), np.nan)
    for row in np.flatnonzero(~np.isnan(cells)).tolist():
        codes[row] = len(bags)
        try:
            bags.append(_match(have.bags[int(cells[row])], want.attributes))
        except DataError as error:
            raise CellError(f"in its bag, {error}", row, want.name) from None
    return replace(want, bags=tuple(bags)), codes


def bad_label(column: Column, index: int, complaint: str) -> CellError:
    """Return an error about the first cell that holds the label at ``index``."""
    attribute, cells = column
    row = int(np.argmax(cells == index))
    return CellError(f"{shown(attribute.labels[index])} {complaint}", row, attribute.name)
