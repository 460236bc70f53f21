"""A data set as CSV or TSV."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from wekabridge_arff.arrow import encode, from_texts, joined_bytes
from wekabridge_arff.dataset import Dataset
from wekabridge_arff.dates.iso import format_iso, unit_of
from wekabridge_arff.files import Buffer
from wekabridge_arff.matrix import BLOCK_CELLS, count_missing
from wekabridge_arff.numbers import are_decimals
from wekabridge_arff.rendering import CellSpeller, join_each, join_rows
from wekabridge_arff.tables.flat import flatten
from wekabridge_arff.tables.spreadsheet import ALL_MISSING, csv_cell, csv_lines
from wekabridge_arff.threads import map_ahead


def csv_chunks(data: Dataset, separator: str) -> Iterator[Buffer]:
    data = flatten(data)
    width = len(data.attributes)
    words = [_cells(each.labels) if each.is_coded else None for each in data.attributes]
    dates = {
        index: partial(format_iso, unit=unit_of(data.column(index)))
        for index, attribute in enumerate(data.attributes)
        if attribute.kind == "date"
    }
    speller = CellSpeller(words, dates, missing="")
    step = max(1, BLOCK_CELLS // width)

    def lines(start: int) -> Buffer:
        block = data.take(np.arange(start, min(start + step, len(data)))).dense()
        cells = speller.spell(np.arange(width), block)
        rows = join_rows(cells, np.arange(0, block.size + 1, width), separator)
        is_empty = (count_missing(block, axis=1) == width).tolist()
        starts = from_texts([ALL_MISSING * empty for empty in is_empty]) if any(is_empty) else ""
        return joined_bytes(join_each(starts, rows, "\n"))

    yield encode(next(csv_lines(data.names, (), separator)))
    yield from map_ahead(lines, range(0, len(data), step))


def _cells(labels: Sequence[str]) -> Sequence[str]:
    return labels if are_decimals(labels) else list(map(csv_cell, labels))
