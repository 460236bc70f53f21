"""Distances from a few rows to all the training rows, with a training row in each lane.

The scaled training values lie in blocks, ``blocks[row // BLOCK, attribute, row % BLOCK]``, so that
one vector holds an attribute of a block's rows.

Every kind of attribute has one rule: the difference is cut off at a *cap*, which it also takes
when it is NaN. A nominal attribute's cap is 1 and a date's is 0. A numeric one's is the way to the
far end of its range, which is what WEKA gives a missing value and no known one exceeds.
"""

from typing import NamedTuple

import numpy as np

from wekabridge.numerics import Floats, Ints
from wekabridge.numerics.compile import inlined, kernel
from wekabridge.numerics.lanes import splat, view, where, width_of

BLOCK = 32
BLOCK_WIDTH = width_of(BLOCK)
#: Rows that meet a block while it is in the processor's nearest cache.
BATCH = 8
NUMERIC, NOMINAL, DATE = range(3)


class Space(NamedTuple):
    """The training rows in one call, whose ranges and blocks change as rows are predicted."""

    rows: Floats
    kinds: Ints
    lows: Floats
    highs: Floats
    blocks: Floats
    normalize: bool
    is_euclidean: bool


@kernel
def gather(values: Floats, rows: Ints, columns: Ints) -> Floats:
    cells = np.empty((len(rows), len(columns)))
    for row in range(len(rows)):
        for column in range(len(columns)):
            cells[row, column] = values[np.uint64(rows[row]), np.uint64(columns[column])]
    return cells


@kernel
def find_ranges(rows: Floats, lows: Floats, highs: Floats) -> None:
    for row in range(len(rows)):
        for column in range(len(lows)):
            value = rows[row, column]
            lows[column] = value if value < lows[column] else lows[column]
            highs[column] = value if value > highs[column] else highs[column]


@inlined
def _scaled(value: float, low: float, high: float) -> float:
    return (value - low) / (high - low) if high != low else value - value


@kernel
def fill_blocks(space: Space, first: int, stop: int) -> None:
    """Scale the training values of some attributes by their present ranges."""
    rows, blocks, vectors = space.rows, space.blocks, view(space.blocks, BLOCK_WIDTH)
    for block in range(len(blocks)):
        for column in range(first, stop):
            for lane in range(min(BLOCK, len(rows) - block * BLOCK)):
                blocks[block, column, lane] = rows[block * BLOCK + lane, column]
        for column in range(first, stop):
            if space.normalize and space.kinds[column] == NUMERIC:
                place = block * rows.shape[1] + column
                vectors[place] = _scaled(vectors[place], space.lows[column], space.highs[column])


@inlined
def widens(space: Space, queries: Floats, query: int, column: int) -> bool:
    value = queries[query, column]
    is_outside = value < space.lows[column] or value > space.highs[column]
    return bool(is_outside and space.kinds[column] == NUMERIC)


@inlined
def _ends(space: Space, column: int) -> tuple[float, float]:
    return (0.0, 1.0) if space.normalize else (space.lows[column], space.highs[column])


@inlined
def prepare(space: Space, queries: Floats, query: int, batch: Floats, place: int) -> None:
    """Put each of a row's scaled values, and its cap, in ``batch[place, attribute]``."""
    for column in range(len(space.kinds)):
        value = queries[query, column]
        if space.kinds[column] == NUMERIC:
            low, high = _ends(space, column)
            if space.normalize:
                value = _scaled(value, space.lows[column], space.highs[column])
            cap = abs(high - low) if np.isnan(value) else max(value - low, high - value)
        else:
            value = -1.0 if np.isnan(value) else value
            cap = 1.0 if space.kinds[column] == NOMINAL else 0.0
        batch[place, column, 0] = value
        batch[place, column, 1] = cap * cap if space.is_euclidean else cap


@inlined
def _measure(space: Space, batch: Floats, count: int, distances: Floats, squares: bool) -> None:
    block_count, width = len(space.blocks), len(space.kinds)
    totals = view(distances, BLOCK_WIDTH)
    for block in range(block_count):
        known = view(space.blocks, BLOCK_WIDTH) + block * width
        for place in range(count):
            total = splat(0.0, BLOCK_WIDTH)
            for column in range(width):
                value, cap = batch[place, column, 0], batch[place, column, 1]
                if np.isnan(value):
                    low, high = _ends(space, column)
                    above, below = known[column] - low, high - known[column]
                    difference = where(below > above, below, above)
                else:
                    difference = value - known[column]
                term = difference * difference if squares else abs(difference)
                total += where(term < cap, term, cap)
            totals[place * block_count + block] = total


@inlined
def measure(space: Space, batch: Floats, count: int, distances: Floats) -> None:
    """Fill a row of ``distances`` for each of the batch's first rows. No root is taken."""
    # Two copies of the loops keep this choice out of the innermost one.
    if space.is_euclidean:
        _measure(space, batch, count, distances, True)
    else:
        _measure(space, batch, count, distances, False)
