"""Changing how a column is coded without changing what it says."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING
from unicodedata import normalize

import numpy as np

from wekabridge_arff.attribute import Attribute, Column
from wekabridge_arff.dates.iso import format_iso
from wekabridge_arff.errors import DataError, shown
from wekabridge_arff.matrix import Doubles, by_first_appearance, columns_of, look_up
from wekabridge_arff.numbers import format_number

if TYPE_CHECKING:
    from wekabridge_arff.dataset import Dataset

# No-break spaces, then characters that have no width.
_UNSEEN = str.maketrans("\xa0\u2007\u202f", "   ", "\xad\u200b\u200e\u200f\u2060\ufeff")


def code_texts(texts: Iterable[str | None]) -> tuple[tuple[str, ...], Doubles]:
    """Return the distinct texts by first appearance, and each one's index. None is missing."""
    texts = list(texts)
    labels = tuple(text for text in dict.fromkeys(texts) if text is not None)
    codes: dict[str | None, float] = dict(zip(labels, range(len(labels)), strict=True))
    codes[None] = np.nan
    return labels, np.fromiter(map(codes.__getitem__, texts), np.float64, len(texts))


def text_column(name: str, texts: Iterable[str | None]) -> Column:
    labels, codes = code_texts(texts)
    return Attribute(name, "string", labels), codes


def relabel(column: Column, texts: Sequence[str | None]) -> Column:
    """Give each label a new text. Labels that now read alike merge, and None is missing."""
    attribute, cells = column
    labels, codes = code_texts(texts)
    return replace(attribute, labels=labels), look_up(codes, cells)


def as_seen(label: str) -> str:
    """Return the plainest spelling of a label that looks the same."""
    return label if label.isascii() else normalize("NFC", label.translate(_UNSEEN))


def merge_spellings(column: Column, plainest: Callable[[str], str]) -> Column:
    """Make one label of those whose plainest spelling is the same. Others stay as they are."""
    plain = list(map(plainest, labels := column[0].labels))
    if len(counts := Counter(plain)) == len(labels):
        return column
    pairs = zip(plain, labels, strict=True)
    return relabel(column, [new if counts[new] > 1 else old for new, old in pairs])


def as_text(column: Column) -> Column:
    """Return a string column with only the values that occur, by first appearance."""
    attribute, cells = column
    if attribute.kind == "relational":
        raise DataError(f"The relational attribute {shown(attribute.name)} cannot become text.")
    distinct, codes = by_first_appearance(cells)
    if attribute.has_labels:
        texts = [attribute.labels[code] for code in distinct.astype(np.intp).tolist()]
    elif attribute.kind == "date":
        texts = format_iso(distinct)
    else:
        texts = list(map(format_number, distinct.tolist()))
    return relabel((Attribute(attribute.name, "string", weight=attribute.weight), codes), texts)


def as_nominal(column: Column, *, ascending: bool = False) -> Column:
    """Return a nominal column, with numbers in ascending order or by first appearance."""
    if column[0].kind == "nominal":
        return column
    attribute, codes = as_text(column)
    labels = attribute.labels
    if ascending and column[0].kind == "numeric":
        order = np.argsort([float(label) for label in labels])
        labels = tuple(labels[index] for index in order)
        codes = look_up(np.argsort(order).astype(np.float64), codes)
    return replace(attribute, kind="nominal", labels=labels), codes


def texts_of(column: Column) -> list[str | None]:
    """Return each cell as text, or None where it is missing."""
    attribute, codes = column if column[0].has_labels else as_text(column)
    labels = (*attribute.labels, None)
    return [labels[code] for code in np.nan_to_num(codes, nan=-1).astype(np.intp).tolist()]


def columns(data: Dataset, indices: Sequence[int] | None = None) -> Iterable[Column]:
    """Yield some or all columns, each with its attribute."""
    indices = range(len(data.attributes)) if indices is None else indices
    attributes = [data.attributes[index] for index in indices]
    return zip(attributes, columns_of(data.values, indices), strict=True)


def compact(data: Dataset) -> Dataset:
    """Number strings and bags as a reader would: by first appearance, and one bag a row."""
    indices = [index for index, attribute in enumerate(data.attributes) if attribute.is_open]
    compacted = (
        as_text(column) if column[0].kind == "string" else _one_bag_a_row(column)
        for column in columns(data, indices)
    )
    return data.with_columns(dict(zip(indices, compacted, strict=True)))


def _one_bag_a_row(column: Column) -> Column:
    attribute, cells = column
    present = ~np.isnan(cells)
    bags = tuple(attribute.bags[int(code)] for code in cells[present])
    return replace(attribute, bags=bags), np.where(present, np.cumsum(present) - 1, np.nan)
