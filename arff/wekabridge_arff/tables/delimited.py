"""CSV, TSV and their relatives."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import islice

from wekabridge_arff.arff.tokens import unquote
from wekabridge_arff.errors import LineError
from wekabridge_arff.files import WRONG_ENCODING, FilePath, read_text
from wekabridge_arff.options import FileOptions
from wekabridge_arff.tables.assembly import assemble, text_columns
from wekabridge_arff.tables.layout import Dialect, Row, find_layout, sample_of
from wekabridge_arff.tables.numerals import decimal_mark
from wekabridge_arff.tables.table import Picker, Table

# In characters. Below this, importing pyarrow costs more than it saves.
BULK_FROM = 1 << 19
_SNIFFED_ROWS = 50
_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]++")
_APOSTROPHE_CELL = re.compile(r"'(?<![^,\r\n]')(?:[^'\\\r\n]++|\\.)*+('(?![^,\r\n]))?")
_QUOTED = {'"': r'"(?:[^"]++|"")*+"', "'": r"'(?:[^'\\]++|\\.)*+'"}
_TIDILY_QUOTED = {'"': r'"[^"\r\n]*+"', "'": r"'[^'\\\r\n]*+'"}
_OPEN_QUOTE = "a quote ({}) opens and is not closed."


def read_delimited(
    path: FilePath, separators: str, verbatim: Picker, options: FileOptions
) -> Table:
    """Read a table whose cells are parted by one of ``separators``; the first wins a tie."""
    text = read_text(path, options.get("encoding"), newline="")
    if text[:40].count("\0") > 10:  # UTF-16 with no byte order mark is also valid UTF-8.
        raise LineError(WRONG_ENCODING, 1)
    dialect = _sniff(text, separators)
    sample = sample_of(_rows(text, dialect))
    layout = find_layout(sample, options.get("header"))
    body = sample[layout.first_data :]
    decimal = options.get("decimal") or decimal_mark((row.cells for row in body), dialect.separator)

    def data_rows() -> Iterator[Row]:
        return islice(_rows(text, dialect), layout.first_data, None)

    columns = None
    has_escapes = dialect.quote == "'" and "\\" in text
    if len(text) >= BULK_FROM and body and dialect.separator != " " and not has_escapes:
        from wekabridge_arff.tables.delimited_bulk import read_columns

        start = next(islice(_LINE.finditer(text), body[0].line - 1, None)).start()
        # A range counts no column that is only padding.
        head = assemble(text_columns(body, layout), layout) if layout.unnamed else layout
        as_text = verbatim(head.names)
        columns = read_columns(text[start:].encode(), dialect, decimal, layout, body, as_text)
    data = assemble(columns or text_columns(list(data_rows()), layout), layout)
    lines = cache(lambda: [row.line for row in data_rows()])
    is_quoted = cache(lambda cell: f'"{cell}"' in text)
    return Table(data, "text", lambda row: lines()[row], decimal, layout.unnamed, is_quoted)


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
    if "'" not in text or re.search(r'"(?<![^,\r\n]")', text):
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
    # Most lines are tidy: no cell is padded, and any quotes wrap a cell that has no escape.
    tidy = rf"(?:{_TIDILY_QUOTED[quote]}|(?! )[^{separator}{quote}\r\n]*+)"
    tidy_line = rf"[^ {quote}\r\n]*+"
    if dialect.separator != " ":
        tidy_line += rf"|{tidy}(?:{separator}{tidy})*+"
    records = rf"(?:({tidy_line})|({cell}(?:{separator}{cell})*+))(?:\r\n?|\n|\Z)"
    cut = re.compile(rf"{separator} *+({quoted})?+({unquoted})").findall
    line = 1
    for match in re.finditer(records, text):
        if (record := match[2]) is None:
            cells, line_count = _cut_tidy(match[1], dialect), 1
        else:
            record = record.rstrip(" ") if dialect.separator == " " else record
            parts = cut(dialect.separator + record)
            cells = [_unquote(inside, rest, line) if inside else rest for inside, rest in parts]
            if any(not inside and rest.startswith(quote) for inside, rest in parts):
                raise LineError(_OPEN_QUOTE.format(quote), line)
            line_count = 1 + record.count("\n") + record.count("\r") - record.count("\r\n")
        if not (row := Row(line, cells)).is_blank:
            yield row
        line += line_count


def _cut_tidy(line: str, dialect: Dialect) -> list[str]:
    if dialect.quote not in line:
        return line.split(dialect.separator)
    # The line holds no line end, so those can mark the separators that lie outside quotes.
    parts = line.split(dialect.quote)
    parts[::2] = "\r".join(parts[::2]).replace(dialect.separator, "\n").split("\r")
    return "".join(parts).split("\n")


def _unquote(quoted: str, rest: str, line: int) -> str:
    # Text after a quote that spans lines shows that this quote opens another cell.
    if rest.strip() and ("\n" in quoted or "\r" in quoted):
        raise LineError(_OPEN_QUOTE.format(quoted[0]), line)
    if quoted[0] == '"':
        return quoted[1:-1].replace('""', '"') + rest
    return unquote(quoted) + rest
