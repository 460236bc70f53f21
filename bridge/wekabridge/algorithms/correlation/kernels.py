"""Pearson's correlation of many columns with a few, with the many side by side in SIMD lanes."""

import numpy as np

from wekabridge.numerics import Floats, Ints
from wekabridge.numerics.compile import inlined, kernel


@inlined
def _read_row(values: Floats, row: int, source: tuple[Ints, Ints, Floats], out: Floats) -> None:
    columns, labels, stand_ins = source
    for place in range(len(out)):
        value = values[np.uint64(row), np.uint64(columns[place])]
        value = stand_ins[place] if np.isnan(value) else value
        out[place] = value if labels[place] < 0 else value == labels[place]


@kernel
def correlations(
    values: Floats, rows: Ints, source: tuple[Ints, Ints, Floats], target_count: int
) -> tuple[Floats, Floats]:
    """Return each of the first ``target_count`` variables' correlation with all, and their sums.

    ``source`` has each variable's column, the label that it indicates or -1 for the number itself,
    and what stands in for a missing value. As in WEKA, an undefined correlation is 1.
    """
    count = len(source[0])
    cells, sums, means, squares = np.empty(count), np.zeros(count), np.empty(count), np.zeros(count)
    products = np.zeros((target_count, count))
    for row in rows:
        _read_row(values, row, source, cells)
        for place in range(count):
            sums[place] += cells[place]
    for place in range(count):
        means[place] = sums[place] / len(rows)
    for row in rows:
        _read_row(values, row, source, cells)
        for place in range(count):
            cells[place] -= means[place]
            squares[place] += cells[place] * cells[place]
        for target in range(target_count):
            deviation = cells[target]
            for place in range(count):
                products[target, place] += cells[place] * deviation
    for target in range(target_count):
        for place in range(count):
            both = squares[place] * squares[target]
            is_undefined = len(rows) <= 1 or both == 0
            products[target, place] = (
                1.0 if is_undefined else products[target, place] / np.sqrt(both)
            )
    return products, sums


@kernel
def has_no_variance(values: Floats) -> bool:
    """Say whether WEKA's running variance is 0. That of a single value is not."""
    mean = squares = 0.0
    for count, value in enumerate(values):
        step = value - mean
        mean += step / (count + 1)
        squares += (value - mean) * step
    return len(values) > 1 and squares / (len(values) - 1) <= 0
