"""The bounds that let a NaiveBayes search skip its sorts."""

from math import erfc

import numpy as np
import pytest
from hypothesis import given, settings

import wekabridge as wb
from samples.awkward import COLUMN_VALUES, EXTREME_VALUES, datasets, lanewise
from wekabridge.algorithms.naive_bayes import distributions
from wekabridge.algorithms.naive_bayes.bound_kernels import (
    MONOTONE_STEP,
    NORMAL_ACCURACY,
    bound_likelihoods,
)
from wekabridge.algorithms.naive_bayes.kernels import group_by_class
from wekabridge.algorithms.naive_bayes.search_fold import SearchFold, columns_of, padded
from wekabridge.numerics.java_math import MATH_CODES
from wekabridge.numerics.normal import cumulative
from wekabridge.training import Partition, Table, Workers

each_math = pytest.mark.parametrize("math", MATH_CODES)


def whole_fold(data, math="x86"):
    table, rows = Table(data, MATH_CODES[math]), np.arange(len(data))
    columns = columns_of(table, Workers(1))
    return table, columns, SearchFold(table, columns, Partition(rows, rows))


@each_math
def test_the_normal_distribution_never_falls_over_a_step(math):
    random = np.random.default_rng(0)
    joins = np.repeat([0, 1, 2**0.5, 8 * 2**0.5], 20_000) + random.normal(0, 1e-12, 80_000)
    # exp changes its table entry, or its power of two, where half the square is at these.
    switches = np.sqrt(2 * np.arange(0.5, 63_000) * np.log(2) / 64)
    halves = np.sqrt(2 * np.arange(0.5, 990) * np.log(2))
    near = np.append(switches, halves)[:, None] + MONOTONE_STEP * np.linspace(-1, 1, 9)
    sizes = np.concatenate([random.uniform(0, 37, 500_000), joins, near.ravel()])
    points = np.concatenate([sizes, -sizes])
    before, after = (lanewise(cumulative, math, z) for z in (points, points + MONOTONE_STEP))
    assert (before <= after).all()


@each_math
def test_the_normal_distribution_is_near_the_true_one(math):
    points = np.random.default_rng(0).normal(0, [[0.5], [2], [10]], (3, 50_000)).ravel()
    true = [erfc(-z / 2**0.5) / 2 for z in points]
    assert abs(lanewise(cumulative, math, points) - true).max() < NORMAL_ACCURACY


@each_math
@settings(max_examples=200)
@given(data=datasets(COLUMN_VALUES | EXTREME_VALUES))
def test_the_likelihoods_of_any_row_order_lie_within_the_bounds(math, data):
    assert_within_bounds(data, math)


def test_the_bounds_hold_on_many_rows_and_leave_none_in_doubt():
    """Far from zero, the order of a sum moves the mean and the deviation most."""
    random = np.random.default_rng(0)
    classes = random.integers(0, 2, 200_000)
    values = random.normal(classes[:, None] + [0, 3, 300, 3000]).round(4)
    data = wb.from_arrays(values, classes)
    assert_within_bounds(data, "x86")
    winners = np.zeros((1, len(data), 2))
    assert whole_fold(data)[2].mark_winners(padded([(0, 1)]), winners, 0).tolist() == [True]


def assert_within_bounds(data, math):
    with np.errstate(all="ignore"):
        table, columns, fold = whole_fold(data, math)
        prepared = fold.prepared
        lows, highs = np.empty((2, table.class_count, len(prepared.points)))
        bound_likelihoods(columns, prepared, lows, highs)
        for seed in range(4):
            rows = np.random.default_rng(seed).permutation(prepared.train_rows)
            grouped, ends = np.empty_like(rows), np.empty(table.class_count, np.int64)
            group_by_class(table.classes, table.weights, rows, grouped, ends)
            for column in table.predictors:
                estimator = (
                    distributions.fit_counts(table, column, rows, None)
                    if table.is_nominal(column)
                    else distributions.fit_normals(
                        table, column, prepared.precisions[column], grouped, ends
                    )
                )
                likelihoods, slots = distributions.likelihoods(
                    table.math, estimator, table.columns[column]
                )
                exact = likelihoods[slots[slots >= 0]].T.clip(min=1e-75)
                places = prepared.starts[column] + prepared.slots[column][slots >= 0]
                assert not (exact < lows[:, places]).any()
                assert not (exact > highs[:, places].clip(min=1e-75)).any()


def test_clear_winners_are_certain_and_a_tie_is_not():
    data = wb.load_wisconsin().drop_missing()
    mirrored = data.take(np.tile(np.arange(len(data)), 2))
    mirrored.values[len(data) :, -1] = 1 - data.values[:, -1]
    for rows, expected in ((data, True), (mirrored, False)):
        _, _, fold = whole_fold(rows)
        winners = np.zeros((1, len(rows), 2))
        assert fold.mark_winners(padded([(0, 1, 5)]), winners, 0).tolist() == [expected]


@pytest.mark.parametrize("seed", range(3))
def test_far_outliers_give_wekas_merits(seed):
    """Heavy tails put values where WEKA's likelihood cancels to 0 and products underflow."""
    random = np.random.default_rng(seed)
    classes = random.integers(0, 3, 400)
    values = random.standard_cauchy((400, 1)) * random.normal(1, 0.3, (400, 9))
    data = wb.from_arrays((values * 3.0 ** classes[:, None]).round(2), classes)
    evaluator = "WrapperSubsetEval -B NaiveBayes"
    wb.diff(data, evaluator=evaluator, search="BestFirst -D 0 -N 2").assert_agree()
