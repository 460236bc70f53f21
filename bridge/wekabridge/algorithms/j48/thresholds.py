"""The best threshold on a numeric attribute, among rows that are sorted by it."""

import numpy as np

from wekabridge.algorithms.j48.state import Counting, Data, Indices, Logs, Record, Rows, Rules
from wekabridge.algorithms.j48.tables import (
    LN2,
    NEGLIGIBLE,
    add_rows,
    at_least,
    bits_after,
    bits_before,
    clear,
    copy_line,
    gain_of,
    gain_ratio,
    most_nats_saved,
    table_gain,
)
from wekabridge.numerics import Floats
from wekabridge.numerics.compile import subroutine
from wekabridge.numerics.java_math import log

#: One nat, in the fixed point of ``Counting.logs``.
NAT = 2.0**30
#: No threshold is put between values that are closer than this.
_LEAST_GAP = 1e-5


@subroutine
def _least_side(min_leaf: float, weight: float, class_count: int) -> float:
    least = 0.1 * weight / class_count
    if at_least(min_leaf, least):
        return min_leaf
    return 25.0 if least - 25 > NEGLIGIBLE else least


@subroutine
def _charge(rules: Rules, logs: Logs, candidates: int, node_weight: float) -> float:
    return log(logs.math, float(candidates)) / LN2 / node_weight if rules.mdl_correction else 0.0


@subroutine
def _midpoint(below: float, above: float) -> float:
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
    least = _least_side(rules.min_leaf, total, class_count)
    if known < 2 or 2 * least - known > NEGLIGIBLE:
        return
    before, nats_per_gain = bits_before(logs, table), LN2 * weight
    # The slack covers rounding, and the cells that are too light to count in an entropy.
    slack = np.inf if rules.has_negative_weights else 1e-4 * (class_count + 1) + 1e-7 * weight
    left, right, most_saved, best, below, candidates = 0.0, total, 0.0, 0.0, 0, 0
    previous = values[rows[0]]
    for position, row in enumerate(rows[:known]):
        if previous + _LEAST_GAP < values[row] and at_least(min(left, right), least):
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
    offer.gain = best - _charge(rules, logs, candidates, weight)
    if at_least(0.0, offer.gain):
        return
    clear(table, 2)
    add_rows(table[0], data, rows[:known])
    add_rows(table[1], data, rows[:below])
    add_rows(table[2], data, rows[below:known])
    table[0, -1] = table[1, -1] + table[2, -1]
    offer.branches, offer.cut = 2, _midpoint(values[rows[below - 1]], values[rows[below]])
    offer.ratio = gain_ratio(logs, table, 2, weight, offer.gain)


@subroutine
def _count_sides(
    cells: Indices, totals: Floats, classes: Indices, weights: Indices, rows: Indices, below: int
) -> None:
    """Set ``cells`` to each class's weight in the first rows, and then in the rest.

    Only the shorter side is counted.
    """
    class_count = len(totals) - 1
    counted, derived, shorter = cells, cells[class_count:], rows[:below]
    if 2 * below > len(rows):
        counted, derived, shorter = derived, counted, rows[below:]
    for label in range(class_count):
        counted[label] = 0
    for row in shorter:
        counted[classes[row]] += weights[row]
    for label in range(class_count):
        derived[label] = int(totals[label]) - counted[label]


@subroutine
def offer_by_counts(
    offer: Record,
    table: Floats,
    totals: Floats,
    data: Data,
    rows: Indices,
    counting: Counting,
    rules: Rules,
    logs: Logs,
) -> bool:
    """Find WEKA's threshold in a whole fit from a running score, and measure only that one exactly.

    Returns False if a comparison was too close for the score to decide.
    """
    values, classes, weights = data.values[offer.column], data.classes, counting.weights
    class_count, weight, terms = len(totals) - 1, totals[-1], counting.logs
    least = _least_side(rules.min_leaf, weight, class_count)
    previous = values[rows[0]]
    if previous == values[rows[-1]] or 2 * least - len(rows) > NEGLIGIBLE:
        return True
    # Many attributes are mostly at their lowest value, so the scan starts after those rows.
    start, stop = 1, len(rows) - 1 if values[rows[1]] == previous else 1
    while start < stop:
        middle = (start + stop) // 2
        start, stop = (middle + 1, stop) if values[rows[middle]] == previous else (start, middle)
    lefts, rights = counting.cells, counting.cells[class_count:]
    _count_sides(lefts, totals, classes, weights, rows, start)

    # A score is minus the entropy within the two sides, times their weight.
    unsplit, cells, left = -terms[int(weight)], 0, np.uint64(0)
    for label in range(class_count):
        unsplit += terms[int(totals[label])]
        cells += terms[lefts[label]] + terms[rights[label]]
        left += lefts[label]
    right = np.uint64(weight) - left
    lightest = np.uint64(int(least) + (not at_least(float(int(least)), least)))
    doubt = (4 * class_count + 8) * (1 + (terms[int(weight)] >> 49))
    margin = int(NEGLIGIBLE * weight * LN2 * NAT) - doubt
    bar, closest, below, candidates = unsplit + margin, 2**62, 0, 0
    for position, row in enumerate(rows[start:]):
        is_candidate = (previous + _LEAST_GAP < values[row]) & (min(left, right) >= lightest)
        candidates += is_candidate
        score = cells - terms[left] - terms[right]
        if is_candidate & (score > bar):
            bar, closest, below = score + margin, min(closest, score - bar), start + position
        label, moved, previous = classes[row], weights[row], values[row]
        on_left, on_right = lefts[label], rights[label]
        cells += terms[on_left + moved] - terms[on_left] + terms[on_right - moved] - terms[on_right]
        lefts[label], rights[label] = on_left + moved, on_right - moved
        left, right = left + moved, right - moved
    if closest <= 2 * doubt:
        return False
    if below == 0:
        return True
    charge = _charge(rules, logs, candidates, weight)
    if bar - margin - unsplit + doubt < charge * weight * LN2 * NAT:
        return True

    _count_sides(lefts, totals, classes, weights, rows, below)
    copy_line(totals, table[0])
    table[1, -1] = 0.0
    for label in range(class_count):
        table[1, label], table[2, label] = lefts[label], rights[label]
        table[1, -1] += lefts[label]
    table[2, -1] = weight - table[1, -1]
    offer.gain = table_gain(logs, table, 2, weight) - charge
    if not at_least(0.0, offer.gain):
        offer.branches, offer.cut = 2, _midpoint(values[rows[below - 1]], values[rows[below]])
        offer.ratio = gain_ratio(logs, table, 2, weight, offer.gain)
    return True
