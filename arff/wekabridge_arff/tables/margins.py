"""Passing over a table's row numbers and its footer.

Only what cannot be data is passed over. What might be is refused, unless the user has ``settled``
its column with an option.
"""

import re
from collections.abc import Collection
from dataclasses import replace

import numpy as np

from wekabridge_arff.dataset import Attribute, Column, Dataset
from wekabridge_arff.errors import CellError, DataError, shown
from wekabridge_arff.matrix import Doubles, look_up
from wekabridge_arff.options import DecimalMark
from wekabridge_arff.recode import columns, compact
from wekabridge_arff.tables.numerals import is_gap, parse_numerals
from wekabridge_arff.tables.table import Table

_NOTE = re.compile(r"(source|note)s?:", re.IGNORECASE)
_SUMMARY = re.compile(r"(?:(?P<sum>(grand )?totals?|sum)|mean|average):?", re.IGNORECASE)


def without_row_numbers(table: Table, settled: Collection[str]) -> Table:
    """Leave out an unnamed first column that counts the rows, as pandas and R write one."""
    data, name = table.data, table.data.names[0]
    if name not in table.unnamed or name in settled or not table.has_names or not len(data):
        return table
    numbers = _numbers((data.attributes[0], data.column(0)), ".")
    if not ((numbers >= 0) & (numbers == np.floor(numbers))).all():
        return table
    steps = np.diff(numbers)
    # The count has gaps where rows were filtered out.
    counts_up = 2 * np.count_nonzero(steps == 1) >= len(steps)
    if counts_up and numbers[0] <= 1 and (steps > 0).all():
        return _noting(table, data.without(name), "the unnamed first column, a row index")
    if counts_up or len(np.unique(numbers)) == len(numbers):
        raise DataError(
            "The first column has no name, and its numbers may be data or may only number "
            f"the rows. Leave it out with --ignore {name}, or keep it with --numeric {name}."
        )
    return table


def without_footer(table: Table, settled: Collection[str]) -> Table:
    """Leave out a last line such as "Source: ...", and a row of totals."""
    if table.typing != "text" or len(table.data) < 3:
        return table
    last = _last_row(table.data)
    if _NOTE.match(last[0]) and len(last) > 1 and not any(last[1:]):
        table = _without_last_row(table, "a note")
        last = _last_row(table.data)
    if len(table.data) >= 3 and _are_totals(last, table.data, settled):
        table = _without_last_row(table, "totals")
    return table


def _last_row(data: Dataset) -> list[str]:
    return list(map(_text, data.attributes, data.values[-1].tolist()))


def _without_last_row(table: Table, content: str) -> Table:
    rest = compact(table.data.take(np.arange(len(table.data) - 1)))
    return _noting(table, rest, f"a last row that holds {content}")


def _text(attribute: Attribute, cell: float) -> str:
    return attribute.labels[int(cell)].strip() if attribute.labels else str(cell).replace("nan", "")


def _noting(table: Table, rest: Dataset, what: str) -> Table:
    return replace(table, data=rest.derive(passed_over=(*rest.passed_over, f"Left out {what}.")))


def _are_totals(last: list[str], data: Dataset, settled: Collection[str]) -> bool:
    """Whether the last row alone says Total, and holds nothing else but its columns' sums."""
    word = next(filter(None, map(_SUMMARY.fullmatch, last)), None)
    if word is None:
        return False
    at = last.index(word[0])
    if (data.column(at)[:-1] == data.values[-1, at]).any():
        return False
    filled = [index for index, cell in enumerate(last) if index != at and not is_gap(cell)]
    fits = [_sums_up(column, is_mean=not word["sum"]) for column in columns(data, filled)]
    if not any(fits) or not (word["sum"] or all(fits)):
        return False
    # An ordinary row may lie at the mean, or have the class Total, or match one sum by chance.
    if word["sum"] and all(fits) and len(last) > 2 and at < len(last) - 1:
        return True
    if data.names[at] not in settled:
        raise CellError(
            f"the row {shown(word[0])} may be data or may sum up the rows above it. "
            f"Delete it, or keep it with --nominal {shown(data.names[at])}.",
            len(data) - 1,
            data.names[at],
        )
    return False


def _sums_up(column: Column, *, is_mean: bool) -> bool:
    for numbers in (_numbers(column, "."), _numbers(column, ",")):
        above = numbers[:-1][np.isfinite(numbers[:-1])]
        if above.any() and np.isclose(above.mean() if is_mean else above.sum(), numbers[-1], 1e-3):
            return True
    return False


def _numbers(column: Column, mark: DecimalMark) -> Doubles:
    texts = [label.strip() for label in column[0].labels]
    return look_up(parse_numerals(texts, mark), column[1]) if texts else column[1]
