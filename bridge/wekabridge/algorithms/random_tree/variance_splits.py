"""How far an attribute reduces the scatter of a numeric class.

A group's *scatter* is the weighted sum of its squared distances from its mean.
"""

import numpy as np

from wekabridge.algorithms.random_tree.entropy_splits import LARGEST, set_fractions
from wekabridge.algorithms.random_tree.workspace import MEAN, WEIGHT, Indices, Work
from wekabridge.numerics import Ints
from wekabridge.numerics.compile import inlined
from wekabridge.numerics.sort import ROW_BITS

ABOVE_ZERO = 5e-324
#: The columns of a table, until its last step.
_WEIGHT, _SUM, _SQUARES = range(3)


@inlined
def scatter(total: float, squares: float, weight: float) -> float:
    return squares - total * total / weight


@inlined
def _scatter_if_any(total: float, squares: float, weight: float) -> float:
    return scatter(total, squares, weight) if weight > 0 else 0.0


@inlined
def moments(work: Work, order: Ints | Indices) -> tuple[float, float, float]:
    """Return the node's weighted sum, sum of squares and weight. ``order`` may be keys."""
    total = squares = weight = 0.0
    for index in range(len(order)):
        target, own = work.targets[np.uint32(order[index])], work.weights[np.uint32(order[index])]
        total, squares, weight = total + target * own, squares + target * target * own, weight + own
    return total, squares, weight


@inlined
def scatter_gain(work: Work, label_count: int, keys: Ints, known: int) -> tuple[float, int]:
    """Like ``ordered_gain``. It leaves each branch's mean and weight in the table."""
    table, targets, weights = work.table, work.targets, work.weights
    branches, place = label_count if label_count else 2, -1
    total = squares = weight = 0.0
    for branch in range(branches):
        table[branch, _SUM] = table[branch, _SQUARES] = table[branch, _WEIGHT] = 0.0
    if label_count:
        for index in range(len(keys)):
            label, row = np.uint32(keys[index] >> ROW_BITS), np.uint32(keys[index])
            if label < branches:
                table[label, _SUM] += targets[row] * weights[row]
                table[label, _SQUARES] += targets[row] * targets[row] * weights[row]
                table[label, _WEIGHT] += weights[row]
        for branch in range(branches):
            total += table[branch, _SUM]
            squares += table[branch, _SQUARES]
            weight += table[branch, _WEIGHT]
    else:
        for index in range(known):
            target, own = targets[np.uint32(keys[index])], weights[np.uint32(keys[index])]
            total, squares = total + target * own, squares + target * target * own
            weight += own
        left = best_left = (0.0, 0.0, 0.0)
        right = best_right = (total, squares, weight)
        lowest = LARGEST
        for index in range(known - 1):
            target, own = targets[np.uint32(keys[index])], weights[np.uint32(keys[index])]
            moved = target * own
            left = (left[0] + moved, left[1] + target * moved, left[2] + own)
            right = (right[0] - moved, right[1] - target * moved, right[2] - own)
            after = _scatter_if_any(*left) + _scatter_if_any(*right)
            if (after < lowest) & ((keys[index] ^ keys[index + 1]) >> ROW_BITS != 0):
                lowest, place, best_left, best_right = after, index, left, right
        table[0, _SUM], table[0, _SQUARES], table[0, _WEIGHT] = best_left
        table[1, _SUM], table[1, _SQUARES], table[1, _WEIGHT] = best_right
    set_fractions(table, branches, int(np.int64(1)), ABOVE_ZERO, work.fractions)
    # A nominal attribute's rows are not sorted, so WEKA counts some known ones a second time.
    for index in range(known, len(keys)):
        target, own = targets[np.uint32(keys[index])], weights[np.uint32(keys[index])]
        for branch in range(branches):
            fraction = work.fractions[branch]
            table[branch, _SUM] += fraction * target * own
            table[branch, _SQUARES] += fraction * target * target * own
            table[branch, _WEIGHT] += fraction * own
        total, squares, weight = total + target * own, squares + target * target * own, weight + own
    after = 0.0
    for branch in range(branches):
        own_total, own = table[branch, _SUM], table[branch, _WEIGHT]
        after += _scatter_if_any(own_total, table[branch, _SQUARES], own)
        table[branch, MEAN] = own_total / own if own > 0 else total / weight
        table[branch, WEIGHT] = own
    return scatter(total, squares, weight) - after, place
