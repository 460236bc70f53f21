"""Choosing a node's test."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from wekabridge.algorithms.entropy import NEGLIGIBLE, Logs
from wekabridge.algorithms.j48.state import Counting, Data, Record, Rows, Rules, Sorting
from wekabridge.algorithms.j48.tables import at_least, clear, copy_line, gain_ratio, table_gain
from wekabridge.numerics import Floats, Ints
from wekabridge.numerics.compile import subroutine

_LOWEST = -1.7976931348623157e308


@subroutine
def weigh_labels(offers: NDArray[Any], tables: Floats, data: Data, rows: Rows) -> None:
    """Fill the tables of the nominal attributes that ``offers`` begins with.

    Each sum waits for the last, so the processor is given all their tables at once.
    """
    count = 0
    while count < len(offers) and offers[count].sorted < 0:
        clear(tables[offers[count].table :], offers[count].labels)
        count += 1
    last = np.uint64(tables.shape[1] - 1)
    for row in rows:
        label, weight = data.classes[row], data.weights[row]
        for offer in offers[:count]:
            value = data.values[np.uint64(offer.column), row]
            if not np.isnan(value):
                for line in (np.uint64(offer.table), np.uint64(offer.table + 1 + int(value))):
                    tables[line, label] += weight
                    tables[line, last] += weight


@subroutine
def count_labels(
    offer: Record, table: Floats, totals: Floats, data: Data, rows: Rows, counting: Counting
) -> None:
    """Fill one nominal attribute's table, in a whole fit."""
    values, cells, class_count = data.values[offer.column], counting.cells, len(totals) - 1
    for cell in range(offer.labels * class_count):
        cells[cell] = 0
    for row in rows:
        place = np.uint64(int(values[row]) * class_count + data.classes[row])
        cells[place] += counting.weights[row]
    copy_line(totals, table[0])
    for branch in range(offer.labels):
        total = 0.0
        for label in range(class_count):
            table[branch + 1, label] = cells[branch * class_count + label]
            total += table[branch + 1, label]
        table[branch + 1, -1] = total


@subroutine
def offer_each_label(offer: Record, table: Floats, weight: float, rules: Rules, logs: Logs) -> None:
    large_branches = 0
    for branch in range(offer.labels):
        large_branches += at_least(table[branch + 1, -1], rules.min_leaf)
    if large_branches >= 2:
        offer.branches, offer.gain = offer.labels, table_gain(logs, table, offer.labels, weight)
        offer.ratio = gain_ratio(logs, table, offer.labels, weight, offer.gain)


@subroutine
def _against_the_rest(by_label: Floats, chosen: int, table: Floats) -> None:
    for label in range(table.shape[1]):
        table[0, label], table[1, label] = by_label[0, label], by_label[chosen + 1, label]
        table[2, label] = table[0, label] - table[1, label]


@subroutine
def offer_one_label(
    offer: Record, by_label: Floats, weight: float, rules: Rules, logs: Logs
) -> None:
    """Try each label against the rest, in the lines after the table. The best then replaces it."""
    table = by_label[offer.labels + 1 :]
    for chosen in range(offer.labels):
        own = by_label[chosen + 1, -1]
        if at_least(min(own, by_label[0, -1] - own), rules.min_leaf):
            _against_the_rest(by_label, chosen, table)
            offer.branches, gain = 2, table_gain(logs, table, 2, weight)
            ratio = gain_ratio(logs, table, 2, weight, gain)
            if chosen == 0 or ratio - offer.ratio > NEGLIGIBLE:
                offer.gain, offer.ratio, offer.cut = gain, ratio, chosen
    if offer.branches:
        _against_the_rest(by_label, int(offer.cut), table)
        for line in range(3):
            copy_line(table[line], by_label[line])


@subroutine
def best_offer(offers: NDArray[Any], row_count: int) -> int:
    """Return the attribute with the best ratio, of those with about the average gain, or -1.

    Attributes with many labels stay out of the average, unless there are no others.
    """
    gains = ordinary_gains = 0.0
    valid = ordinary = ordinary_valid = 0
    for offer in offers:
        is_ordinary = offer.sorted >= 0 or 0.3 * row_count - offer.labels > NEGLIGIBLE
        ordinary += is_ordinary
        if offer.branches:
            gains, valid = gains + offer.gain, valid + 1
            if is_ordinary:
                ordinary_gains, ordinary_valid = ordinary_gains + offer.gain, ordinary_valid + 1
    # With nothing to average this is NaN, which no gain reaches.
    average = ordinary_gains / ordinary_valid if ordinary else gains / valid
    best, best_ratio = -1, 0.0
    for attribute, offer in enumerate(offers):
        if (
            offer.branches
            and offer.gain >= average - 1e-3
            and offer.ratio - best_ratio > NEGLIGIBLE
        ):
            best, best_ratio = attribute, offer.ratio
    return best


@subroutine
def actual_value(offer: Record, data: Data, sorting: Sorting, task_rows: Ints) -> float:
    """Return the largest value in the task's rows that does not exceed the offer's threshold."""
    values, order = data.values[offer.column], sorting.orders[offer.column]
    low, high = 0, len(order)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if values[order[middle]] <= offer.cut else (low, middle)
    while low > 0 and not sorting.copies[order[low - 1]]:
        low -= 1
    actual = max(values[order[low - 1]], _LOWEST) if low else _LOWEST
    if actual == 0:
        # Zero has two signs, and WEKA keeps the first that it meets.
        for row in task_rows:
            if values[row] == 0:
                return float(values[row])
    return float(actual)
