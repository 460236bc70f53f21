"""The building blocks, each against the JVM's own."""

import numba
import numpy as np
import pytest

from plain_java import in_java
from samples.awkward import MATHS, lanewise
from wekabridge.algorithms.perceptron import kernels
from wekabridge.algorithms.perceptron.encoding import Encoding
from wekabridge.numerics import java_math, normal
from wekabridge.numerics.java_random import draw_doubles, generator, shuffle
from wekabridge.numerics.sort import sort_order

random = np.random.default_rng(0)


def java_map(class_name, method, values):
    from jpype import JClass

    function = getattr(JClass(class_name), method)
    return np.array([float(function(float(value))) for value in values])


def around(points, steps=3):
    """The points and their neighbouring doubles, also a step of the high 32 bits away."""
    bits = np.asarray(points, dtype=float).view(np.int64)[:, None]
    near = np.arange(-steps, steps + 1)
    high_word = (bits >> 32 << 32) + np.concatenate([near << 32, (near << 32) - 1])
    return np.hstack([bits + near, high_word]).ravel().view(float)


def assert_same_bits(ours, theirs, arguments):
    differing = ours.view(np.int64) != theirs.view(np.int64)
    assert arguments[differing].tolist() == []


EXP_EDGES = around([2.0**-54, 2.0**-28, *(np.arange(0.5, 4500, 0.5) * np.log(2) / 64), 45])
each_math = pytest.mark.parametrize("math", MATHS)


@each_math
def test_exp_from_underflow_to_overflow(math):
    ends = [random.uniform(700, 760, 30_000), around([708.3964185322641, 709.782712893384, 745.13])]
    middle = [random.uniform(0, 745, 20_000), 10 ** random.uniform(-20, 1, 20_000), EXP_EDGES]
    sizes = np.concatenate([*ends, *middle, [0, 1e300, np.inf]])
    values = np.concatenate([sizes, -sizes])
    expected = in_java(java_map, "java.lang.Math", "exp", values, math=math)
    assert_same_bits(lanewise(java_math.exp, math, values), expected, values)


@each_math
def test_sigmoid_in_both_directions(math):
    sizes = np.concatenate([10 ** random.uniform(-12, 2, 20_000), EXP_EDGES, [0, 1e300, np.inf]])
    values = np.concatenate([sizes, -sizes])
    exps = in_java(java_map, "java.lang.Math", "exp", -values, math=math)
    expected = np.where(values < -45, 0, np.where(values > 45, 1, 1 / (1 + exps)))
    identity = Encoding(np.array([[0]]), np.array([[-1]]), np.zeros((1, 1)), np.zeros((1, 1)))
    every_row = kernels.Tested(np.arange(len(values)), np.array([[0, len(values)]]), np.array([0]))
    outputs, one_unit = np.empty((len(values), 1)), np.array([[0.0, 1.0]])
    kernels.compute_outputs(
        java_math.MATH_CODES[math],
        values[:, None],
        every_row,
        identity,
        one_unit,
        (1, 1),
        None,
        outputs,
    )
    assert_same_bits(outputs[:, 0], expected, values)


@each_math
def test_log(math):
    values = np.concatenate(
        [
            np.arange(1.0, 5000),
            10 ** random.uniform(-320, 300, 10_000),
            random.uniform(0.5, 2, 20_000),
            around([1, 2, 0.5, 2**0.5, 1.38, 1.42, 2.0**-1022]),
            around(256 / np.arange(128.5, 256)),
            [0, np.inf, 5e-324],
        ]
    )
    expected = in_java(java_map, "java.lang.Math", "log", values, math=math)
    log = numba.njit(lambda code, xs: np.array([java_math.log(code, x) for x in xs]))
    assert_same_bits(log(java_math.MATH_CODES[math], values), expected, values)


@each_math
def test_normal_distribution(math):
    edges = around([1, 2**0.5, 8 * 2**0.5, (2 * 709.782712893384) ** 0.5])
    sizes = np.concatenate([random.uniform(0, 40, 10_000), random.uniform(0, 3, 10_000), edges])
    values = np.concatenate([sizes, -sizes, [0, 1e300, -1e300, np.inf, -np.inf]])
    expected = in_java(java_map, "weka.core.Statistics", "normalProbability", values, math=math)
    assert_same_bits(lanewise(normal.cumulative, math, values), expected, values)


def java_shuffle_then_doubles(seed, count):
    from jpype import JClass

    source, rows = JClass("java.util.Random")(seed), list(range(count))
    for last in range(count - 1, 0, -1):
        other = int(source.nextInt(last + 1))
        rows[last], rows[other] = rows[other], rows[last]
    return rows, [float(source.nextDouble()) for _ in range(5)]


@pytest.mark.parametrize(("seed", "count"), [(0, 1), (1, 10), (-7, 1025), (2**31 - 1, 150_000)])
def test_random_numbers(seed, count):
    state = generator(seed)
    ours = shuffle(state, np.arange(count)).tolist(), draw_doubles(state, np.empty(5)).tolist()
    assert ours == in_java(java_shuffle_then_doubles, seed, count)


def java_sorts(arrays):
    from jpype import JArray, JClass

    return [np.array(JClass("weka.core.Utils").sort(JArray.of(values))) for values in arrays]


def test_sort_leaves_ties_where_weka_does():
    arrays = [
        random.integers(0, distinct, length) * (random.random(length) < share) * 1.0
        for length in (*range(1, 20), 255, 256, 257, 3000)
        for distinct in (1, 2, 7, 10_000)
        for share in (0.1, 1)
    ]
    arrays += [np.arange(500.0), -np.arange(500.0)]
    arrays.append(random.choice([np.nan, np.inf, -np.inf, -0.0, 0.0, 1.0], 400))
    # These differ only in their last bits.
    arrays.append(random.choice([-1, 1], 400) * (1 + random.integers(0, 600, 400) * 2.0**-52))
    for values, expected in zip(arrays, in_java(java_sorts, arrays), strict=True):
        assert sort_order(values).tolist() == expected.tolist()
