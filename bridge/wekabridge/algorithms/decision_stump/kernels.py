"""The search for a stump's test.

A table has three lines: for the rows that pass, those that fail, and those with no value. A line
holds each class's weight or, for a numeric class y, the sums of y·w, y·y·w and w.
"""

from typing import NamedTuple

import numpy as np

from wekabridge.algorithms.entropy import LN2, Logs, conditional_entropy, most_nats_saved
from wekabridge.algorithms.j48.tables import clear, copy_line
from wekabridge.numerics import Floats, Ints
from wekabridge.numerics.compile import lean_kernel, subroutine

PASSES, FAILS, MISSING = range(3)
SUM, SQUARES, WEIGHT = range(3)
#: In bits, and far more than rounding can take from a bound on the entropy.
_SLACK = 1e-7


class Outcomes(NamedTuple):
    targets: Floats
    weights: Floats
    is_numeric: bool
    has_negative_weights: bool


@subroutine
def _add(table: Floats, line: int, outcomes: Outcomes, row: int, sign: float) -> None:
    target, weight = outcomes.targets[row], sign * outcomes.weights[row]
    if outcomes.is_numeric:
        table[line, SUM] += target * weight
        table[line, SQUARES] += target * target * weight
        table[line, WEIGHT] += weight
    else:
        table[line, int(target)] += weight


@subroutine
def _cost(table: Floats, outcomes: Outcomes, logs: Logs) -> float:
    if not outcomes.is_numeric:
        return conditional_entropy(logs, table)
    scatter = 0.0
    for line in range(3):
        if table[line, WEIGHT] > 0:
            total = table[line, SUM]
            scatter += table[line, SQUARES] - total * total / table[line, WEIGHT]
    return scatter


@subroutine
def _keep(table: Floats, best: Floats) -> None:
    for line in range(3):
        copy_line(table[line], best[line])


@lean_kernel
def best_label(
    values: Floats,
    rows: Ints,
    outcomes: Outcomes,
    logs: Logs,
    least: float,
    by_label: Floats,
    table: Floats,
    best: Floats,
    known: Floats,
) -> tuple[float, float]:
    """Return the lowest cost below ``least`` and its label, and put its table in ``best``.

    ``by_label`` has a line for each label and one to spare. ``known`` gets their sum.
    """
    labels, chosen = len(by_label) - 1, 0.0
    clear(by_label, labels)
    for row in rows:
        _add(by_label, labels if np.isnan(values[row]) else int(values[row]), outcomes, row, 1.0)
    for cell in range(len(known)):
        known[cell] = 0.0
        for label in range(labels):
            known[cell] += by_label[label, cell]
    copy_line(by_label[labels], table[MISSING])
    for label in range(labels):
        for cell in range(len(known)):
            table[PASSES, cell] = by_label[label, cell]
            table[FAILS, cell] = known[cell] - by_label[label, cell]
        cost = _cost(table, outcomes, logs)
        if cost < least:
            least, chosen = cost, float(label)
            _keep(table, best)
    return least, chosen


@lean_kernel
def best_threshold(
    values: Floats,
    rows: Ints,
    sorted_rows: Ints,
    outcomes: Outcomes,
    logs: Logs,
    least: float,
    table: Floats,
    best: Floats,
    known: Floats,
) -> tuple[float, float]:
    """Like :func:`best_label`. If no cost is below ``least``, ``best`` has no row that passes."""
    clear(table, len(table) - 1)
    count, left, right, total, chosen = 0, 0.0, 0.0, 0.0, 0.0
    for row in rows:
        is_known = not np.isnan(values[row])
        _add(table, FAILS if is_known else MISSING, outcomes, row, 1.0)
        count, total = count + is_known, total + outcomes.weights[row]
        right += outcomes.weights[row] * is_known
    copy_line(table[FAILS], known)
    _keep(table, best)
    # An entropy is measured only where a bound, kept up since the last one, lets it be the lowest.
    is_bounded, bound = not (outcomes.is_numeric or outcomes.has_negative_weights), np.nan
    bits_per_nat = 1 / (total * LN2)
    for position in range(count - 1):
        row, above = sorted_rows[position], values[sorted_rows[position + 1]]
        _add(table, int(np.int64(PASSES)), outcomes, row, 1.0)
        _add(table, int(np.int64(FAILS)), outcomes, row, -1.0)
        if is_bounded:
            label, moved = int(outcomes.targets[row]), outcomes.weights[row]
            left, right = left + moved, right - moved
            saved = most_nats_saved(moved, table[PASSES, label], left, table[FAILS, label], right)
            bound -= saved * bits_per_nat
        if not (is_bounded and bound > least + _SLACK) and values[row] < above:
            bound = _cost(table, outcomes, logs)
            if bound < least:
                least, chosen = bound, (values[row] + above) / 2
                _keep(table, best)
    return least, chosen
