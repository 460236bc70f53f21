"""Regular rows, dense or sparse, with no Python for each cell, row or column.

A block is accepted only if it reads as it would token by token. Any other block, and so any
error, is left to that slower path.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, count
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wekabridge_arff import arrow
from wekabridge_arff.arff.cells import Decoders, decode_numbers
from wekabridge_arff.arff.rows import Block, Rows
from wekabridge_arff.arff.spans import Mask, Spans, Tokens, find_spans
from wekabridge_arff.arff.tokens import MISSING, QUOTED, WORD, unquote
from wekabridge_arff.matrix import Doubles, Indices, from_rows, group_places
from wekabridge_arff.threads import map_ahead

_TOKEN_LINES = re.compile(rf"(?:(?:{WORD}|{QUOTED})\n)*+")
_LARGEST_TABLE = 1 << 20


class _Words(NamedTuple):
    """Tokens, as the distinct ``texts`` and each token's index among them."""

    texts: list[str]
    indices: Indices


class _Split(NamedTuple):
    """A block that is read but for its strings and dates, which are ``words`` at ``places``."""

    rows: Rows
    stored: Doubles
    places: Indices
    groups: Indices
    words: _Words


def parse_blocks(blocks: Iterable[Block], decoders: Decoders) -> Iterator[Rows | Block]:
    """Yield each block's rows, or the block itself if it is not regular."""
    parser = _Parser(decoders)
    for block, split in map_ahead(lambda block: (block, parser.split(block.text)), blocks):
        yield (split and parser.finish(split)) or block


class _Parser:
    def __init__(self, decoders: Decoders) -> None:
        self._decoders = decoders.by_group
        self._group_of = decoders.group_of.astype(np.int32)
        kinds = np.array([decoder.attribute.kind for decoder in self._decoders])
        self._is_numeric = (kinds == "numeric")[self._group_of]
        self._is_nominal = (kinds == "nominal")[self._group_of]
        self._labels = _LabelCodes([decoder.attribute.labels for decoder in self._decoders])

    def split(self, text: str) -> _Split | None:
        """Do the part that any thread may do, in any order."""
        try:
            return self._split(find_spans(text))
        except ValueError:
            return None

    def finish(self, split: _Split) -> Rows | None:
        """Decode dates and strings. Strings are numbered as they come, so the order matters."""
        texts = np.array(split.words.texts, object)
        try:
            for group, members in group_places(split.groups):
                indices = arrow.from_numpy(split.words.indices[members])
                used = pc.dictionary_encode(indices, memory_pool=arrow.POOL)
                tokens = texts[arrow.raw_values(used.dictionary, np.intp)].tolist()
                decoded = self._decoders[group].decode(tokens)
                codes = arrow.raw_values(used.indices, np.int32)
                split.stored[split.places[members]] = decoded[codes]
        except ValueError:
            return None
        return split.rows

    def _split(self, spans: Spans) -> _Split:
        width, sizes, cells = len(self._group_of), spans.row_sizes, spans.cells
        if spans.is_sparse:
            columns, cells = _sparse_entries(spans, width)
        elif (sizes != width).any():
            raise ValueError("a row that is too long or too short")

        def for_cells(of_columns: np.ndarray) -> np.ndarray:
            return of_columns[columns] if spans.is_sparse else np.tile(of_columns, len(sizes))

        groups = for_cells(self._group_of)
        is_numeric, is_nominal = for_cells(self._is_numeric), for_cells(self._is_nominal)
        stored = _numbers(cells, is_numeric) if is_numeric.any() else np.empty(len(groups))
        at = slice(None) if is_nominal.all() else np.flatnonzero(is_nominal)
        stored[at] = self._labels.codes(groups[at], _words(cells.take(at)))
        places = np.flatnonzero(~(is_numeric | is_nominal))
        words = _words(cells.take(places))
        if spans.is_sparse:
            values = from_rows(stored, columns, sizes // 2, width)
            stored = values.data
        else:
            values = stored.reshape(-1, width)
        return _Split(Rows(values, _weights(spans)), stored, places, groups[places], words)


class _LabelCodes:
    """Looks up labels of any nominal attributes at once, however many lists of labels there are."""

    def __init__(self, declared: list[tuple[str, ...]]) -> None:
        # Every label has a number, whichever lists it is in. Each list begins with "missing".
        labels = list(chain.from_iterable((None, *each) for each in declared))
        self._numbers = dict(zip(dict.fromkeys(labels), count()))
        self._by_token = {MISSING: 0}
        sizes = np.fromiter(map(len, declared), np.intp) + 1
        groups = np.repeat(np.arange(len(declared)), sizes)
        codes = np.arange(len(labels)) - (np.cumsum(sizes) - sizes + 1)[groups]
        keys = self._keys(groups, np.fromiter(map(self._numbers.get, labels), np.intp))
        order = np.argsort(keys)
        self._sorted_keys, self._codes = keys[order], np.where(codes < 0, np.nan, codes)[order]
        self._table = None
        if (size := len(declared) * len(self._numbers)) <= _LARGEST_TABLE:
            self._table = np.full(size, -1.0)
            self._table[self._sorted_keys] = self._codes

    def codes(self, groups: Indices, words: _Words) -> Doubles:
        for token in set(words.texts).difference(self._by_token):
            if (label := unquote(token)) not in self._numbers:
                raise ValueError("a label that no attribute has")
            self._by_token[token] = self._numbers[label]
        numbers = np.fromiter(map(self._by_token.get, words.texts), np.intp)
        keys = self._keys(groups, numbers.take(words.indices))
        if self._table is None:
            at = np.searchsorted(self._sorted_keys, keys, "right") - 1
            codes = np.where(self._sorted_keys[at] == keys, self._codes[at], -1.0)
        else:
            codes = self._table.take(keys)
        if (codes < 0).any():
            raise ValueError("a label of another attribute")
        return codes

    def _keys(self, groups: Indices, numbers: Indices) -> Indices:
        return groups * np.int64(len(self._numbers)) + numbers


def _sparse_entries(spans: Spans, width: int) -> tuple[Indices, Tokens]:
    """Return the column and the value of each entry of sparse rows."""
    if (spans.row_sizes % 2).any():
        raise ValueError("an index without a value")
    characters, entries = spans.cells.characters, spans.cells.edges.reshape(-1, 4)
    starts, stops = entries[:, 0].copy(), entries[:, 1].copy()
    if (digit_count := (stops - starts).max()) > 9:
        raise ValueError("too long an index")
    columns = np.zeros(len(entries), np.int32)
    for place in range(digit_count):
        at = stops - (place + 1)
        digits = (characters.take(at, mode="clip") - np.uint8(ord("0"))) * (at >= starts)
        if digits.max() > 9:
            raise ValueError("an index that is no number")
        columns += digits * np.int32(10**place)
    begins_row = np.zeros(len(columns) + 1, bool)
    begins_row[np.cumsum(spans.row_sizes // 2)] = True
    if columns.max() >= width or not (begins_row[1:-1] | (columns[1:] > columns[:-1])).all():
        raise ValueError("indices that are too high or do not ascend")
    return columns.astype(np.intp), spans.cells.take(slice(1, None, 2))


def _numbers(tokens: Tokens, chosen: Mask) -> Doubles:
    """Return a double for each token, which for a chosen one is its number."""
    singles = tokens.single_characters()
    digits, is_missing = singles - np.uint8(ord("0")), singles == ord(MISSING)
    is_digit = digits <= 9
    is_longer = chosen & ~(is_digit | is_missing)
    # Whichever are fewer, the digits or the longer numbers, are put in among the others.
    if 2 * np.count_nonzero(is_longer) > len(chosen):
        numbers, places = _parsed(tokens, is_longer).copy(), np.flatnonzero(is_digit)
        numbers[places] = digits[places]
    else:
        numbers, places = digits.astype(np.float64), np.flatnonzero(is_longer)
        numbers[places] = _parsed(tokens.take(places), is_longer[places])
    if len(nans := np.flatnonzero(np.isnan(numbers) & is_longer)):
        # pyarrow has spellings of NaN that Java lacks, and this refuses them.
        decode_numbers(_words(tokens.take(nans)).texts)
    numbers[is_missing] = np.nan
    return numbers


def _parsed(tokens: Tokens, chosen: Mask) -> Doubles:
    if not len(chosen):
        return np.empty(0)
    parsed = pc.cast(tokens.spaced_texts(chosen), pa.float64(), memory_pool=arrow.POOL)
    return arrow.raw_values(parsed, np.float64)[::2]


def _weights(spans: Spans) -> Doubles:
    weights = np.ones(len(spans.row_sizes))
    given = np.ones(np.count_nonzero(spans.is_weighted), bool)
    weights[spans.is_weighted] = _numbers(spans.weights, given)
    if np.isnan(weights).any():
        raise ValueError("a missing weight")
    return weights


def _words(tokens: Tokens) -> _Words:
    """Number the distinct tokens. Those of one character need no hash table."""
    singles = tokens.single_characters().astype(np.intp)
    present = np.flatnonzero(np.bincount(singles)[1:]) + 1
    texts = list(map(chr, present.tolist()))
    ranks = np.zeros(256, np.intp)
    ranks[present] = np.arange(len(present))
    indices = ranks.take(singles)
    if (is_longer := singles == 0).any():
        coded = pc.dictionary_encode(tokens.spaced_texts(is_longer), memory_pool=arrow.POOL)
        longer = arrow.raw_values(coded.indices, np.int32)[::2]
        indices = np.where(is_longer, longer + len(texts), indices)
        texts += coded.dictionary.to_pylist()
    lines = "\n".join([*texts, ""])
    if lines.count("\n") != len(texts) or not _TOKEN_LINES.fullmatch(lines):
        raise ValueError("a text that is not one token")
    return _Words(texts, indices)
