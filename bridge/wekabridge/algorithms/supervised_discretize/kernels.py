"""Fayyad and Irani's supervised discretisation, as NaiveBayes -D does it."""

import numpy as np

from wekabridge.numerics import Floats, Ints
from wekabridge.numerics.compile import inlined, kernel
from wekabridge.numerics.java_math import MathCode, log

_LN2 = 0.6931471805599453
_NEGLIGIBLE = 1e-6


@inlined
def _x_log_x(math: MathCode, x: float) -> float:
    return x * log(math, x) if x > 0 else 0.0


@inlined
def _entropy(math: MathCode, counts: Floats) -> float:
    entropy = total = 0.0
    for count in counts:
        entropy -= _x_log_x(math, count)
        total += count
    return 0.0 if abs(total) < _NEGLIGIBLE else (entropy + _x_log_x(math, total)) / (total * _LN2)


@inlined
def _conditional_entropy(math: MathCode, sides: Floats) -> float:
    entropy = total = 0.0
    for side in range(2):
        side_total = 0.0
        for label in range(sides.shape[1]):
            entropy += _x_log_x(math, sides[side, label])
            side_total += sides[side, label]
        entropy -= _x_log_x(math, side_total)
        total += side_total
    return 0.0 if abs(total) < _NEGLIGIBLE else -entropy / (total * _LN2)


@inlined
def _classes_present(counts: Floats) -> int:
    present = 0
    for count in counts:
        present += count > 0
    return present


@inlined
def _description_cost(math: MathCode, whole: Floats, sides: Floats, candidates: int) -> float:
    """Return the bits that a cut must save to be worth describing."""
    spread = _classes_present(whole) * _entropy(math, whole)
    spread -= _classes_present(sides[1]) * _entropy(math, sides[1])
    spread -= _classes_present(sides[0]) * _entropy(math, sides[0])
    return log(math, float(candidates)) / _LN2 + (
        log(math, 3.0 ** _classes_present(whole) - 2) / _LN2 - spread
    )


@kernel
def accepted_cut(
    math: MathCode, values: Floats, classes: Ints, weights: Floats, class_count: int
) -> int:
    """Return how many of these sorted rows go below their best cut, or 0 if it is refused."""
    sides, total = np.zeros((2, class_count)), 0.0
    for row in range(len(values)):
        sides[1, classes[row]] += weights[row]
        total += weights[row]
    whole, best_sides = sides[1].copy(), sides.copy()
    best_entropy, below = _entropy(math, whole), 0
    for row in range(len(values) - 1):
        sides[0, classes[row]] += weights[row]
        sides[1, classes[row]] -= weights[row]
        if values[row] < values[row + 1]:
            entropy = _conditional_entropy(math, sides)
            if entropy < best_entropy:
                best_entropy, best_sides, below = entropy, sides.copy(), row + 1
    if below == 0:
        return 0
    cost = _description_cost(math, whole, best_sides, len(values) - 1)
    return below if _entropy(math, whole) - best_entropy > cost / total else 0
