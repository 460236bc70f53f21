"""Whether a cut saves more bits than it takes to describe.

``whole`` is the weight of each class, ``sides`` the same below and above the cut, and ``choice``
the bits that say which of the possible cuts it is.
"""

import numpy as np

from wekabridge.algorithms.entropy import LN2, Logs, conditional_entropy, entropy, logarithm
from wekabridge.numerics import Floats
from wekabridge.numerics.compile import inlined, kernel
from wekabridge.numerics.java_math import MathCode
from wekabridge.numerics.lanes import horner

# The coefficients of Cephes's lgam, highest power first.
_STIRLING = (
    8.116141674705085e-4,
    -5.950619042843014e-4,
    7.936503404577169e-4,
    -0.002777777777300997,
    0.08333333333333319,
)
_SHORT_STIRLING = (7.936507936507937e-4, -0.002777777777777778, 0.08333333333333333)
_NUMERATOR = (
    -1378.2515256912086,
    -38801.631513463784,
    -331612.9927388712,
    -1162370.974927623,
    -1721737.0082083966,
    -853555.6642457654,
)
_DENOMINATOR = (
    1.0,
    -351.81570143652345,
    -17064.210665188115,
    -220528.59055385445,
    -1139334.4436798252,
    -2532523.0717758294,
    -2018891.4143353277,
)
_LOG_ROOT_TWO_PI = 0.9189385332046728


@inlined
def _classes_present(counts: Floats) -> int:
    present = 0
    for count in counts:
        present += count > 0
    return present


@inlined
def fayyad_irani_saving(
    logs: Logs, whole: Floats, sides: Floats, total: float, choice: float
) -> float:
    """Return the bits saved for each row."""
    before, present = entropy(logs, whole), _classes_present(whole)
    spread = present * before
    for side in (1, 0):
        spread -= _classes_present(sides[side]) * entropy(logs, sides[side])
    cost = choice + (logarithm(logs.math, 3.0**present - 2) / LN2 - spread)
    return (before - conditional_entropy(logs, sides)) - cost / total


@inlined
def kononenko_saving(
    math: MathCode, whole: Floats, sides: Floats, total: float, choice: float
) -> float:
    """Return the bits saved in all, or NaN where WEKA's binomials refuse the counts."""
    present, shares, orders = _classes_present(whole), 0.0, 0.0
    for side in range(2):
        side_total = 0.0
        for count in sides[side]:
            side_total += count
        shares += _bits_of_shares(math, side_total, present)
        orders += _bits_of_order(math, side_total, sides[side])
    before = _bits_of_order(math, total, whole) + _bits_of_shares(math, total, present)
    return before - (choice + shares + orders)


@inlined
def _bits_of_shares(math: MathCode, total: float, classes: int) -> float:
    """The ways to share a total among classes: a binomial coefficient."""
    places, dividers = total + classes - 1, classes - 1.0
    ways = _log_factorial(math, places) - _log_factorial(math, dividers)
    return np.nan if dividers > places else (ways - _log_factorial(math, places - dividers)) / LN2


@inlined
def _bits_of_order(math: MathCode, total: float, counts: Floats) -> float:
    """The ways to order rows with these counts: a multinomial coefficient."""
    repeats = 0.0
    for count in counts:
        repeats += np.nan if count > total else _log_factorial(math, float(count))
    return (_log_factorial(math, total) - repeats) / LN2


@kernel
def _log_factorial(math: MathCode, count: float) -> float:
    x = count + 1
    if x >= 13:
        rough, inverse = (x - 0.5) * logarithm(math, x) - x + _LOG_ROOT_TWO_PI, 1 / (x * x)
        if x > 1e8:
            return rough
        series: float = (
            horner(inverse, _SHORT_STIRLING) if x >= 1000 else horner(inverse, _STIRLING)
        )
        return rough + series / x
    if not x >= -34:
        return np.nan
    factor = 1.0
    while x >= 3:
        x -= 1
        factor *= x
    while x < 2:
        factor /= x
        x += 1
    x -= 2
    rest: float = x * horner(x, _NUMERATOR) / horner(x, _DENOMINATOR)
    return logarithm(math, abs(factor)) + rest
