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
from wekabridge.numerics.compile import inlined, kernel
from wekabridge.numerics.java_math import MathCode
from wekabridge.numerics.lanes import EIGHT, view
from wekabridge.numerics.normal import interval_mass

_ROUNDOFF = 2.0**-53
#: The computed normal distribution never falls between points that are this far apart.
MONOTONE_STEP = 1e-12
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
    for row in rows:
        value, weight, label = table.values[attribute, row], table.weights[row], table.classes[row]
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
            width = precision + (4 * side - 2) * slack
            vectors[1] = interval_mass(math, offset, width, deviation) / precision
            for lane in range(used):
                (highs if side else lows)[start + lane] = block[1, lane]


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
def _certain_winner(sums: Floats, factors: int, margin: float) -> int:
    """Return the class that these sums of logarithmic bounds prove to win, or -1."""
    class_count, winner = len(sums) // 2, 0
    for label in range(1, class_count):
        winner = label if sums[label] > sums[winner] else winner
    is_certain = sums[-1] - sums[winner] < _SAFE_DEFICIT
    for label in range(class_count):
        # A product that becomes subnormal can be rounded up to twice its value, at each factor.
        boost = 0.0 if sums[-1] - sums[label] < _SAFE_DEFICIT else 0.7 * factors
        is_certain &= label == winner or sums[class_count + label] + boost + margin < sums[winner]
    return winner if is_certain else -1


@kernel
def certain_labels(
    fold: PreparedFold, priors: Floats, bounds: Floats, subsets: Ints, out: Floats, first_row: int
) -> Flags:
    """Mark each test row's winner with a 1 in ``out``. Say which subsets left no row in doubt."""
    test_count, margin = fold.slots.shape[1], _MARGIN + 2 * _summing_error(len(fold.train_rows))
    sums, is_certain = np.empty((test_count, len(priors))), np.ones(len(subsets), dtype=np.bool_)
    for index in range(len(subsets)):
        for row in range(test_count):
            for column in range(len(priors)):
                sums[row, column] = priors[column]
        factors = 0
        for attribute in subsets[index]:
            if attribute < 0:
                break
            factors += 1
            attribute_bounds, slots = bounds[fold.starts[attribute] :], fold.slots[attribute]
            for row in range(test_count):
                if slots[row] >= 0:
                    for column in range(len(priors)):
                        sums[row, column] += attribute_bounds[np.uint64(slots[row]), column]
        for row in range(test_count):
            winner = _certain_winner(sums[row], factors, margin)
            if winner < 0:
                is_certain[index] = False
                break
            out[index, first_row + row, winner] = 1.0
    return is_certain
