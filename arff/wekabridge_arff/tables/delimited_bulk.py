"""Large regular CSV through pyarrow. Anything in doubt is left to the row-by-row reader."""

import re
from collections.abc import Collection, Sequence

import numpy as np
import pyarrow as pa
from pyarrow import csv

from wekabridge_arff import arrow
from wekabridge_arff.dataset import Attribute, Column
from wekabridge_arff.options import DecimalMark
from wekabridge_arff.tables.layout import Dialect, Layout, Row
from wekabridge_arff.tables.numerals import are_numerals
from wekabridge_arff.tables.text import MISSING

_GAPS = [padding + gap for gap in MISSING for padding in ("", " ")]
_TAIL = 1 << 20
_NUMBERS = (pa.float64(), pa.int64(), pa.null())


def read_columns(
    content: bytes,
    dialect: Dialect,
    decimal: DecimalMark | None,
    layout: Layout,
    sample: Sequence[Row],
    verbatim: Collection[str],
) -> list[Column] | None:
    """Return the columns of UTF-8 rows: plain numbers as numbers, and the rest as written."""
    size, width = len(sample[0].cells), len(layout.names)
    if size < width or any(len(row.cells) != size for row in sample):
        return None
    by_column = zip(*(row.cells for row in sample), strict=True)
    numeric = {
        index
        for index, (name, cells) in enumerate(zip(layout.names, by_column, strict=False))
        if name not in verbatim and are_numerals(cells)
    }
    body, quote = _without_blank_end(content, dialect.separator), dialect.quote.encode()
    if content.count(quote, content.rfind(b"\n", 0, len(body)) + 1) % 2:
        return None  # pyarrow would close the last line's open quote by itself.
    names = (*layout.names, *[""] * (size - width))

    def read(number: pa.DataType | None) -> pa.Table:
        types = {str(i): number if i in numeric else arrow.CODED_TEXT for i in range(size)}
        block_size = max(1 << 22, min(size << 12, 1 << 28))
        known = {name: kind for name, kind in types.items() if kind is not None}
        return csv.read_csv(
            pa.BufferReader(body),
            csv.ReadOptions(
                column_names=list(types), block_size=block_size, use_threads=len(body) > block_size
            ),
            csv.ParseOptions(
                delimiter=dialect.separator,
                quote_char=dialect.quote,
                double_quote=dialect.quote == '"',
                newlines_in_values=quote in content,
            ),
            csv.ConvertOptions(column_types=known, null_values=_GAPS, decimal_point=decimal or "."),
            memory_pool=arrow.POOL,
        )

    # A column that turns out to hold more than plain numbers is read again, as text.
    try:
        try:
            table = read(pa.float64())
        except pa.ArrowInvalid:
            inferred = read(None).schema.types
            numeric = {index for index in numeric if inferred[index] in _NUMBERS}
            table = read(pa.float64())
    except pa.ArrowInvalid:
        return None
    columns = list(map(_column, names, table.columns))
    if too_long := {index for index in numeric if (np.abs(columns[index][1]) >= 2**53).any()}:
        numeric -= too_long
        columns = list(map(_column, names, read(pa.float64()).columns))
    return columns[:width] if _is_regular(columns, width, dialect.quote) else None


def _without_blank_end(content: bytes, separator: str) -> memoryview:
    tail = content[-_TAIL:]
    last_filled = len(tail.rstrip(f" \r\n{separator}".encode()))
    end = last_filled + len(re.split(rb"[\r\n]", tail[last_filled:], maxsplit=1)[0])
    return memoryview(content)[: len(content) - len(tail) + end]


def _column(name: str, chunks: pa.ChunkedArray) -> Column:
    cells, texts = arrow.to_cells(chunks)
    return Attribute(name) if texts is None else Attribute(name, "string", tuple(texts)), cells


def _is_regular(columns: Sequence[Column], width: int, quote: str) -> bool:
    """Whether no row is blank or too long, and no quote is padded or spans lines."""
    is_blank = np.ones(len(columns[0][1]), bool)
    for index, (attribute, cells) in enumerate(columns):
        if not attribute.has_labels:
            is_blank &= np.isnan(cells)
            continue
        joined = "\0".join(("", *attribute.labels))
        is_empty = np.array([not label.strip() for label in attribute.labels])
        if re.search(rf"[\r\n]|\0 +{quote}", joined) or (index >= width and not is_empty.all()):
            return False
        is_blank &= is_empty[cells.astype(np.intp)]
    return not is_blank.any()
