"""Cutting sorted rows where that most lowers the class's entropy, for as long as it pays."""

from typing import NamedTuple

import numpy as np

from wekabridge.algorithms.entropy import (
    LN2,
    Logs,
    conditional_entropy,
    entropy,
    logarithm,
    x_log_x,
)
from wekabridge.algorithms.supervised_discretize.criteria import (
    fayyad_irani_saving,
    kononenko_saving,
)
from wekabridge.numerics import Floats, Ints
from wekabridge.numerics.compile import inlined, kernel

_FAILED = -1
# Far more than the rounding that one row can add to a running sum, as a share of that sum.
_ROUNDING_PER_ROW = 1e-12


class Criterion(NamedTuple):
    class_count: int
    better_encoding: bool
    kononenko: bool


class _Sorted(NamedTuple):
    """One attribute's rows in order, with room for an estimate at each."""

    values: Floats
    classes: Ints
    weights: Floats
    estimates: Floats


@inlined
def _estimate_cuts(
    logs: Logs, rows: _Sorted, start: int, stop: int, whole: Floats, total: float
) -> tuple[float, int]:
    """Estimate the entropy left by a cut after each row, times the total, by a running sum.

    Returns the estimate that no best cut can exceed, and the number of gaps between values.
    """
    counts, terms = np.zeros((2, len(whole)), whole.dtype), np.zeros(len(whole))
    for label in range(len(whole)):
        counts[1, label], terms[label] = whole[label], x_log_x(logs, whole[label])
    change, below, least, gaps = 0.0, counts[0, 0], np.inf, 0
    slack = _ROUNDING_PER_ROW * (stop - start) * (abs(x_log_x(logs, total)) + total)
    for row in range(np.uint64(start), np.uint64(stop - 1)):
        moved, weight = np.uint64(rows.classes[row]), rows.weights[row]
        lower, upper = counts[0, moved] + weight, counts[1, moved] - weight
        counts[0, moved], counts[1, moved] = lower, upper
        term = x_log_x(logs, lower) + x_log_x(logs, upper)
        change += terms[moved] - term
        terms[moved] = term
        below += weight
        slack = np.inf if weight < 0 else slack
        estimate = np.inf
        if rows.values[row] < rows.values[row + np.uint64(1)]:
            estimate = change + (x_log_x(logs, below) + x_log_x(logs, total - below))
            least, gaps = min(least, estimate), gaps + 1
        rows.estimates[row] = estimate
    return least + slack, gaps


@inlined
def _accepted_cut(logs: Logs, criterion: Criterion, rows: _Sorted, start: int, stop: int) -> int:
    """Return the first row above the best cut of these rows, or 0 if that cut is refused."""
    whole = np.zeros(criterion.class_count, rows.weights.dtype)
    total = whole[0]
    for row in range(np.uint64(start), np.uint64(stop)):
        whole[np.uint64(rows.classes[row])] += rows.weights[row]
        total += rows.weights[row]
    best_entropy, above = entropy(logs, whole), 0
    limit, gaps = _estimate_cuts(logs, rows, start, stop, whole, total)
    sides, best_sides = np.zeros((2, len(whole)), whole.dtype), np.zeros((2, len(whole)))
    end = stop - 1
    while end > start and rows.estimates[np.uint64(end - 1)] > limit:
        end -= 1
    for label in range(len(whole)):
        sides[1, label] = whole[label]
    for row in range(np.uint64(start), np.uint64(end)):
        sides[0, np.uint64(rows.classes[row])] += rows.weights[row]
        sides[1, np.uint64(rows.classes[row])] -= rows.weights[row]
        if not rows.estimates[row] > limit and rows.values[row] < rows.values[row + np.uint64(1)]:
            left = conditional_entropy(logs, sides)
            if left < best_entropy:
                best_entropy, above = left, int(np.int64(row)) + 1
                for label in range(len(whole)):
                    best_sides[0, label], best_sides[1, label] = sides[0, label], sides[1, label]
    if above == 0:
        return 0
    choice = logarithm(logs.math, float(gaps if criterion.better_encoding else stop - start - 1))
    if not criterion.kononenko:
        return above if fayyad_irani_saving(logs, whole, best_sides, total, choice / LN2) > 0 else 0
    saving = kononenko_saving(logs.math, whole, best_sides, float(total), choice / LN2)
    return _FAILED if np.isnan(saving) else above if saving > 0 else 0


@kernel
def cut_columns(
    logs: Logs,
    criterion: Criterion,
    data: tuple[Floats, Ints, Floats],
    columns: Ints,
    orders: Ints,
    repeats: Ints,
    cuts: Floats,
    counts: Ints,
) -> bool:
    """Write each column's ascending cuts and their count, and say whether that worked.

    ``data`` is a table's columns, classes and weights. ``orders`` has each column's sorted rows,
    and a row is used as often as ``repeats`` says. Integer weights give a quicker version.
    """
    values, classes, weights = data
    size = cuts.shape[1] + 1
    rows = _Sorted(
        np.empty(size), np.empty(size, np.int64), np.empty(size, weights.dtype), np.empty(size)
    )
    stops = np.empty(size + 1, np.int64)
    for place, column in enumerate(columns):
        known = 0
        for position in range(orders.shape[1]):
            row = np.uint64(orders[place, position])
            if np.isnan(values[column, row]) and repeats[row]:
                break
            # An unused row is written too, and then overwritten, which spares a branch.
            for slot in range(np.uint64(known), np.uint64(known + max(repeats[row], 1))):
                rows.values[slot], rows.classes[slot] = values[column, row], classes[row]
                rows.weights[slot] = weights[row]
            known += repeats[row]
        # The lowest part is always cut next, so the cuts come out in order.
        start, depth, stops[0], counts[place] = 0, 0, known, 0
        while start < known:
            above = _accepted_cut(logs, criterion, rows, start, stops[depth])
            if above == _FAILED:
                return False
            if above:
                depth += 1
                stops[depth] = above
                continue
            start, depth = stops[depth], depth - 1
            if start < known:
                cuts[place, counts[place]] = (rows.values[start - 1] + rows.values[start]) / 2
                counts[place] += 1
    return True
