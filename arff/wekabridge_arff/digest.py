"""A hash of what a data set says, however it is stored."""

import hashlib
import json

import numpy as np

from wekabridge_arff.dataset import Dataset
from wekabridge_arff.matrix import is_sparse, row_blocks
from wekabridge_arff.recode import compact


def digest(data: Dataset) -> str:
    data = compact(data)
    header = [
        (each.declaration, each.labels if each.is_open else (), [bag.digest for bag in each.bags])
        for each in data.attributes
    ]
    whole = hashlib.sha256(json.dumps([header, data.class_index, len(data)]).encode())
    whole.update(data.weights.astype("<f8").tobytes())
    # Only the cells that are not +0 are hashed, so that sparse and dense data agree.
    places, numbers = hashlib.sha256(), hashlib.sha256()
    width = len(data.attributes)
    for rows in row_blocks(data.values):
        block = data.values[rows]
        if is_sparse(block):
            entries = block.tocoo()
            at, stored = entries.row.astype(np.int64) * width + entries.col, entries.data
        else:
            at = np.flatnonzero((block != 0) | np.signbit(block))
            stored = block.ravel()[at]
        places.update((at + rows.start * width).astype("<i8").tobytes())
        numbers.update(np.where(np.isnan(stored), np.nan, stored).astype("<f8").tobytes())
    whole.update(places.digest() + numbers.digest())
    return whole.hexdigest()
