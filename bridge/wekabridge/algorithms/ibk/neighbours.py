"""The nearest rows, in the order that WEKA's heap leaves them. That is the order of their votes."""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from wekabridge.algorithms.ibk.distances import BLOCK, BLOCK_WIDTH
from wekabridge.numerics import Floats, Ints
from wekabridge.numerics.compile import inlined
from wekabridge.numerics.lanes import lane_bits, view


@inlined
def _push(heap: Ints, size: int, row: int, distances: Floats) -> None:
    place = size
    while place > 0 and distances[row] > distances[heap[(place - 1) >> 1]]:
        heap[place] = heap[(place - 1) >> 1]
        place = (place - 1) >> 1
    heap[place] = row


@inlined
def _pop(heap: Ints, size: int, distances: Floats) -> int:
    farthest, moved, place = heap[0], heap[size - 1], 0
    while 2 * place + 1 < size - 1:
        child = 2 * place + 1
        if child + 1 < size - 1:
            child += not distances[heap[child]] > distances[heap[child + 1]]
        if not distances[moved] < distances[heap[child]]:
            break
        heap[place], place = heap[child], child
    heap[place] = moved
    return int(farthest)


@inlined
def nearest(distances: Floats, count: int, wanted: int, left_out: int, found: Ints) -> int:
    """List the ``wanted`` nearest of ``count`` rows, and all that tie with the last of them.

    ``found`` starts with a heap that has the farthest on top, and the ties follow it. Return how
    many there are.
    """
    size = start = 0
    while start < count and size < wanted:
        if start != left_out:
            _push(found, size, start, distances)
            size += 1
        start += 1
    if size == 0:
        return 0
    end, limit, blocks = size, distances[found[0]], view(distances, BLOCK_WIDTH)
    for block in range(start // BLOCK, (count + BLOCK - 1) // BLOCK):
        candidates = lane_bits(blocks[block] > limit) ^ (2**BLOCK - 1)
        while candidates:
            row = block * BLOCK + trailing_zeros(candidates)
            candidates &= candidates - 1
            if row < start or row >= count or row == left_out:
                continue
            if distances[np.uint64(row)] < limit:
                displaced = _pop(found, size, distances)
                _push(found, size - 1, row, distances)
                if distances[found[0]] < limit:
                    end, limit = size, distances[found[0]]
                    candidates &= ~lane_bits(blocks[block] > limit)
                    continue
                row = displaced
            found[np.uint64(end)] = row
            end += 1
    for left in range(size, 0, -1):
        found[left - 1] = _pop(found, left, distances)
    return end
