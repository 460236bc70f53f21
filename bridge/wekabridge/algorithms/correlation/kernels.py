"""Pearson's correlation of many columns with a few, with the many side by side in SIMD lanes."""

from typing import NamedTuple

import numpy as np

from wekabridge.numerics import Flags, Floats, Ints
from wekabridge.numerics.compile import inlined, kernel, lean_kernel
from wekabridge.numerics.lanes import EIGHT, ONE, Lanes, first_lane, splat, view, where

LANES = 8
#: A vector's sums stay in registers for so many rows.
_ROWS_AT_ONCE = 16


class Vectors(NamedTuple):
    """Where each vector of variables comes from in a row.

    One that ``indicates`` compares its column with the ``labels`` in its lanes. Any other holds
    the values from its column on. ``stand_ins`` replace missing values, lane by lane.
    """

    columns: Ints
    indicates: Flags
    labels: Floats
    stand_ins: Floats


@inlined
def _read(values: Floats, row: int, vectors: Vectors, index: int) -> Lanes:
    start = view(values, ONE) + (row * values.shape[1] + vectors.columns[index])
    stand_ins = view(vectors.stand_ins, EIGHT)[index]
    if not vectors.indicates[index]:
        numbers = view(start, EIGHT)[0]
        # Only NaN fails this test.
        return where(abs(numbers) > -1.0, numbers, stand_ins)
    label = first_lane(start[0])
    known = stand_ins if np.isnan(label) else splat(label, EIGHT)
    return where(abs(known - view(vectors.labels, EIGHT)[index]) < 0.5, splat(1.0, EIGHT), 0.0)


@lean_kernel
def add_up(values: Floats, rows: Ints, vectors: Vectors, sums: Floats) -> None:
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        for index in range(len(vectors.columns)):
            total = view(sums, EIGHT)[index]
            for row in rows[start : start + _ROWS_AT_ONCE]:
                total += _read(values, row, vectors, index)
            view(sums, EIGHT)[index] = total


@kernel
def sum_products(
    values: Floats,
    rows: Ints,
    vectors: Vectors,
    means: Floats,
    classes: tuple[Floats, bool],
    class_means: Floats,
) -> tuple[Floats, Floats]:
    """Sum each variable's squared deviations, and their products with those of the class's.

    ``classes`` has each row's class, and whether that is a label.
    """
    (targets, is_nominal), count = classes, len(vectors.columns)
    squares, products = np.zeros(len(means)), np.zeros((len(class_means), len(means)))
    own, of_class = np.empty((_ROWS_AT_ONCE, LANES)), np.empty((len(class_means), _ROWS_AT_ONCE))
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        part = rows[start : start + _ROWS_AT_ONCE]
        for label in range(len(class_means)):
            for place in range(len(part)):
                target = targets[np.uint64(part[place])]
                target = 1.0 * (target == label) if is_nominal else target
                of_class[label, place] = target - class_means[label]
        for index in range(count):
            mean, total = view(means, EIGHT)[index], view(squares, EIGHT)[index]
            for place in range(len(part)):
                deviations = _read(values, part[place], vectors, index) - mean
                view(own, EIGHT)[place], total = deviations, total + deviations * deviations
            view(squares, EIGHT)[index] = total
            for label in range(len(class_means)):
                total = view(products, EIGHT)[label * count + index]
                for place in range(len(part)):
                    total += view(own, EIGHT)[place] * of_class[label, place]
                view(products, EIGHT)[label * count + index] = total
    return squares, products


@kernel
def has_no_variance(values: Floats) -> bool:
    """Say whether WEKA's running variance is 0. That of a single value is not."""
    mean = squares = 0.0
    for count, value in enumerate(values):
        step = value - mean
        mean += step / (count + 1)
        squares += (value - mean) * step
    return len(values) > 1 and squares / (len(values) - 1) <= 0
