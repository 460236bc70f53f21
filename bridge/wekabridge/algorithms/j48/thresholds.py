"""The best threshold on a numeric attribute, among rows that are sorted by it."""

import numpy as np

from wekabridge.algorithms.entropy import LN2, NEGLIGIBLE, Logs, logarithm, most_nats_saved
from wekabridge.algorithms.j48.state import Data, Record, Rows, Rules
from wekabridge.algorithms.j48.tables import (
    add_rows,
    at_least,
    bits_after,
    bits_before,
    clear,
    copy_line,
    gain_of,
    gain_ratio,
)
from wekabridge.numerics import Floats
from wekabridge.numerics.compile import subroutine

#: No threshold is put between values that are closer than this.
LEAST_GAP = 1e-5


@subroutine
def least_side(min_leaf: float, weight: float, class_count: int) -> float:
    least = 0.1 * weight / class_count
    if at_least(min_leaf, least):
        return min_leaf
    return 25.0 if least - 25 > NEGLIGIBLE else least


@subroutine
def charge_for(rules: Rules, logs: Logs, candidates: int, node_weight: float) -> float:
    if not rules.mdl_correction:
        return 0.0
    return logarithm(logs.math, float(candidates)) / LN2 / node_weight


@subroutine
def midpoint(below: float, above: float) -> float:
    middle = (above + below) / 2
    return below if middle == above else middle


@subroutine
def offer_by_weights(
    offer: Record, table: Floats, data: Data, rows: Rows, weight: float, rules: Rules, logs: Logs
) -> None:
    """Move the rows from right to left as WEKA does, but skip the gains that cannot be the best."""
    values, class_count, known = data.values[offer.column], table.shape[1] - 1, 0
    while known < len(rows) and not np.isnan(values[rows[known]]):
        known += 1
    clear(table, 2)
    add_rows(table[0], data, rows[:known])
    copy_line(table[0], table[2])
    total = table[0, -1]
    least = least_side(rules.min_leaf, total, class_count)
    if known < 2 or 2 * least - known > NEGLIGIBLE:
        return
    before, nats_per_gain = bits_before(logs, table), LN2 * weight
    # The slack covers rounding, and the cells that are too light to count in an entropy.
    slack = np.inf if rules.has_negative_weights else 1e-4 * (class_count + 1) + 1e-7 * weight
    left, right, most_saved, best, below, candidates = 0.0, total, 0.0, 0.0, 0, 0
    previous = values[rows[0]]
    for position, row in enumerate(rows[:known]):
        if previous + LEAST_GAP < values[row] and at_least(min(left, right), least):
            candidates += 1
            if not most_saved + slack < (best + NEGLIGIBLE) * nats_per_gain:
                table[1, -1], table[2, -1] = left, right
                saved_bits = before - bits_after(logs, table, 2)
                gain, most_saved = gain_of(saved_bits, total, weight), saved_bits * LN2
                if gain - best > NEGLIGIBLE:
                    best, below = gain, position
        label, moved, previous = data.classes[row], data.weights[row], values[row]
        left, right = left + moved, right - moved
        table[1, label] += moved
        table[2, label] -= moved
        most_saved += most_nats_saved(moved, table[1, label], left, table[2, label], right)
    if below == 0:
        return
    offer.gain = best - charge_for(rules, logs, candidates, weight)
    if at_least(0.0, offer.gain):
        return
    clear(table, 2)
    add_rows(table[0], data, rows[:known])
    add_rows(table[1], data, rows[:below])
    add_rows(table[2], data, rows[below:known])
    table[0, -1] = table[1, -1] + table[2, -1]
    offer.branches, offer.cut = 2, midpoint(values[rows[below - 1]], values[rows[below]])
    offer.ratio = gain_ratio(logs, table, 2, weight, offer.gain)
