"""Statistics of each column, summed as WEKA sums them. All pass over missing values."""

import numpy as np

from wekabridge.numerics import Floats
from wekabridge.numerics.compile import kernel


def means(values: Floats, weights: Floats) -> Floats:
    """Return ``Instances.meanOrMode`` of numeric columns."""
    sums, totals = np.zeros((2, values.shape[1]))
    _add_up(values, weights, sums, totals)
    return np.divide(sums, totals, out=np.zeros_like(sums), where=totals > 0)


def deviations(values: Floats, weights: Floats) -> Floats:
    """Return the roots of ``Instances.variance``, which is NaN for a weight of at most 1."""
    squares, totals, centres = np.zeros((3, values.shape[1]))
    squares[:] = np.nan
    _add_up_squares(values, weights, squares, totals, centres)
    variances = np.divide(squares, totals - 1, out=np.full_like(totals, np.nan), where=totals > 1)
    return np.sqrt(np.where(variances < 0, 0.0, variances))


def extremes(values: Floats) -> tuple[Floats, Floats]:
    """Return the first least and the first greatest values, or NaN where none is known."""
    minima, maxima = np.full((2, values.shape[1]), np.nan)
    _widen(values, minima, maxima)
    return minima, maxima


# The loops choose between results, where a branch would keep columns out of SIMD lanes.
@kernel
def _add_up(values: Floats, weights: Floats, sums: Floats, totals: Floats) -> None:
    for row in range(len(values)):
        weight = weights[row]
        for column in range(len(sums)):
            value = values[row, column]
            sums[column] += 0.0 if np.isnan(value) else weight * value
            totals[column] += 0.0 if np.isnan(value) else weight


@kernel
def _add_up_squares(
    values: Floats, weights: Floats, squares: Floats, totals: Floats, centres: Floats
) -> None:
    """A running variance. A column starts, or starts again, wherever its ``squares`` is NaN."""
    for row in range(len(values)):
        weight = weights[row]
        for column in range(len(squares)):
            value, before = values[row, column], squares[column]
            step = weight * (value - centres[column])
            total = totals[column] + weight
            centre = centres[column] + step / total
            square = before + step * (value - centre)
            if np.isnan(before):
                total, centre, square = weight, value, 0.0
            is_missing = np.isnan(value)
            totals[column] = totals[column] if is_missing else total
            centres[column] = centres[column] if is_missing else centre
            squares[column] = before if is_missing else square


@kernel
def _widen(values: Floats, minima: Floats, maxima: Floats) -> None:
    for row in range(len(values)):
        for column in range(len(minima)):
            value, low, high = values[row, column], minima[column], maxima[column]
            minima[column] = value if value < low or np.isnan(low) else low
            maxima[column] = value if value > high or np.isnan(high) else high
