"""Regular dense rows, through pyarrow's CSV parser.

A block is accepted only if each of its cells proves to be exactly one ARFF token, and then it
reads as it would token by token. Any other block, and so any error, is left to that slower path.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from pyarrow import csv

from wekabridge_arff import arrow
from wekabridge_arff.arff.cells import Decoder, decode_numbers
from wekabridge_arff.arff.rows import Block, RowParser, Rows
from wekabridge_arff.arff.tokens import QUOTED, WORD
from wekabridge_arff.errors import CellError
from wekabridge_arff.matrix import Doubles, Indices
from wekabridge_arff.threads import map_ahead

_STAND_IN = "\x01"
_ONE_TOKEN = re.compile(rf"^[ \t]*+({WORD}|{QUOTED})[ \t]*+$", re.MULTILINE)
_WEIGHT = re.compile(rb"\{ *+([\w.+-]++) *+\}")
_MISSING = [
    f"{before}{word}{after}"
    for word in ("?", "NaN", "nan")
    for before in ("", " ", "\t")
    for after in ("", " ")
]


class _Split(NamedTuple):
    """A block whose numbers are read. Its other columns hold indices into their ``tokens``."""

    by_column: Doubles
    tokens: dict[int, list[str]]
    weights: Doubles | None


def parse_blocks(
    blocks: Iterable[Block], decoders: Sequence[Decoder], fallback: RowParser
) -> Iterator[Rows]:
    is_numeric = [decoder.attribute.kind == "numeric" for decoder in decoders]
    for block, split in map_ahead(lambda block: (block, _split(block.text, is_numeric)), blocks):
        rows = None if split is None else _decode(split, decoders)
        yield fallback.parse(block) if rows is None else rows


def _decode(split: _Split, decoders: Sequence[Decoder]) -> Rows | None:
    by_column = split.by_column
    try:
        for column, tokens in split.tokens.items():
            by_column[column] = decoders[column].decode(tokens)[by_column[column].astype(np.intp)]
    except CellError:
        return None
    weights = np.ones(by_column.shape[1]) if split.weights is None else split.weights
    return Rows(by_column.T, weights)


def _split(text: str, is_numeric: Sequence[bool]) -> _Split | None:
    if _STAND_IN in text:
        return None
    try:
        content, weights = _bare_rows(text.encode())
        separator = next((mark for mark in ",\t" if mark.encode() in content), " ")
        table = _read_table(_hide_quoted(content, separator), separator, is_numeric)
    except ValueError:
        return None
    if not table.num_rows or (weights is not None and len(weights) != table.num_rows):
        return None
    by_column, tokens = np.empty((len(is_numeric), table.num_rows)), {}
    for column, chunks in enumerate(table.columns):
        by_column[column], texts = arrow.to_cells(chunks)
        if texts is not None:
            tokens[column] = _ONE_TOKEN.findall("\n".join(texts).replace(_STAND_IN, separator))
            if len(tokens[column]) != len(texts):
                return None
        elif np.count_nonzero(np.isnan(by_column[column])) != chunks.null_count:
            return None  # pyarrow has spellings of NaN that Java lacks.
    return _Split(by_column, tokens, weights)


def _bare_rows(content: bytes) -> tuple[bytes, Doubles | None]:
    """Remove comment lines, trailing commas and row weights, and return the weights."""
    first_line = content[: content.find(b"\n", 1)]
    if b"%" not in content and b"{" not in content and not first_line.endswith((b",", b" ")):
        return content, None
    lines, weights = [], []
    for padded in content.split(b"\n"):
        line = padded.strip(b" \t,")
        if not line or line.startswith(b"%"):
            continue
        if line.startswith(b"{"):
            raise ValueError("a sparse row")
        weight = _WEIGHT.fullmatch(line, line.rfind(b"{")) if line.endswith(b"}") else None
        lines.append(line[: weight.start()].rstrip(b" \t,") if weight else line)
        weights.append(weight[1].decode() if weight else "1")
    numbers = decode_numbers(weights)
    return b"\n".join(lines), np.where(np.isnan(numbers), 1.0, numbers)


def _hide_quoted(content: bytes, separator: str) -> bytearray:
    """Replace the separators inside quotes. A wrong guess fails the check of the cells."""
    # The blank line keeps pyarrow from taking a label's first character for a byte order mark.
    hidden = bytearray(b"\n") + content
    found = [place for place in (content.find(b"'"), content.find(b'"')) if place >= 0]
    if not found:
        return hidden
    characters = np.frombuffer(hidden, np.uint8)
    quotes = np.flatnonzero(characters == content[min(found)])
    quotes = quotes[~_is_escaped(characters, quotes)]
    runs = np.diff(quotes, prepend=0, append=len(characters))
    is_inside = np.repeat(np.arange(len(runs)) % 2 == 1, runs)
    is_inside &= characters == ord(separator)
    characters[np.flatnonzero(is_inside)] = ord(_STAND_IN)
    return hidden


def _is_escaped(characters: NDArray[np.uint8], places: Indices) -> NDArray[np.bool_]:
    """Whether an odd number of backslashes comes before each place."""
    is_escaped, run, distance = np.zeros(len(places), bool), np.arange(len(places)), 1
    while len(run := run[characters[places[run] - distance] == ord("\\")]):
        is_escaped[run] ^= True
        distance += 1
    return is_escaped


def _read_table(content: bytearray, separator: str, is_numeric: Sequence[bool]) -> pa.Table:
    types = {
        str(column): pa.float64() if numeric else arrow.CODED_TEXT
        for column, numeric in enumerate(is_numeric)
    }
    return csv.read_csv(
        pa.BufferReader(content),
        csv.ReadOptions(column_names=list(types), use_threads=False, block_size=len(content) + 1),
        csv.ParseOptions(delimiter=separator, quote_char=False),
        csv.ConvertOptions(column_types=types, null_values=_MISSING, check_utf8=False),
        memory_pool=arrow.POOL,
    )
