"""What NaiveBayes learns about one attribute, and the likelihoods that follow."""

from collections.abc import Iterable

import numpy as np

from wekabridge.algorithms.naive_bayes import kernels
from wekabridge.algorithms.naive_bayes.kernels import MISSING_SLOT, multiply_in
from wekabridge.algorithms.naive_bayes.parameters import (
    CountEstimator,
    Estimator,
    KernelEstimator,
    NormalEstimator,
)
from wekabridge.algorithms.supervised_discretize.cuts import bin_indices
from wekabridge.errors import TrainingError
from wekabridge.numerics import Floats, Ints
from wekabridge.numerics.arithmetic import sum_in_order
from wekabridge.numerics.java_math import MathCode
from wekabridge.training import Table
from wekabridge.training.tallies import normalize

_FINEST_KERNEL_PRECISION = 1e-6


def precision_of(table: Table, column: int, rows: Ints) -> float:
    return kernels.mean_gap(table.columns[column], table.ranks(column), rows)


def rounded(values: Floats, precision: float) -> Floats:
    return kernels.round_values(values, precision, np.empty(len(values)))


def distinct_points(values: Floats, precision: float) -> tuple[Floats, Ints]:
    """Return the distinct rounded values, ascending, and each value's slot among them."""
    points, slots = np.unique(rounded(values, precision), return_inverse=True)
    slots[np.isnan(values)] = MISSING_SLOT
    return points, slots


def grid_points(values: Floats, precision: float) -> tuple[Floats, Ints]:
    """Return rounded values and each value's slot among them, with no sort.

    They are all the multiples of the precision in range, if those are few.
    """
    points, slots = np.empty(len(values)), np.empty(len(values), dtype=np.int64)
    return points[: kernels.place_on_grid(values, precision, points, slots)], slots


def label_slots(values: Floats) -> Ints:
    return np.fmax(values, MISSING_SLOT).astype(np.int64)


def fit_counts(table: Table, column: int, rows: Ints, cuts: Floats | None) -> CountEstimator:
    values, size = table.columns[column], table.label_count(column)
    if cuts is not None:
        values, size = bin_indices(values, cuts), len(cuts) + 1
    counts, totals = np.empty((table.class_count, size)), np.empty(table.class_count)
    kernels.fit_counts(values, table.classes, table.weights, rows, counts, totals)
    return CountEstimator(counts, totals, cuts)


def fit_normals(
    table: Table, column: int, precision: float, grouped: Ints, ends: Ints
) -> NormalEstimator:
    values, moments = table.columns[column], np.empty((3, table.class_count))
    levels = rounded(values, precision)
    kernels.fit_normals(values, levels, table.weights, grouped, ends, precision, moments)
    return NormalEstimator(precision, *moments)


def fit_kernels(
    table: Table, column: int, precision: float, grouped: Ints, ends: Ints
) -> KernelEstimator:
    precision = max(precision, _FINEST_KERNEL_PRECISION)
    values = table.columns[column]
    centres, weights, totals, deviations = [], [], [], []
    for members in np.split(grouped, ends)[:-1]:
        rows = members[~np.isnan(values[members])]
        levels = rounded(values[rows], precision)
        _, first, slots = np.unique(levels, return_index=True, return_inverse=True)
        # The first of equal values stands for them, which fixes the sign of a zero.
        centres.append(levels[first])
        weights.append(np.bincount(slots, table.weights[rows]).astype(np.float64))
        totals.append(sum_in_order(table.weights[rows]))
        spread = np.ptp(levels) / np.sqrt(totals[-1]) if len(rows) else 0.0
        deviations.append(max(precision / 6, spread))
    return KernelEstimator(
        precision, tuple(centres), tuple(weights), np.array(totals), np.array(deviations)
    )


def likelihoods(math: MathCode, estimator: Estimator, values: Floats) -> tuple[Floats, Ints]:
    """Return a table of likelihoods by class, and each value's slot in it."""
    if isinstance(estimator, CountEstimator):
        bins = values if estimator.cuts is None else bin_indices(values, estimator.cuts)
        return np.ascontiguousarray(estimator.counts.T / estimator.totals), label_slots(bins)
    if isinstance(estimator, NormalEstimator):
        points, slots = grid_points(values, estimator.precision)
        table = np.empty((len(points), len(estimator.means)))
        kernels.normal_likelihoods(
            math, points, estimator.precision, estimator.means, estimator.deviations, table
        )
        return table, slots
    points, slots = distinct_points(values, estimator.precision)
    by_class = [
        kernels.kernel_likelihoods(
            math, points, centres, weights, total, estimator.precision, deviation
        )
        for centres, weights, total, deviation in zip(
            estimator.values, estimator.weights, estimator.totals, estimator.deviations, strict=True
        )
    ]
    return np.column_stack(by_class), slots


def posterior(priors: Floats, row_count: int, factors: Iterable[tuple[Floats, Ints]]) -> Floats:
    """Multiply the priors by each attribute's likelihoods and slots, and normalise."""
    products = np.tile(priors, (row_count, 1))
    for likelihoods, slots in factors:
        multiply_in(products, likelihoods, slots)
    return normalized(products)


def normalized(products: Floats) -> Floats:
    if not normalize(products, np.full(products.shape[1], np.nan)):
        raise TrainingError(
            "NaiveBayes cannot give a row's probabilities, since they are not numbers. "
            "Look for infinite, huge or tiny values."
        )
    return products
