"""CSV in which no text can become a formula."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from numbers import Integral, Real

from wekabridge_arff.files import FilePath
from wekabridge_arff.numbers import format_number
from wekabridge_arff.outputs import open_output
from wekabridge_arff.tables.text import defuse

# Any separator is quoted, since a spreadsheet may split at one that the file does not use.
_NEEDS_QUOTES = re.compile(r"""[,;|\t"\r\n]|^'""")
ALL_MISSING = "NaN"
"""Opens a row with no values, which would otherwise pass for a blank one."""


def csv_cell(value: object) -> str:
    """Spell a number exactly, None and NaN as an empty cell, and anything else as inert text."""
    if not isinstance(value, str) and isinstance(value, Real):
        if isinstance(value, Integral):
            return str(value)
        return "" if math.isnan(value) else format_number(float(value))
    text = "" if value is None else defuse(str(value))
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def csv_lines(
    names: Sequence[str], rows: Iterable[Iterable[object]], separator: str = ","
) -> Iterator[str]:
    yield separator.join(map(csv_cell, names)) + "\n"
    for row in rows:
        line = separator.join(map(csv_cell, row))
        yield (line if line.strip(separator) else ALL_MISSING + line) + "\n"


def write_csv(path: FilePath, names: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    """Write any rows as UTF-8 CSV, atomically, with cells as :func:`csv_cell` spells them."""
    with open_output(path) as put:
        for line in csv_lines(names, rows):
            put(line.encode())
