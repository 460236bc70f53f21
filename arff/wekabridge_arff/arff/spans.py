"""Finding all the tokens of a block of rows at once, as places in its bytes.

Quotes are paired by a guess. It is proved right when each token in turn is read as a number or
matched as one word or quoted text. A ValueError means that the block has to be read token by token.
"""

import re
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wekabridge_arff import arrow
from wekabridge_arff.matrix import Indices

Bytes = NDArray[np.uint8]
Mask = NDArray[np.bool_]

_COMMENT_LINE = re.compile(rb"\n[ \t]*+%.*")


class Tokens(NamedTuple):
    """Token ``i`` is ``characters[edges[2 * i] : edges[2 * i + 1]]``."""

    characters: Bytes
    edges: Indices

    def take(self, places: Indices | slice) -> "Tokens":
        # Seen as one complex number, a token's two edges are copied in one step.
        pairs = np.ascontiguousarray(self.edges.view(np.complex128)[places])
        return Tokens(self.characters, pairs.view(np.int64))

    def single_characters(self) -> Bytes:
        """Return the character of each token that has only one, and 0 for the others."""
        starts = self.edges[::2]
        is_single = self.edges[1::2] - starts == 1
        if 4 * np.count_nonzero(is_single) > len(starts):
            return np.asarray(self.characters.take(starts) * is_single)
        singles, places = np.zeros(len(starts), np.uint8), np.flatnonzero(is_single)
        singles[places] = self.characters[starts[places]]
        return singles

    def spaced_texts(self, chosen: Mask) -> arrow.Array:
        """Return each chosen token ``i`` at place ``2 * i``, among nulls. No text is copied."""
        is_valid = np.packbits(chosen.astype("<u2").view(np.uint8), bitorder="little")
        buffers = list(map(pa.py_buffer, (is_valid, self.edges, self.characters)))
        return pa.Array.from_buffers(pa.large_string(), len(self.edges) - 1, buffers)


class Spans(NamedTuple):
    """``cells`` are values, or in sparse rows indices and values in turn."""

    cells: Tokens
    row_sizes: Indices
    is_sparse: bool
    weights: Tokens
    is_weighted: Mask


def find_spans(text: str) -> Spans:
    """Cut rows that are all dense or all sparse into tokens."""
    content = f"\n{text}\n".encode()
    if b"%" in content:
        content = _COMMENT_LINE.sub(b"", content)
    characters = np.frombuffer(content, np.uint8)
    is_bare = _outside_quotes(content)
    is_gap = (characters <= ord(" ")) | (characters == ord(","))
    braces = np.empty(0, np.intp)
    if b"{" in content:
        braces = np.flatnonzero(((characters == ord("{")) | (characters == ord("}"))) & is_bare)
        is_gap[braces] = True
    if is_bare is not True:
        is_gap &= is_bare
    is_edge = np.zeros(len(characters), bool)
    np.not_equal(is_gap[1:], is_gap[:-1], out=is_edge[1:])
    tokens = Tokens(characters, np.flatnonzero(is_edge))
    return _in_rows(tokens, np.flatnonzero(characters == ord("\n")), braces)


def _in_rows(tokens: Tokens, line_ends: Indices, braces: Indices) -> Spans:
    """Tell the braces around a sparse row from those around a weight, and take the weights out."""
    if tokens.characters[braces].tobytes() != b"{}" * (len(braces) // 2):
        raise ValueError("braces that do not pair")
    # From here on, a place is the number of tokens before it.
    bounds = np.searchsorted(tokens.edges, line_ends, "right") >> 1
    opens, closes = (np.searchsorted(tokens.edges, braces, "right") >> 1).reshape(-1, 2).T
    lines, closing_lines = (np.searchsorted(line_ends, braces) - 1).reshape(-1, 2).T
    is_row = (opens == bounds[lines]) & (np.diff(lines, prepend=-1) > 0)
    is_weighted = np.zeros(len(bounds) - 1, bool)
    is_weighted[lines[~is_row]] = True
    sizes = np.diff(bounds) - is_weighted
    is_last = closes == bounds[lines + 1] - (is_row & is_weighted[lines])
    if not ((lines == closing_lines) & is_last & (is_row | (closes == opens + 1))).all():
        raise ValueError("braces around neither a row nor a weight")
    is_sparse = bool(is_row.any())
    rows = lines[is_row] if is_sparse else np.flatnonzero(sizes)
    if not sizes.any() or sizes[rows].sum() != sizes.sum():
        raise ValueError("no values, or dense rows among sparse ones")
    weights = tokens.take(opens[~is_row])
    if is_weighted.any():
        tokens = tokens.take(np.delete(np.arange(bounds[-1]), opens[~is_row]))
    return Spans(tokens, sizes[rows], is_sparse, weights, is_weighted[rows])


def _outside_quotes(content: bytes) -> Mask | bool:
    """Guess that the first kind of quote in the block is the only one that opens a text."""
    found = [place for place in (content.find(b"'"), content.find(b'"')) if place >= 0]
    if not found:
        return True
    characters = np.frombuffer(content, np.uint8)
    quotes = np.flatnonzero(characters == content[min(found)])
    if b"\\" in content:
        quotes = quotes[~_is_escaped(characters, quotes)]
    if len(quotes) % 2:
        raise ValueError("an unclosed quote")
    runs = np.diff(quotes, prepend=0, append=len(characters))
    return np.repeat(np.arange(len(runs)) & 1 == 0, runs)


def _is_escaped(characters: Bytes, places: Indices) -> Mask:
    """Whether an odd number of backslashes comes before each place."""
    is_escaped, run, distance = np.zeros(len(places), bool), np.arange(len(places)), 1
    while len(run := run[characters[places[run] - distance] == ord("\\")]):
        is_escaped[run] ^= True
        distance += 1
    return is_escaped
