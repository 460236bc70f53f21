"""Least squares, in the order of operations of the reference BLAS and LAPACK that WEKA ships.

Each sum runs in order. SIMD lanes hold neighbouring sums, and never parts of one.
"""

import numpy as np

from wekabridge.numerics import Floats, Ints
from wekabridge.numerics.compile import inlined, kernel

#: LAPACK factors this many rows at a time, which decides the last bits.
_BLOCK = 64
_ROWS_AT_ONCE = 4
_ROWS_IN_CACHE = 512


@kernel
def add_products(
    values: Floats, weights: Floats, centres: Floats, divisors: Floats, products: Floats
) -> None:
    """Sum the products of each pair of scaled and weighted columns, on and above the diagonal."""
    width = np.uint64(len(centres))
    scaled = np.empty((_ROWS_AT_ONCE, len(centres)))
    for start in range(0, len(values), _ROWS_AT_ONCE):
        for offset in range(_ROWS_AT_ONCE):
            row = min(start + offset, len(values) - 1)
            root, is_past_end = np.sqrt(weights[row]), start + offset > row
            for column in range(width):
                cell = (values[row, column] - centres[column]) / divisors[column] * root
                scaled[offset, column] = 0.0 if is_past_end else cell
        for first in range(width):
            a, b, c, d = scaled[0, first], scaled[1, first], scaled[2, first], scaled[3, first]
            for second in range(first & ~np.uint64(3), width):
                products[first, second] = (
                    products[first, second]
                    + a * scaled[0, second]
                    + b * scaled[1, second]
                    + c * scaled[2, second]
                    + d * scaled[3, second]
                )


@inlined
def _sum_rows(upper: Floats, row: int, start: int, stop: int, end: int, sums: Floats) -> None:
    """Sum, over rows ``start`` to ``stop``, column ``row`` times each from itself to ``end``."""
    for column in range(np.uint64(row), np.uint64(end)):
        sums[column] = 0.0
    for above in range(start, stop):
        factor = upper[above, row]
        for column in range(np.uint64(row), np.uint64(end)):
            sums[column] += upper[above, column] * factor


@kernel
def factor(products: Floats, chosen: Ints, ridge: float, upper: Floats) -> bool:
    """Fill ``upper`` with the Cholesky factor of the chosen columns, and say if they have one."""
    count, sums = len(chosen), np.empty(len(chosen))
    for row in range(count):
        start = row - row % _BLOCK
        end = min(start + _BLOCK, count)
        for column in range(row, count):
            upper[row, column] = products[chosen[row], chosen[column]]
        upper[row, row] += ridge
        # Earlier blocks are summed before they are subtracted, and so is this one's own square.
        _sum_rows(upper, row, 0, start, count, sums)
        for column in range(row, count):
            upper[row, column] -= sums[column]
        _sum_rows(upper, row, start, row, end, sums)
        if upper[row, row] - sums[row] <= 0:
            return False
        pivot = upper[row, row] = np.sqrt(upper[row, row] - sums[row])
        for column in range(row + 1, end):
            upper[row, column] = (upper[row, column] - sums[column]) * (1 / pivot)
        # To the right of the square, products are subtracted one at a time.
        for above in range(start, row):
            scale = upper[above, row]
            for right in range(np.uint64(end), np.uint64(count)):
                upper[row, right] -= scale * upper[above, right]
        for column in range(end, count):
            upper[row, column] /= pivot
    return True


@kernel
def solve(upper: Floats, solution: Floats) -> None:
    """Turn the right-hand side in ``solution`` into the solution, given the factor."""
    count = len(solution)
    for row in range(count):
        known = solution[row] = solution[row] / upper[row, row]
        for later in range(row + 1, count):
            solution[later] -= upper[row, later] * known
    for row in range(count - 1, -1, -1):
        if solution[row] != 0:
            known = solution[row] = solution[row] / upper[row, row]
            for earlier in range(row):
                solution[earlier] -= known * upper[earlier, row]


@kernel
def evaluate(
    columns: Floats, chosen: Ints, coefficients: Floats, intercept: float, predictions: Floats
) -> None:
    """``columns`` has the values attribute by attribute."""
    for start in range(0, len(predictions), _ROWS_IN_CACHE):
        first, last = np.uint64(start), np.uint64(min(start + _ROWS_IN_CACHE, len(predictions)))
        for row in range(first, last):
            predictions[row] = 0.0
        for term in range(len(chosen)):
            column, coefficient = chosen[term], coefficients[term]
            for row in range(first, last):
                predictions[row] += coefficient * columns[column, row]
        for row in range(first, last):
            predictions[row] += intercept


@kernel
def squared_error(predictions: Floats, targets: Floats) -> float:
    total = 0.0
    for row in range(len(targets)):
        error = predictions[row] - targets[row]
        total += error * error
    return total
