"""Writing ARFF from which WEKA reads back every bit."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

import numpy as np

from wekabridge_arff.arff.date_formats import exact_header
from wekabridge_arff.arff.header import format_header
from wekabridge_arff.arff.tokens import MISSING, quote, quote_all
from wekabridge_arff.arrow import Array, encode, from_texts, joined_bytes
from wekabridge_arff.dataset import Attribute, Dataset
from wekabridge_arff.dates.bulk import format_dates
from wekabridge_arff.files import Buffer
from wekabridge_arff.matrix import Doubles, Matrix, from_rows, row_blocks
from wekabridge_arff.numbers import format_number
from wekabridge_arff.rendering import CellSpeller, join_each, join_rows, to_text
from wekabridge_arff.threads import map_ahead


def arff_chunks(
    data: Dataset, header: Sequence[Attribute] | None = None, relation: str | None = None
) -> Iterator[Buffer]:
    """Yield a file's bytes. Files may share an :func:`exact_header` and a ``relation``."""
    header = header or exact_header([data])
    yield encode(format_header(relation or data.relation, header))
    yield from map_ahead(_RowWriter(data, header).lines, row_blocks(data.values))


class _RowWriter:
    def __init__(self, data: Dataset, header: Sequence[Attribute]) -> None:
        self._data = data
        self._is_open = np.array([attribute.is_open for attribute in header])
        dates = {
            column: partial(_spell_dates, attribute.date_format)
            for column, attribute in enumerate(header)
            if attribute.date_format is not None
        }
        words = list(map(_words, data.attributes, header))
        self._speller = CellSpeller(words, dates, MISSING)

    def lines(self, rows: slice) -> Buffer:
        block, weights = self._data.values[rows], self._data.weights[rows]
        ends = _weighted_ends(weights) if (weights != 1).any() else "\n"
        if self._data.is_sparse:
            return joined_bytes(join_each("{", self._sparse(block), "}", ends))
        cells = self._speller.spell(np.arange(block.shape[1]), block)
        row_starts = np.arange(0, block.size + 1, block.shape[1])
        return joined_bytes(join_each(join_rows(cells, row_starts, ","), ends))

    def _sparse(self, block: Matrix) -> Array:
        if self._is_open.any():
            block = self._with_explicit_strings(block)
        cells = self._speller.spell(block.indices, block.data)
        return join_rows(join_each(to_text(block.indices), " ", cells), block.indptr, ",")

    def _with_explicit_strings(self, block: Matrix) -> Matrix:
        """Store every string and bag: an omitted one would read as the first in the file."""
        columns, rows = np.flatnonzero(self._is_open), block.shape[0]
        every = np.tile(columns, rows)
        ones = from_rows(np.ones(len(every)), every, np.full(rows, len(columns)), block.shape[1])
        block = (block + ones).sorted_indices()
        block.data[self._is_open[block.indices]] -= 1
        return block


def _words(attribute: Attribute, declared: Attribute) -> list[str] | None:
    if attribute.kind == "relational":
        return list(map(quote, _bag_texts(attribute.bags, declared.attributes)))
    return quote_all(attribute.labels) if attribute.has_labels else None


def _bag_texts(bags: Sequence[Dataset], header: tuple[Attribute, ...]) -> list[str]:
    if not bags or any(each.is_open for each in header) or any(bag.is_sparse for bag in bags):
        return ["\n".join(_lines(bag, header)) for bag in bags]
    # These bags code their cells alike, so all their rows can be spelled in one go.
    values = np.concatenate([bag.values for bag in bags])
    weights = np.concatenate([bag.weights for bag in bags])
    lines = iter(_lines(Dataset.unchecked(header, values, weights), header))
    return ["\n".join(islice(lines, len(bag))) for bag in bags]


def _lines(data: Dataset, header: Sequence[Attribute]) -> list[str]:
    blocks = map(_RowWriter(data, header).lines, row_blocks(data.values))
    return b"".join(blocks).decode().split("\n")[:-1]


def _spell_dates(pattern: str, instants: Doubles) -> list[str]:
    return quote_all(format_dates(pattern, instants))


def _weighted_ends(weights: Doubles) -> Array:
    return from_texts(
        ["\n" if weight == 1 else f",{{{format_number(weight)}}}\n" for weight in weights.tolist()]
    )
