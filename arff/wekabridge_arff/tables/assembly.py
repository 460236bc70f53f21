"""From a table's data rows to its columns, without an index column or a row of totals."""

import re
from collections.abc import Sequence

import numpy as np

from wekabridge_arff.dataset import Column, Dataset
from wekabridge_arff.errors import LineError
from wekabridge_arff.matrix import look_up
from wekabridge_arff.recode import as_text, text_column
from wekabridge_arff.tables.layout import Layout, Row
from wekabridge_arff.tables.numerals import parse_numerals

_NOTE = re.compile(r"\s*(source|note)s?:", re.IGNORECASE)
_TOTAL = re.compile(r"\s*((grand )?totals?|sum|mean|average):?\s*", re.IGNORECASE)


def text_columns(rows: Sequence[Row], layout: Layout) -> list[Column]:
    """Return the cells of the data rows as they were written, column by column."""
    width = len(layout.names)
    for row in rows:
        if len(row.cells) < width:
            raise LineError(
                f"the row ends after {len(row.cells)} of {width} cells.",
                row.line,
                layout.names[len(row.cells)],
            )
        if len(row.cells) > width and row.extent > width:
            raise LineError(
                f"the row has {row.extent} cells for {width} columns. Name every column, "
                "and put double quotes around a value that holds the separator.",
                row.line,
            )
    by_column = zip(*(row.cells for row in rows), strict=False) if rows else [()] * width
    return [text_column(*named) for named in zip(layout.names, by_column, strict=False)]


def assemble(columns: Sequence[Column], layout: Layout) -> tuple[Dataset, tuple[str, ...]]:
    """Join the columns, but for unnamed ones that are empty or only number the rows."""
    kept, notes = list(enumerate(columns)), layout.notes
    if layout.has_names:
        kept = [(i, column) for i, column in kept if i not in layout.unnamed or _has_text(column)]
        if len(kept) > 1 and kept[0][0] in layout.unnamed and _is_index(kept[0][1]):
            kept, notes = kept[1:], (*notes, "Left out the unnamed first column, a row index.")
    while not layout.has_names and len(kept) > 1 and not _has_text(kept[-1][1]):
        kept.pop()
    columns = [column for _, column in kept]
    for is_footer, content in ((_ends_with_note, "a note"), (_ends_with_totals, "totals")):
        if len(columns[0][1]) > 2 and is_footer(columns):
            columns = [_rows_of(column, slice(-1)) for column in columns]
            notes += (f"Left out a last row that holds {content}.",)
    return Dataset.from_columns(columns), notes


def _has_text(column: Column) -> bool:
    attribute, cells = column
    if attribute.has_labels:
        return any(map(str.strip, attribute.labels))
    return not np.isnan(cells).all()


def _is_index(column: Column) -> bool:
    attribute, cells = column
    if attribute.has_labels:
        return all(label.strip().isdecimal() for label in attribute.labels)
    return bool(((cells >= 0) & (cells == np.floor(cells))).all())


def _ends_with_note(columns: Sequence[Column]) -> bool:
    """Whether the last row has nothing but a first cell such as "Source: ..."."""
    (first, codes), *others = columns
    if not (others and first.has_labels and _NOTE.match(first.labels[int(codes[-1])])):
        return False
    return not any(_has_text(_rows_of(column, slice(-1, None))) for column in others)


def _ends_with_totals(columns: Sequence[Column]) -> bool:
    """Whether the last row says Total or the like, and some column does add up to it."""
    last = (each.labels[int(cells[-1])] for each, cells in columns if each.has_labels)
    return any(map(_TOTAL.fullmatch, last)) and any(map(_adds_up, columns))


def _adds_up(column: Column) -> bool:
    attribute, cells = column
    texts = [label.strip() for label in attribute.labels]
    readings = (
        [look_up(parse_numerals(texts, mark), cells) for mark in (".", ",")] if texts else [cells]
    )
    for numbers in readings:
        above = numbers[:-1][np.isfinite(numbers[:-1])]
        if above.any() and np.isclose([above.sum(), above.mean()], numbers[-1], rtol=1e-3).any():
            return True
    return False


def _rows_of(column: Column, rows: slice) -> Column:
    shorter = column[0], column[1][rows]
    return as_text(shorter) if column[0].has_labels else shorter
