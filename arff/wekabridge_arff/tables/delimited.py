"""CSV, TSV and their relatives."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

from wekabridge_arff.arff.tokens import unquote
from wekabridge_arff.errors import LineError
from wekabridge_arff.files import WRONG_ENCODING, FilePath, check_decoded, open_text
from wekabridge_arff.options import FileOptions
from wekabridge_arff.tables.assembly import assemble, text_columns
from wekabridge_arff.tables.layout import Row, find_layout, sample_of
from wekabridge_arff.tables.numerals import decimal_mark
from wekabridge_arff.tables.table import Picker, Table

# In characters. Below this, importing pyarrow costs more than it saves.
BULK_FROM = 1 << 19
_SNIFFED_ROWS = 50
_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]++")
_APOSTROPHE_CELL = re.compile(r"(?<![^,\r\n])'(?:[^'\\\r\n]|\\.)*+('(?![^,\r\n]))?")
_QUOTED = {'"': r'"(?:[^"]++|"")*+"', "'": r"'(?:[^'\\]++|\\.)*+'"}
_OPEN_QUOTE = "a quote ({}) opens and is not closed."


class Dialect(NamedTuple):
    separator: str
    quote: str = '"'


def read_delimited(
    path: FilePath, separators: str, verbatim: Picker, options: FileOptions
) -> Table:
    """Read a table whose cells are parted by one of ``separators``; the first wins a tie."""
    text = _read_text(path, options.get("encoding"))
    dialect = _sniff(text, separators)
    sample = sample_of(_rows(text, dialect))
    layout = find_layout(sample, options.get("header"))
    body = sample[layout.first_data :]
    decimal = options.get("decimal") or decimal_mark((row.cells for row in body), dialect.separator)

    def data_rows() -> Iterator[Row]:
        return islice(_rows(text, dialect), layout.first_data, None)

    columns = None
    if len(text) >= BULK_FROM and body and dialect.quote == '"' and dialect.separator != " ":
        from wekabridge_arff.tables.delimited_bulk import read_columns

        start = next(islice(_LINE.finditer(text), body[0].line - 1, None)).start()
        # A range counts no column that is only padding.
        head = assemble(text_columns(body, layout), layout) if layout.unnamed else layout
        as_text = verbatim(head.names)
        columns = read_columns(
            text[start:].encode(), dialect.separator, decimal, layout, body, as_text
        )
    data = assemble(columns or text_columns(list(data_rows()), layout), layout)
    lines = cache(lambda: [row.line for row in data_rows()])
    is_quoted = cache(lambda cell: f'"{cell}"' in text)
    return Table(data, "text", lambda row: lines()[row], decimal, layout.unnamed, is_quoted)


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
    """Yield the rows that are not blank.

    The csv module would do, but that it reads a long cell only if a process-wide limit is raised.
    """
    separator, quote = re.escape(dialect.separator), dialect.quote
    quoted, unquoted = _QUOTED[quote], rf"[^{separator}\r\n]*+"
    cell = rf" *+(?:{quoted})?+{unquoted}"
    cut = re.compile(rf"{separator} *+({quoted})?+({unquoted})").findall
    line = 1
    for match in re.finditer(rf"({cell}(?:{separator}{cell})*+)(?:\r\n?|\n|\Z)", text):
        record = match[1].rstrip(" ") if dialect.separator == " " else match[1]
        if quote in record or " " in record:
            parts = cut(dialect.separator + record)
            cells = [_unquote(inside, rest, line) if inside else rest for inside, rest in parts]
            if any(not inside and rest.startswith(quote) for inside, rest in parts):
                raise LineError(_OPEN_QUOTE.format(quote), line)
        else:
            cells = record.split(dialect.separator)
        if not (row := Row(line, cells)).is_blank:
            yield row
        line += 1 + record.count("\n") + record.count("\r") - record.count("\r\n")


def _unquote(quoted: str, rest: str, line: int) -> str:
    # Text after a quote that spans lines shows that this quote opens another cell.
    if rest.strip() and ("\n" in quoted or "\r" in quoted):
        raise LineError(_OPEN_QUOTE.format(quoted[0]), line)
    if quoted[0] == '"':
        return quoted[1:-1].replace('""', '"') + rest
    return unquote(quoted) + rest
