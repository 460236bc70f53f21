"""A hash of what a data set says, however it is stored.

It tells data sets apart and guards no secret, so speed chooses the function: every run takes one.
"""

from __future__ import annotations

import json
from typing import TYPE_CHECKING

import numpy as np
from xxhash import xxh3_128

from wekabridge_arff.matrix import Doubles, Matrix, is_sparse, row_blocks
from wekabridge_arff.recode import compact

if TYPE_CHECKING:
    from wekabridge_arff.dataset import Dataset


def digest(data: Dataset) -> str:
    data = compact(data)
    header = [
        (each.declaration, each.labels if each.is_open else (), [bag.digest for bag in each.bags])
        for each in data.attributes
    ]
    whole = xxh3_128(json.dumps([header, data.class_index, len(data)]).encode())
    whole.update(_canonical(data.weights))
    # The content chooses the form, so that sparse and dense storage agree.
    stored = data.values.data if data.is_sparse else data.values
    is_mostly_zero = 16 * np.count_nonzero(stored.view(np.int64)) < len(data) * len(header)
    whole.update(_hash_entries(data.values) if is_mostly_zero else _hash_cells(data.values))
    return whole.hexdigest()


def _hash_cells(values: Matrix) -> bytes:
    cells = xxh3_128()
    for rows in row_blocks(values):
        cells.update(_canonical(values[rows].toarray() if is_sparse(values) else values[rows]))
    return cells.digest()


def _hash_entries(values: Matrix) -> bytes:
    """Hash the places and values of the cells that are not +0."""
    places, numbers, width = xxh3_128(), xxh3_128(), values.shape[1]
    for rows in row_blocks(values):
        block = values[rows]
        if is_sparse(block):
            entries = block.tocoo()
            at, stored = entries.row.astype(np.int64) * width + entries.col, entries.data
        else:
            at = np.flatnonzero(block.view(np.int64))
            stored = block.ravel()[at]
        places.update((at + rows.start * width).astype("<i8").data)
        numbers.update(_canonical(stored))
    return places.digest() + numbers.digest()


def _canonical(numbers: Doubles) -> memoryview:
    """Return the bytes in row order, with one spelling of NaN."""
    copy = np.array(numbers, dtype="<f8", order="C")
    np.copyto(copy, np.nan, where=np.isnan(copy))
    return copy.data
