"""Entropies of weighted counts, with WEKA's order of sums."""

from typing import NamedTuple

import numpy as np

from wekabridge.numerics import Floats
from wekabridge.numerics.compile import inlined, kernel, subroutine
from wekabridge.numerics.java_math import MathCode, log

LN2 = 0.6931471805599453
#: WEKA takes anything smaller for zero.
NEGLIGIBLE = 1e-6

_MOST_TABULATED = 2**20


class Logs(NamedTuple):
    """A math, and its x ln x of the first whole numbers."""

    math: MathCode
    table: Floats


def logs_for(math: MathCode, weights: Floats) -> Logs:
    """Tabulate as far as counts of these weights are likely to go."""
    reach = np.fmin(np.abs(weights).sum(), min(4 * len(weights), _MOST_TABULATED))
    return logs_up_to(math, int(reach))


def logs_up_to(math: MathCode, most: int) -> Logs:
    return Logs(math, _tabulate(math, np.zeros(most + 1)))


@kernel
def logarithm(math: MathCode, x: float) -> float:
    """One compiled copy for all callers, since the table spares most of the calls."""
    return log(math, x)


@kernel
def _tabulate(math: MathCode, table: Floats) -> Floats:
    for count in range(1, len(table)):
        table[count] = count * logarithm(math, float(count))
    return table


@inlined
def x_log_x(logs: Logs, x: float) -> float:
    if 0 <= x < len(logs.table) and (isinstance(x, int) or int(x) == x):
        return float(logs.table[np.uint64(int(x))])
    return 0.0 if x <= 0 else x * logarithm(logs.math, x)


@inlined
def entropy(logs: Logs, counts: Floats) -> float:
    """Return the entropy in bits."""
    terms = total = 0.0
    for count in counts:
        terms -= x_log_x(logs, count)
        total += count
    return 0.0 if abs(total) < NEGLIGIBLE else (terms + x_log_x(logs, total)) / (total * LN2)


@inlined
def conditional_entropy(logs: Logs, counts: Floats) -> float:
    """Return the entropy of a table's columns that is left once the row is known."""
    terms = total = 0.0
    for row in range(counts.shape[0]):
        row_total = 0.0
        for column in range(counts.shape[1]):
            terms += x_log_x(logs, counts[row, column])
            row_total += counts[row, column]
        terms -= x_log_x(logs, row_total)
        total += row_total
    return 0.0 if abs(total) < NEGLIGIBLE else -terms / (total * LN2)


@subroutine
def most_nats_saved(
    weight: float, left_cell: float, left: float, right_cell: float, right: float
) -> float:
    """Bound what a split saves by moving a row to the left, given the weights after the move.

    The saving is convex along the move, so its final slope bounds it. That slope is the logarithm
    of the ratio below, and ln(x) is at most x - 1. NaN means that there is no bound.
    """
    ratio = (left_cell * max(right, right_cell)) / (left * right_cell)
    return weight * (ratio - 1) if right_cell > 0 else np.nan
