"""Awkward data for the native engine, and a way to call its vector functions."""

from functools import cache

import numba
import numpy as np
from hypothesis import strategies as st

import wekabridge as wb
from wekabridge.numerics.java_math import MATH_CODES
from wekabridge.numerics.lanes import EIGHT, view
from wekabridge.specs import exact_math

#: The maths that this machine's JVM can compute.
MATHS = sorted({exact_math("platform"), "portable"})

COLUMN_VALUES = {
    "ties": lambda random, rows: random.integers(0, 3, rows) * 0.1,
    "integers": lambda random, rows: random.integers(-5, 30, rows).astype(float),
    "continuous": lambda random, rows: random.normal(size=rows),
    "constant": lambda random, rows: np.full(rows, 0.7),
    "mostly zero": lambda random, rows: random.normal(size=rows) * (random.random(rows) < 0.2),
    "all missing": lambda random, rows: np.full(rows, np.nan),
    "offset": lambda random, rows: 1e9 + random.random(rows),
    "large": lambda random, rows: random.normal(size=rows) * 1e100,
    "tiny": lambda random, rows: random.normal(size=rows) * 1e-9,
    "every size": lambda random, rows: (
        random.normal(size=rows) * 10.0 ** random.integers(-9, 9, rows)
    ),
}
EXTREME_VALUES = {
    "huge": lambda random, rows: random.uniform(-1.7, 1.7, rows) * 1e308,
    "subnormal": lambda random, rows: random.normal(size=rows) * 1e-320,
    "infinite": lambda random, rows: random.choice([np.inf, -np.inf, 1, 2, 3, 4, 5], rows),
}
ROW_WEIGHTS = {
    "equal": lambda random, rows: np.ones(rows),
    "doubled": lambda random, rows: np.full(rows, 2.0),
    "whole": lambda random, rows: random.integers(0, 4, rows).astype(float),
    "fractional": lambda random, rows: random.random(rows) * 3,
    "mostly zero": lambda random, rows: random.random(rows) * (random.random(rows) < 0.3),
}


def nominal(name, count):
    return wb.Attribute(name, "nominal", tuple(f"v{label}" for label in range(count)))


@st.composite
def datasets(draw, columns=COLUMN_VALUES, most_columns=5, least_rows=2):
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    rows = draw(st.integers(least_rows, 8) | st.integers(9, 70))
    declared = draw(st.sampled_from([2, 2, 3, 6]))
    classes = random.integers(0, declared - draw(st.booleans()), rows).astype(float)
    if draw(st.integers(0, 9)) == 0:
        classes = np.arange(rows, dtype=float) % declared
    attributes, cells = [], []
    kinds = st.sampled_from([*columns, 1, 2, 4])
    for index, kind in enumerate(draw(st.lists(kinds, min_size=1, max_size=most_columns))):
        if kind in columns:
            attributes.append(wb.Attribute(f"a{index}"))
            values = columns[kind](random, rows)
        else:
            attributes.append(nominal(f"a{index}", kind))
            values = random.integers(0, kind, rows).astype(float)
        if draw(st.booleans()):
            values[np.argsort(classes + random.random(rows) * 1.5)] = np.sort(values)
        values[random.random(rows) < draw(st.sampled_from([0, 0, 0.3]))] = np.nan
        cells.append(values)
    classes[random.random(rows) < draw(st.sampled_from([0, 0, 0, 0.2]))] = np.nan
    position = draw(st.integers(0, len(attributes)))
    attributes.insert(position, nominal("class", declared))
    cells.insert(position, classes)
    weights = ROW_WEIGHTS[draw(st.sampled_from(["equal", *ROW_WEIGHTS]))](random, rows)
    return wb.Dataset(attributes, np.column_stack(cells), weights, class_index=position)


def lanewise(function, math, values):
    """Apply one of the kernels' functions of a math and a vector."""
    padded = np.resize(values, -(-len(values) // 8) * 8)
    return _over_vectors(function)(MATH_CODES[math], padded)[: len(values)]


@cache
def _over_vectors(function):
    @numba.njit
    def apply(math, array):
        vectors = view(array, EIGHT)
        for index in range(len(array) // 8):
            vectors[index] = function(math, vectors[index])
        return array

    return apply
