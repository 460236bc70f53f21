"""Finding the names and the data among rows of text, below any title."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest
from statistics import median_high
from typing import NamedTuple

from wekabridge_arff.attribute import first_repeat
from wekabridge_arff.errors import DataError, LineError, listed, shown
from wekabridge_arff.limits import MAX_ATTRIBUTES
from wekabridge_arff.tables.numerals import are_numerals, is_gap, is_numeral
from wekabridge_arff.tables.text import label_of

_FEWEST_SAMPLE_ROWS, _MOST_SAMPLE_ROWS = 20, 1000
_SAMPLE_CELLS = 10_000
# Any other word over numbers, such as "unknown" or "<0.1", could be a row's value.
_UNIT = (
    r"(?:[kcdmnµμu]?(?:m|g|l|L|s|mol|Hz|Pa|V|W|J|I?U)(?:\^?[23²³])?|%|°[CF]?|[$€£¥]|USD|EUR"
    r"|min|h|(?:hour|day|week|month|year|yr|lb)s?|mmHg|bpm|in|ft|oz|kcal|ppm)"
)
_UNITS = re.compile(rf"-|[(\[]?{_UNIT}(?:/{_UNIT})*[)\]]?")
_UNNAMED = re.compile(r"(Unnamed: \d+)?")


class Dialect(NamedTuple):
    separator: str
    quote: str = '"'


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def is_blank(self) -> bool:
        return not any(map(str.strip, self.cells))

    @property
    def filled(self) -> int:
        return sum(map(bool, map(str.strip, self.cells)))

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
    unnamed: frozenset[str]
    first_data: int
    """How many rows come before the data, not counting blank ones."""
    has_names: bool
    notes: tuple[str, ...]


def sample_of(rows: Iterable[Row]) -> list[Row]:
    """Return enough of the first rows to tell a table's layout and types."""
    sample, cells = [], 0
    for row in islice(rows, _MOST_SAMPLE_ROWS):
        sample.append(row)
        cells += len(row.cells)
        if cells > _SAMPLE_CELLS and len(sample) >= _FEWEST_SAMPLE_ROWS:
            break
    return sample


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
    names = tuple(f"att{i}" if _UNNAMED.fullmatch(x) else x for i, x in enumerate(given, 1))
    unnamed = frozenset(names) - set(given)
    if (name := first_repeat(names)) is not None:
        raise LineError(
            f"two columns are named {shown(name)}. Rename one, or use --no-header if this is data.",
            top.line,
        )
    has_names = header is not False
    has_units = has_names and _is_units_row(body)
    notes += [f"Skipped line {row.line} as the columns' units." for row in body[:has_units]]
    return Layout(names, unnamed, start + has_names + has_units, has_names, tuple(notes))


def _first(row: Row) -> str:
    return next(filter(None, map(str.strip, row.cells)))


def _count_titles(rows: Sequence[Row], *, has_names: bool) -> int:
    typical = rows[len(rows) // 2 :]
    filled = median_high(row.filled for row in typical)
    extent = median_high(row.extent for row in typical)
    for index, row in enumerate(rows):
        following = rows[index + 1 : index + 3]
        if not has_names:
            # A padded line may be a row with gaps, so only a bare one is safe to skip.
            is_title = len(row.cells) == 1 < extent and not row.has_number
        elif row.extent == 1 and following and following[0].filled > 2:
            is_title = True
        else:
            is_title = row.extent < extent and (
                2 * row.filled <= filled or _begins_table(following, extent)
            )
        if not is_title:
            return index
    return 0


def _begins_table(rows: Sequence[Row], extent: int) -> bool:
    return [row.has_number for row in rows] == [False, True] and rows[0].extent >= extent


def _is_units_row(body: Sequence[Row]) -> bool:
    """Whether the first row has nothing but units such as cm, each over a column of numbers."""
    if not body or not all(map(_UNITS.fullmatch, filter(None, map(str.strip, body[0].cells)))):
        return False
    by_column = zip_longest(*(row.cells for row in body), fillvalue="")
    filled = [(first.strip(), below) for first, *below in by_column if first.strip()]
    # Beside units a dash means "no unit". Without them it may be a label.
    units = [pair for pair in filled if pair[0] != "-"] or filled
    return bool(units) and all(
        are_numerals(below) and any(map(is_numeral, below)) for _, below in units
    )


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
            if not (is_gap(name) or is_numeral(name)):
                return False
            over_numbers.append(name)
        elif name:
            recurs.append(name in below)
    if not all(map(is_gap, over_numbers)):
        return True
    # With no numbers to go by: a name seldom appears again in its own column.
    return 2 * sum(recurs) >= len(recurs) > 0
