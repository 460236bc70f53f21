"""NaiveBayes's predicted labels without its sorts, wherever they provably do not matter.

The order of the rows changes only the last bits of an estimator. So each likelihood has bounds
that hold in every order, and if one class's lower bound beats all other upper bounds, that class
is WEKA's prediction. Anything closer is left in doubt, for the exact computation.

A row of bounds holds each class's lower bound, each upper bound, and the greatest of those.
NaN means that there is no bound. Row weights must not be negative.
"""

import numpy as np

from wekabridge.algorithms.naive_bayes.kernels import fit_counts
from wekabridge.algorithms.naive_bayes.subset_kernels import Columns, PreparedFold
from wekabridge.numerics import Flags, Floats, Ints
from wekabridge.numerics.compile import inlined, kernel, lean_kernel
from wekabridge.numerics.java_math import MathCode
from wekabridge.numerics.lanes import EIGHT, Lanes, view, where
from wekabridge.numerics.normal import interval_mass

_ROUNDOFF = 2.0**-53
#: The computed normal distribution never falls between points that are this far apart.
MONOTONE_STEP = 1e-12
#: The computed normal distribution is always this near to the true one.
NORMAL_ACCURACY = 1e-15
# That, at the ends of two intervals, and what rounding those ends can do to their masses.
_MASS_NOISE = 100 * NORMAL_ACCURACY
_LEAST_VARIANCE = 2e-20
# In natural logarithms. Rounding in the products and in these sums stays far below the margin.
_MARGIN = 1e-8
# WEKA's rescaling keeps the leading product above 1e-150, so one this far behind is still normal.
_SAFE_DEFICIT = 355.0


@inlined
def _summing_error(count: int) -> float:
    """Bound how far a quotient of sums of ``count`` terms can move, relative to their sizes."""
    return 5 * (count + 4) * _ROUNDOFF


@inlined
def _class_moments(
    table: Columns, attribute: int, rows: Ints, precision: float, out: Floats
) -> None:
    """Sum each class's weights, values and squares, and find its least positive weight."""
    out[:3].fill(0.0)
    out[3].fill(np.inf)
    values, weights, classes = table.values[attribute], table.weights, table.classes
    for position in range(len(rows)):
        row = np.uint64(rows[position])
        value, weight, label = values[row], weights[row], np.uint64(classes[row])
        if weight > 0 and not np.isnan(value):
            value = np.rint(value / precision) * precision
            out[0, label] += weight
            out[1, label] += value * weight
            out[2, label] += value * value * weight
            out[3, label] = min(out[3, label], weight)


@inlined
def _uncertain_normal(
    sums: Floats, precision: float, error: float
) -> tuple[float, float, float, float]:
    """Return a mean, how far it may move, a deviation, and the share by which that may."""
    weight, least_weight = sums[0], sums[3]
    if weight == 0:
        return 0.0, 0.0, precision / 6, 0.0
    mean, mean_square = sums[1] / weight, sums[2] / weight
    variance, doubt = abs(mean_square - mean * mean), 4 * error * mean_square
    deviation = max(precision / 6, np.sqrt(variance))
    # With a variance near zero, WEKA keeps an earlier one. That is harmless if all the values are
    # equal, as they must be when even one step of the precision would have given more.
    one_step = precision * precision * least_weight / (4 * weight)
    is_settled = variance - doubt > _LEAST_VARIANCE or variance + doubt < one_step
    is_ordinary = 1e-50 < precision < 1e50 and 1e-50 < least_weight <= weight < 1e50
    share = doubt / (deviation * deviation)
    if not (is_settled and is_ordinary and share < 1e-3):
        return np.nan, np.nan, np.nan, np.nan
    return mean, error * np.sqrt(mean_square), deviation, share


@inlined
def _tightened(low: Lanes, high: Lanes, reach: Lanes, slack: Lanes, share: float) -> Lanes:
    """Tighten the masses of a narrowed and a widened interval, since its ends move together.

    In deviations, the interval lies within ``reach`` of the mean and moves by at most ``slack``.
    Over that distance the density changes by a share of about their product.
    """
    mass, change = (low + high) * 0.5, 2.0 * (slack * (reach + slack) + share)
    doubt = where(change < 0.5, abs(mass) * change + 2.0 * slack * slack + _MASS_NOISE, np.inf)
    least, most = mass - doubt, mass + doubt
    return where(least > low, least, low), where(most < high, most, high)


@inlined
def _bound_normal(
    math: MathCode,
    points: Floats,
    precision: float,
    sums: Floats,
    error: float,
    lows: Floats,
    highs: Floats,
) -> None:
    """Narrow and widen each interval by all that its ends could move."""
    mean, shift, deviation, share = _uncertain_normal(sums, precision, error)
    block = np.zeros((2, len(EIGHT)))
    vectors = view(block, EIGHT)
    for start in range(0, len(points), len(EIGHT)):
        used = min(len(EIGHT), len(points) - start)
        for lane in range(used):
            block[0, lane] = points[start + lane]
        offset = vectors[0] - mean
        slack = 1.01 * shift + MONOTONE_STEP * deviation
        slack = slack + (abs(offset) + precision) * (share + 32 * _ROUNDOFF)
        for side in range(2):
            vectors[side] = interval_mass(
                math, offset, precision + (4 * side - 2) * slack, deviation
            )
        reach = (abs(offset) + precision) / deviation
        low, high = _tightened(vectors[0], vectors[1], reach, slack / deviation, share)
        vectors[0], vectors[1] = low / precision, high / precision
        for lane in range(used):
            lows[start + lane], highs[start + lane] = block[0, lane], block[1, lane]


@kernel
def bound_likelihoods(table: Columns, fold: PreparedFold, lows: Floats, highs: Floats) -> None:
    """Bound the likelihood of each of the fold's points. Both arrays are classes by points."""
    rows, class_count = fold.train_rows, len(lows)
    error, sums = _summing_error(len(rows)), np.empty((4, class_count))
    for attribute in range(len(table.values)):
        start, stop = fold.starts[attribute], fold.starts[attribute + 1]
        if start == stop:
            continue
        if table.label_counts[attribute]:
            counts, totals = np.empty((class_count, stop - start)), np.empty(class_count)
            fit_counts(table.values[attribute], table.classes, table.weights, rows, counts, totals)
            for label in range(class_count):
                for value in range(stop - start):
                    share = counts[label, value] / totals[label]
                    lows[label, start + value] = share * (1 - error)
                    highs[label, start + value] = share * (1 + error)
        else:
            precision, points = fold.precisions[attribute], fold.points[start:stop]
            _class_moments(table, attribute, rows, precision, sums)
            for label in range(class_count):
                low, high = lows[label][start:stop], highs[label][start:stop]
                _bound_normal(table.math, points, precision, sums[:, label], error, low, high)


@inlined
def _certain_winner(sums: Floats, class_count: int, factors: int, margin: float) -> int:
    """Return the class that these sums of logarithmic bounds prove to win, or -1."""
    winner, least, greatest = 0, sums[0], sums[np.uint64(2 * class_count)]
    for label in range(1, class_count):
        low = sums[np.uint64(label)]
        winner, least = (label if low > least else winner), (low if low > least else least)
    is_certain = greatest - least < _SAFE_DEFICIT
    for label in range(class_count):
        # A product that becomes subnormal can be rounded up to twice its value, at each factor.
        boost = 0.0 if greatest - sums[np.uint64(label)] < _SAFE_DEFICIT else 0.7 * factors
        most = sums[np.uint64(class_count + label)] + boost + margin
        is_certain &= (label == winner) | (most < least)
    return winner if is_certain else -1


@lean_kernel
def certain_labels(
    fold: PreparedFold,
    bounds: Floats,
    subsets: Ints,
    sums: Floats,
    out: Floats,
    first_row: int,
    is_certain: Flags,
) -> None:
    """Mark each test row's winner with a 1 in ``out``. A doubt clears the subset's flag.

    ``bounds`` has a row for each point, then one of zeros, then the priors'. ``sums`` is room for
    some rows like them, whose length is a whole number of vectors.
    """
    slots, starts, class_count = fold.slots, fold.starts, out.shape[2]
    margin, vectors = (
        _MARGIN + 2 * _summing_error(len(fold.train_rows)),
        sums.shape[1] // len(EIGHT),
    )
    terms, totals = view(bounds, EIGHT), view(sums, EIGHT)
    for first in range(0, slots.shape[1], len(sums)):
        count = min(len(sums), slots.shape[1] - first)
        for index in range(len(subsets)):
            factors = 0
            while factors < subsets.shape[1] and subsets[index, factors] >= 0:
                factors += 1
            for part in range(vectors):
                for row in range(count):
                    total = terms[(len(bounds) - 1) * vectors + part]
                    for factor in range(factors):
                        attribute = np.uint64(subsets[index, factor])
                        slot = slots[attribute, np.uint64(first + row)]
                        point = starts[attribute] + slot if slot >= 0 else len(bounds) - 2
                        total += terms[point * vectors + part]
                    totals[row * vectors + part] = total
            for row in range(count):
                winner = _certain_winner(sums[row], class_count, factors, margin)
                if winner >= 0:
                    out[index, np.uint64(first_row + first + row), np.uint64(winner)] = 1.0
                else:
                    is_certain[index] = False
