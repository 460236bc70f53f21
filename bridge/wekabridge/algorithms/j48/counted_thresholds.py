"""WEKA's best threshold in a whole fit, found by a running score in fixed point.

A split's score is minus the entropy within its two sides, times their weight. It is a term for each
class, less a term for the sides, and each depends only on how much of that weight is on the left.
So a node tabulates them once for all its attributes, in ``Counting.terms``::

    sides: 0 ... node's weight | class 0: 0 ... its weight | class 1: 0 ... its weight | ...
"""

import numpy as np

from wekabridge.algorithms.entropy import LN2, NEGLIGIBLE, Logs
from wekabridge.algorithms.j48.state import Counting, Data, Indices, Record, Rules
from wekabridge.algorithms.j48.tables import at_least, copy_line, gain_ratio, table_gain
from wekabridge.algorithms.j48.thresholds import LEAST_GAP, charge_for, least_side, midpoint
from wekabridge.numerics import Floats, Ints
from wekabridge.numerics.compile import subroutine

#: One nat, in fixed point.
NAT = 2.0**30
#: Up to this weight, every score is far above ``-_BARRED``.
MOST_WEIGHT = 2**25
#: What a split loses if it is not allowed.
_BARRED = 2**61


@subroutine
def _tabulate_pairs(terms: Ints, logs: Ints, weight: int) -> None:
    for left in range(np.uint64(weight + 1)):
        terms[left] = logs[left] + logs[np.uint64(weight) - left]


@subroutine
def tabulate_terms(counting: Counting, totals: Floats, rules: Rules) -> None:
    terms, weight = counting.terms, int(totals[-1])
    _tabulate_pairs(terms, counting.logs, weight)
    least, light = least_side(rules.min_leaf, totals[-1], len(totals) - 1), 0
    while light <= weight and not at_least(float(light), least):
        terms[light] = terms[weight - light] = _BARRED
        light += 1
    start = weight + 1
    for total in totals[:-1]:
        _tabulate_pairs(terms[start:], counting.logs, int(total))
        start += int(total) + 1


@subroutine
def _count_left(
    counting: Counting, totals: Floats, classes: Indices, rows: Indices, below: int
) -> None:
    """Set the ``cells`` to each class's weight in the first rows, by counting the shorter side."""
    cells, counts_right = counting.cells, 2 * below > len(rows)
    for label in range(len(totals) - 1):
        cells[label] = 0
    for row in rows[below:] if counts_right else rows[:below]:
        cells[classes[row]] += counting.weights[row]
    if counts_right:
        for label in range(len(totals) - 1):
            cells[label] = int(totals[label]) - cells[label]


@subroutine
def _end_of_lowest(values: Floats, rows: Indices) -> int:
    """Return how many rows have the lowest value. In many attributes that is most of them."""
    lowest = values[rows[0]]
    start, stop = 1, len(rows) - 1 if values[rows[1]] == lowest else 1
    while start < stop:
        middle = (start + stop) // 2
        start, stop = (middle + 1, stop) if values[rows[middle]] == lowest else (start, middle)
    return start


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
    """Measure only the best threshold exactly. Return False if the score leaves it in doubt."""
    values, classes, weights = data.values[offer.column], data.classes, counting.weights
    class_count, weight, terms, places = len(totals) - 1, totals[-1], counting.terms, counting.cells
    previous, least = values[rows[0]], least_side(rules.min_leaf, weight, class_count)
    if previous == values[rows[-1]] or 2 * least - len(rows) > NEGLIGIBLE:
        return True
    start = _end_of_lowest(values, rows)
    _count_left(counting, totals, classes, rows, start)
    whole = counting.logs[int(weight)]
    unsplit, of_classes, left, first_term = -whole, 0, np.uint64(0), int(weight) + 1
    for label in range(class_count):
        left += places[label]
        places[label] += first_term
        unsplit, of_classes = unsplit + terms[first_term], of_classes + terms[places[label]]
        first_term += int(totals[label]) + 1

    # The score and WEKA's own sum are each rounded once for every term.
    doubt = (4 * class_count + 8) * (1 + (whole >> 49))
    margin = int(NEGLIGIBLE * weight * LN2 * NAT) - doubt
    bar, closest, below, candidates = unsplit + margin, _BARRED, 0, 0
    for position in range(np.uint64(start), np.uint64(len(rows))):
        row = rows[position]
        score = of_classes - terms[left] - _BARRED * (previous + LEAST_GAP >= values[row])
        candidates += score > -_BARRED // 2
        if score > bar:
            bar, closest, below = score + margin, min(closest, score - bar), int(np.int64(position))
        label, moved, previous = classes[row], weights[row], values[row]
        place = places[label]
        of_classes += terms[place + moved] - terms[place]
        places[label], left = place + moved, left + moved
    if closest <= 2 * doubt:
        return False
    if below == 0:
        return True
    charge = charge_for(rules, logs, candidates, weight)
    if bar - margin - unsplit + doubt < charge * weight * LN2 * NAT:
        return True

    _count_left(counting, totals, classes, rows, below)
    copy_line(totals, table[0])
    table[1, -1] = 0.0
    for label in range(class_count):
        table[1, label], table[2, label] = places[label], totals[label] - places[label]
        table[1, -1] += places[label]
    table[2, -1] = weight - table[1, -1]
    offer.gain = table_gain(logs, table, 2, weight) - charge
    if not at_least(0.0, offer.gain):
        offer.branches, offer.cut = 2, midpoint(values[rows[below - 1]], values[rows[below]])
        offer.ratio = gain_ratio(logs, table, 2, weight, offer.gain)
    return True
