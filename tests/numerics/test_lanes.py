"""A vector of doubles gives, in each lane, what numpy gives for that lane's doubles."""

import numba
import numpy as np
import pytest

from wekabridge.numerics import lane_tables, lanes
from wekabridge.numerics.lanes import ROUNDER, splat, view, where, width_of

SPECIAL = [0.0, -0.0, np.inf, -np.inf, np.nan, 5e-324, -2.5, 1.7e308]
LEFT, RIGHT = (grid.ravel() for grid in np.meshgrid(SPECIAL, SPECIAL))


def assert_same(found, expected):
    np.testing.assert_array_equal(found, expected)
    known = ~np.isnan(expected)
    np.testing.assert_array_equal(np.signbit(found[known]), np.signbit(expected[known]))


@numba.njit
def every_operation(left, right, out, width):
    for index in range(len(left) // len(width)):
        a, b = view(left, width)[index], view(right, width)[index]
        results = (
            *(a + b, 2 - a, a * b, a / b, -a, abs(a)),
            *(lanes.floor(a), lanes.trunc(a), lanes.copysign(0.5, a)),
            where((a < b) & (b > -1.0), a, 7.0),
        )
        for row, result in enumerate(results):
            view(out[row], width)[index] = result


@pytest.mark.parametrize("count", [1, 32])
def test_each_operation_acts_lane_by_lane(count):
    a, b, found = LEFT, RIGHT, np.empty((10, 64))
    every_operation(a, b, found, width_of(count))
    with np.errstate(all="ignore"):
        expected = [a + b, 2 - a, a * b, a / b, -a, abs(a), np.floor(a), np.trunc(a)]
    expected += [np.copysign(0.5, a), np.where((a < b) & (b > -1), a, 7)]
    assert_same(found, np.array(expected))


def test_views_step_by_their_width_and_one_lane_fills_a_vector():
    @numba.njit
    def fill(array, one, four):
        second = view(array, four) + 1
        second[1] = second[0] * view(second, one)[2] + splat(0.5, four)
        view(array, four)[0] = lanes.add_to_exponent(second[0], -view(array, four)[0])

    array = np.arange(12.0)
    fill(array, width_of(1), width_of(4))
    assert array.tolist() == [4, 2.5, 1.5, 0.875, 4, 5, 6, 7, 24.5, 30.5, 36.5, 42.5]


@pytest.mark.parametrize("count", [1, 4, 8, 16, 32])
def test_each_lane_looks_up_its_own_pair(count):
    pairs = np.random.default_rng(0).normal(size=(64, 2))
    look_up = lane_tables.pair_table(lambda: list(map(tuple, pairs.tolist())))

    @numba.njit
    def look_up_all(keys, out, width):
        for index in range(len(keys) // len(width)):
            first, second = look_up(view(keys, width)[index] + ROUNDER)
            view(out[0], width)[index], view(out[1], width)[index] = first, second

    keys, found = np.random.default_rng(1).permutation(np.arange(-64, 64)), np.empty((2, 128))
    look_up_all(keys.astype(float), found, width_of(count))
    assert_same(found, pairs[keys % 64].T)


def test_aligned_zeros_start_on_a_cache_line():
    assert [lanes.aligned_zeros(size, 3).ctypes.data % 64 for size in range(1, 9)] == [0] * 8
