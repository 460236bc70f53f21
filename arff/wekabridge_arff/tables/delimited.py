"""CSV, TSV and their relatives."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache
from itertools import islice, zip_longest
from typing import NamedTuple

from wekabridge_arff.errors import LineError
from wekabridge_arff.files import WRONG_ENCODING, FilePath, check_decoded, open_text
from wekabridge_arff.options import FileOptions
from wekabridge_arff.tables.assembly import assemble, text_columns
from wekabridge_arff.tables.layout import Row, find_layout, sample_of
from wekabridge_arff.tables.numerals import decimal_mark
from wekabridge_arff.tables.table import Table

# In characters. Below this, importing pyarrow costs more than it saves.
BULK_FROM = 1 << 19
_SNIFFED_ROWS = 50
_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]++")
_APOSTROPHE_CELL = re.compile(r"(?<![^,\r\n])'(?:[^'\\\r\n]|\\.)*+('(?![^,\r\n]))?")
_ESCAPE = re.compile(r"\\(.)")
_CONTROLS = {"n": "\n", "r": "\r", "t": "\t"}

Verbatim = Callable[[Sequence[str]], Collection[str]]
"""Picks, from a table's names, the columns whose text is needed even if it spells numbers."""


class Dialect(NamedTuple):
    separator: str
    quote: str = '"'


def read_delimited(
    path: FilePath, separators: str, verbatim: Verbatim, options: FileOptions
) -> Table:
    """Read a table whose cells are parted by one of ``separators``; the first wins a tie."""
    text = _read_text(path, options.get("encoding"))
    dialect = _sniff(text, separators)
    sample = sample_of(_rows(text, dialect))
    layout = find_layout(sample, options.get("header"))
    body = sample[layout.first_data :]
    by_column = zip_longest(*(row.cells for row in body), fillvalue="")
    decimal = options.get("decimal") or decimal_mark(by_column, dialect.separator)

    def data_rows() -> Iterator[Row]:
        return islice(_rows(text, dialect), layout.first_data, None)

    columns = None
    if len(text) >= BULK_FROM and body and dialect.quote == '"' and dialect.separator != " ":
        from wekabridge_arff.tables.delimited_bulk import read_columns

        start = next(islice(_LINE.finditer(text), body[0].line - 1, None)).start()
        as_text = verbatim(layout.names)
        columns = read_columns(
            text[start:].encode(), dialect.separator, decimal, layout, body, as_text
        )
    data, notes = assemble(columns or text_columns(list(data_rows()), layout), layout)

    lines = cache(lambda: [row.line for row in data_rows()])
    return Table(data, "text", lambda row: lines()[row], decimal, layout.has_names, notes)


def _read_text(path: FilePath, encoding: str | None) -> str:
    with open_text(path, encoding, newline="") as file:
        text = file.read().removeprefix("\ufeff")
    check_decoded(text, 1)
    if text[:40].count("\0") > 10:
        raise LineError(WRONG_ENCODING, 1)
    return text


def _sniff(text: str, separators: str) -> Dialect:
    dialects = [Dialect(separator) for separator in separators]
    if _is_quoted_like_weka(text):
        dialects[separators.index(",")] = Dialect(",", "'")
    scores = [_regularity(text, dialect) for dialect in dialects]
    if any(score > 0.5 for score, each in zip(scores, separators, strict=True) if each != " "):
        scores = [score * (each != " ") for score, each in zip(scores, separators, strict=True)]
    return dialects[scores.index(max(scores))]


def _is_quoted_like_weka(text: str) -> bool:
    """Whether cells are wrapped in apostrophes, as by WEKA's CSV saver."""
    if "'" not in text or re.search(r'(?<![^,\r\n])"', text):
        return False
    closings = _APOSTROPHE_CELL.findall(text)
    return bool(closings) and all(closings)


def _regularity(text: str, dialect: Dialect) -> float:
    """Return the share of the first rows that the separator cuts, more if it cuts them alike."""
    if dialect.separator not in text:
        return 0
    sizes = []
    try:
        for row in islice(_rows(text, dialect), _SNIFFED_ROWS):
            sizes.append(len(row.cells))
    except LineError:
        sizes.append(1)
    cut = Counter(size for size in sizes if size > 1)
    return (cut.total() + max(cut.values())) / (2 * len(sizes)) if cut else 0


def _rows(text: str, dialect: Dialect) -> Iterator[Row]:
    """Yield the rows that are not blank."""
    csv.field_size_limit(2**31 - 1)
    record: list[str] = []

    def lines() -> Iterator[str]:
        for match in _LINE.finditer(text):
            record.append(match[0])
            yield match[0]
        record.append("")  # Reached within a row only if a quote is still open.

    number = 1
    for cells in _reader(lines(), dialect, strict=False):
        if len(record) > 1:
            _check_quotes(record, dialect, number)
        if dialect.separator == " " and cells[-1:] == [""]:
            cells.pop()
        if not (row := Row(number, cells)).is_blank:
            yield row
        number += len(record)
        record.clear()


def _reader(lines: Iterator[str], dialect: Dialect, *, strict: bool) -> Iterator[list[str]]:
    if dialect.quote == "'":
        lines = map(_unescape_controls, lines)
    return csv.reader(
        lines,
        delimiter=dialect.separator,
        quotechar=dialect.quote,
        escapechar="\\" if dialect.quote == "'" else None,
        skipinitialspace=True,
        strict=strict,
    )


def _unescape_controls(line: str) -> str:
    """WEKA spells a tab or line break with a letter, which csv would take for that letter."""
    return _ESCAPE.sub(lambda escape: "\\" + _CONTROLS.get(escape[1], escape[1]), line)


def _check_quotes(record: list[str], dialect: Dialect, line: int) -> None:
    """Make sure that a row which spans lines does so on purpose."""
    try:
        list(_reader(io.StringIO("".join(record), newline=""), dialect, strict=True))
    except csv.Error:
        raise LineError(f"a quote ({dialect.quote}) opens and is not closed.", line) from None
