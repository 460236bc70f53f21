import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wekabridge.diff.tally import Check, ulps

NAN, INFINITY = math.nan, math.inf


@pytest.mark.parametrize(
    ("first", "second", "tolerance", "same"),
    [
        (0.0, -0.0, None, False),
        (NAN, -NAN, None, True),
        (NAN, 0.0, None, False),
        (INFINITY, INFINITY, None, True),
        (0.3, 0.1 + 0.2, None, False),
        (0.0, -0.0, 0, True),
        (0.25, 0.5, 0.25, True),
        (0.25, 0.5, 0.24, False),
        (0.5, NAN, 1, False),
        ([1.0], [[1.0]], None, False),
    ],
)
def test_what_counts_as_the_same(first, second, tolerance, same):
    check = Check("stage")
    check.arrays("value", first, second, tolerance=tolerance)
    assert (check.compared, check.differing, check.first is None) == (1, not same, same)


@given(st.floats(-1e300, 1e300).filter(lambda x: abs(x) > 1e-320), st.integers(0, 5))
def test_ulps_counts_the_steps_between_doubles(start, steps):
    end = start
    for _ in range(steps):
        end = math.nextafter(end, INFINITY)
    assert ulps(start, end) == ulps(end, start) == steps


def test_ulps_over_long_distances():
    assert ulps(1.0, 2.0) == 2**52
    assert ulps(-5e-324, 5e-324) == 3
    assert ulps(1.0, NAN) is None
