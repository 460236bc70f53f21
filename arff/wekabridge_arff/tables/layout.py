"""Finding the names and the data among rows of text, below any title."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from statistics import median_high
from typing import NamedTuple

import numpy as np

from wekabridge_arff.attribute import first_repeat
from wekabridge_arff.dataset import Column, Dataset
from wekabridge_arff.errors import DataError, LineError, listed, shown
from wekabridge_arff.limits import MAX_ATTRIBUTES
from wekabridge_arff.recode import text_column
from wekabridge_arff.tables.numerals import is_gap, is_numeral
from wekabridge_arff.tables.text import label_of

SAMPLE_ROWS = 1000
_SAMPLE_CELLS = 20_000
_UNNAMED = re.compile(r"(Unnamed: \d+)?")


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def is_blank(self) -> bool:
        return not any(map(str.strip, self.cells))

    @property
    def filled(self) -> int:
        return sum(1 for cell in self.cells if cell.strip())

    @property
    def extent(self) -> int:
        """The number of cells up to the last one that is filled."""
        end = len(self.cells)
        while end and not self.cells[end - 1].strip():
            end -= 1
        return end

    @property
    def has_number(self) -> bool:
        return any(map(is_numeral, self.cells))


@dataclass(frozen=True)
class Layout:
    names: tuple[str, ...]
    unnamed: frozenset[int]
    first_data: int
    """How many rows come before the data, not counting blank ones."""
    has_names: bool
    notes: tuple[str, ...]


def sample_of(rows: Sequence[Row]) -> Sequence[Row]:
    width = max((len(row.cells) for row in rows[:20]), default=1)
    return rows[: max(20, min(SAMPLE_ROWS, _SAMPLE_CELLS // width))]


def find_layout(rows: Sequence[Row], header: bool | None) -> Layout:
    """Lay out a table from its first rows that are not blank.

    With ``header=None`` the first row has to look like names.
    """
    if not rows:
        raise DataError("The file holds no table.")
    for row in rows:
        if len(row.cells) > MAX_ATTRIBUTES:
            raise LineError(f"there are more than {MAX_ATTRIBUTES:,} columns, the limit.", row.line)
    start = _count_titles(rows, has_names=header is not False)
    notes = [f"Skipped line {row.line} as a title: {shown(_first(row))}." for row in rows[:start]]
    top, body = rows[start], rows[start + 1 :]
    if header is False:
        given = [""] * median_high(len(row.cells) for row in rows[start:])
    else:
        given = _given_names(top, body)
        if header is None and _looks_like_data(given, body):
            raise LineError(
                f"the first row looks like data, not names ({listed(given, 4)}). "
                "Use --no-header if it is data, or --header if these are the names.",
                top.line,
            )
    unnamed = frozenset(index for index, name in enumerate(given) if _UNNAMED.fullmatch(name))
    names = tuple(f"att{i + 1}" if i in unnamed else name for i, name in enumerate(given))
    if (name := first_repeat(names)) is not None:
        raise LineError(
            f"two columns are named {shown(name)}. Rename one, or use --no-header if this is data.",
            top.line,
        )
    return Layout(names, unnamed, start + (header is not False), header is not False, tuple(notes))


def _first(row: Row) -> str:
    return next(filter(None, map(str.strip, row.cells)))


def _count_titles(rows: Sequence[Row], *, has_names: bool) -> int:
    typical = rows[len(rows) // 2 :]
    filled = median_high(row.filled for row in typical)
    extent = median_high(row.extent for row in typical)
    for index, row in enumerate(rows):
        if not has_names:
            # A padded line may be a row with gaps, so only a bare one is safe to skip.
            is_title = len(row.cells) == 1 < extent and not row.has_number
        else:
            is_title = row.extent < extent and (
                2 * row.filled <= filled or _begins_table(rows[index + 1 : index + 3], extent)
            )
        if not is_title:
            return index
    return 0


def _begins_table(rows: Sequence[Row], extent: int) -> bool:
    return [row.has_number for row in rows] == [False, True] and rows[0].extent >= extent


def _given_names(top: Row, body: Sequence[Row]) -> list[str]:
    names = [label_of(cell) or cell.strip() for cell in top.cells[: top.extent]]
    # R's write.table has no name for its column of row names.
    row_names = [row.cells[0] for row in body if len(row.cells) == len(names) + 1]
    is_longer = len(row_names) == len(body) > 1 and any(row.extent > len(names) for row in body)
    is_from_r = is_longer and row_names == [str(number + 1) for number in range(len(body))]
    return ["", *names] if is_from_r else names


def _looks_like_data(names: Sequence[str], body: Sequence[Row]) -> bool:
    given = [name for name in names if name]
    if len(given) > 2 and given == [str(number) for number in range(len(given))]:
        return False  # pandas numbers its columns like this.
    if not body:
        return all(map(is_numeral, given))
    over_numbers, recurs = [], []
    for name, cells in zip(names, zip_longest(*(row.cells for row in body)), strict=False):
        below = {cell.strip() for cell in cells if cell is not None and not is_gap(cell)}
        if below and all(map(is_numeral, below)):
            over_numbers.append(name)
        elif name:
            recurs.append(name in below)
    if present := [name for name in over_numbers if not is_gap(name)]:
        return all(map(is_numeral, present))
    # With no numbers to go by: a name seldom appears again in its own column.
    return 2 * sum(recurs) >= len(recurs) > 0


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
    return Dataset.from_columns([column for _, column in kept]), notes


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
