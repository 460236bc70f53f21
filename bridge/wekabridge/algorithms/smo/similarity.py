"""Kernel values between a row and a list of rows, with one of the list in each lane."""

from typing import NamedTuple

import numpy as np

from wekabridge.numerics import Floats
from wekabridge.numerics.bulk_math import GROUP, exponentiate
from wekabridge.numerics.compile import inlined, kernel, subroutine
from wekabridge.numerics.java_math import MathCode
from wekabridge.numerics.lanes import (
    EIGHT,
    ONE,
    View,
    aligned_zeros,
    first_lane,
    splat,
    view,
    where,
    width_of,
)
from wekabridge.numerics.portable_power import power

BLOCK = 32
_WIDE = width_of(BLOCK)


class Formula(NamedTuple):
    is_rbf: bool
    gamma: float
    lower_order: bool
    exponent: float
    math: MathCode


def padded(height: int, count: int) -> Floats:
    """Return rows with room for whole vectors, whose starts do not compete for a cache's sets."""
    return aligned_zeros(height, -(-count // BLOCK) * BLOCK + 8)


@inlined
def dot(rows: Floats, first: int, others: Floats, second: int) -> float:
    total = 0.0
    for column in range(rows.shape[1]):
        total += rows[np.uint64(first), column] * others[np.uint64(second), column]
    return total


@inlined
def multiply_two(
    rows: Floats, first: int, second: int, columns: Floats, count: int, products: Floats
) -> None:
    """Give ``products[0]`` and ``[1]`` two rows' dot products with the first of ``columns``."""
    for start in range(0, count, BLOCK):
        one = other = splat(0.0, _WIDE)
        for column in range(rows.shape[1]):
            listed = view(view(columns, ONE) + (column * columns.shape[1] + start), _WIDE)[0]
            one += rows[np.uint64(first), column] * listed
            other += rows[np.uint64(second), column] * listed
        view(view(products, ONE) + start, _WIDE)[0] = one
        view(view(products, ONE) + (products.shape[1] + start), _WIDE)[0] = other


@inlined
def line_of(array: Floats, line: int) -> View:
    return view(view(array, ONE) + line * array.shape[1], EIGHT)


@subroutine
def finish(
    formula: Formula, values: View, own_length: float, lengths: View, turned: View, count: int
) -> None:
    """Turn one row's dot products into kernel values.

    The lengths are squared. ``turned`` is positive where the other row comes first in the formula.
    """
    for index in range((count + GROUP - 1) // GROUP * (GROUP // 8)):
        product = values[index]
        if formula.is_rbf:
            first = where(turned[index] > 0.0, lengths[index], own_length)
            second = where(turned[index] > 0.0, own_length, lengths[index])
            values[index] = -formula.gamma * (first - 2.0 * product + second)
        else:
            product = product + 1.0 if formula.lower_order else product
            values[index] = product * product if formula.exponent == 2 else product
    if formula.is_rbf:
        exponentiate(formula.math, values, count)
    elif formula.exponent != 1 and formula.exponent != 2:
        singles = view(values, ONE)
        for index in range(count):
            singles[index] = splat(power(first_lane(singles[index]), formula.exponent), ONE)


@kernel
def add_similarities(
    formula: Formula, columns: Floats, vectors: Floats, coefficients: Floats, scratch: Floats
) -> None:
    """Add each support vector's term to the outputs in ``scratch[3]``, with a row in each lane.

    ``columns`` ends with the rows' squared lengths, and ``scratch[2]`` is all ones.
    """
    count, outputs = columns.shape[1] - 8, line_of(scratch, 3)
    lengths, turned = line_of(columns, len(columns) - 1), line_of(scratch, 2)
    for first in range(0, len(vectors), 2):
        multiply_two(vectors, first, min(first + 1, len(vectors) - 1), columns, count, scratch)
        for vector in range(first, min(first + 2, len(vectors))):
            values = line_of(scratch, vector - first)
            finish(formula, values, dot(vectors, vector, vectors, vector), lengths, turned, count)
            for index in range(count // 8):
                outputs[index] = outputs[index] + coefficients[vector] * values[index]


def all_products(rows: Floats) -> Floats:
    """Return the dot product of each pair of rows."""
    columns, products = padded(rows.shape[1], len(rows)), np.empty((len(rows), len(rows)))
    columns[:, : len(rows)] = rows.T
    _multiply_all(rows, columns, padded(2, len(rows)), products)
    return products


@kernel
def _multiply_all(rows: Floats, columns: Floats, scratch: Floats, products: Floats) -> None:
    for first in range(0, len(rows), 2):
        last = min(first + 1, len(rows) - 1)
        multiply_two(rows, first, last, columns, last + 1, scratch)
        for row in range(first, last + 1):
            for other in range(row + 1):
                products[row, other] = products[other, row] = scratch[row - first, other]


@kernel
def squared_lengths(rows: Floats) -> Floats:
    lengths = np.empty(len(rows))
    for row in range(len(rows)):
        lengths[row] = dot(rows, row, rows, row)
    return lengths


@kernel
def weighted_sums(rows: Floats, weights: Floats) -> Floats:
    """WEKA keeps no weight of 0, so an infinite value under one does no harm."""
    sums = np.empty(len(rows))
    for row in range(len(rows)):
        total = 0.0
        for column in range(len(weights)):
            total += rows[row, column] * weights[column] if weights[column] != 0 else 0.0
        sums[row] = total
    return sums
