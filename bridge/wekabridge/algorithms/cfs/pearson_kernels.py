"""Pearson's correlation as CFS computes it, with an indicator for each label of an attribute."""

from typing import NamedTuple

import numpy as np

from wekabridge.numerics import Flags, Floats, Ints
from wekabridge.numerics.compile import inlined, kernel


class Deviations(NamedTuple):
    """Attributes by rows: a number less its mean, or a label.

    From its ``starts`` on, an attribute has one place for each label, or one for its numbers, in
    ``shares`` (of the rows) and ``squares`` (the sum of squared deviations).
    """

    cells: Floats
    is_nominal: Flags
    starts: Ints
    shares: Floats
    squares: Floats


@inlined
def _centre(cells: Floats) -> float:
    """Subtract the mean, which also stands for a missing value, and return the sum of squares."""
    total = known = squares = 0.0
    for cell in cells:
        if not np.isnan(cell):
            total, known = total + cell, known + 1
    mean = total / known if known else 0.0
    for row in range(len(cells)):
        cells[row] = 0.0 if np.isnan(cells[row]) else cells[row] - mean
        squares += cells[row] * cells[row]
    return squares


@inlined
def _fill_labels(cells: Floats, missing_separate: bool, shares: Floats, squares: Floats) -> None:
    """A missing label becomes the last one, or else the most common."""
    for cell in cells:
        if not np.isnan(cell):
            shares[int(cell)] += 1
    stand_in = len(shares) - 1
    if not missing_separate:
        for label in range(len(shares) - 1, -1, -1):
            stand_in = label if shares[label] >= shares[stand_in] else stand_in
    for row in range(len(cells)):
        if np.isnan(cells[row]):
            cells[row] = stand_in
            shares[stand_in] += 1
    for label in range(len(shares)):
        shares[label] /= len(cells)
    for cell in cells:
        for label in range(len(shares)):
            deviation = (cell == label) - shares[label]
            squares[label] += deviation * deviation


@kernel
def find_deviations(deviations: Deviations, missing_separate: bool, scales: Floats) -> None:
    """Turn values into deviations, and find each attribute's standard deviation."""
    for column in range(len(scales)):
        cells, places = deviations.cells[column], deviations.starts[column : column + 2]
        shares = deviations.shares[places[0] : places[1]]
        squares = deviations.squares[places[0] : places[1]]
        if deviations.is_nominal[column]:
            _fill_labels(cells, missing_separate, shares, squares)
        else:
            shares[0], squares[0] = 1.0, _centre(cells)
        variance = 0.0
        for label in range(len(shares)):
            variance += shares[label] * (squares[label] / len(cells))
        varies = variance != 0 if deviations.is_nominal[column] else squares[0] != 0
        scales[column] = np.sqrt(variance) if varies else 1.0


@inlined
def _size(product: float, squares: float, undefined: float) -> float:
    return float(abs(product / np.sqrt(squares))) if squares > 0 else undefined


@inlined
def _with_labels(deviations: Deviations, first: int, second: int, undefined: float) -> float:
    """The first attribute is nominal. Each pair of labels counts by its share of the rows."""
    above, beside, starts = deviations.cells[first], deviations.cells[second], deviations.starts
    shares = deviations.shares[starts[first] : starts[first + 1]]
    other_shares = deviations.shares[starts[second] : starts[second + 1]]
    products = np.zeros((len(other_shares), len(shares)))
    counts, is_nominal = np.zeros(products.shape), deviations.is_nominal[second]
    for row in range(len(above)):
        counts[int(beside[row]) if is_nominal else 0, int(above[row])] += 1
        for other in range(len(other_shares)):
            factor = (beside[row] == other) - other_shares[other] if is_nominal else beside[row]
            for label in range(len(shares)):
                products[other, label] += ((above[row] == label) - shares[label]) * factor
    total = 0.0
    for label in range(len(shares)):
        for other in range(len(other_shares)):
            squares = deviations.squares[starts[first] + label]
            squares *= deviations.squares[starts[second] + other]
            size = _size(products[other, label], squares, undefined)
            total += counts[other, label] / len(above) * size
    return undefined if total == 0 else total


@kernel
def correlate_pairs(
    deviations: Deviations, firsts: Ints, seconds: Ints, target: int, scores: Floats
) -> None:
    cells, starts = deviations.cells, deviations.starts
    for place in range(len(scores)):
        first, second = firsts[place], seconds[place]
        undefined = 0.0 if target in (first, second) else 1.0
        if not deviations.is_nominal[first]:
            first, second = second, first
        if deviations.is_nominal[first]:
            scores[place] = _with_labels(deviations, first, second, undefined)
            continue
        product = 0.0
        for row in range(cells.shape[1]):
            product += cells[first, row] * cells[second, row]
        squares = deviations.squares[starts[first]] * deviations.squares[starts[second]]
        scores[place] = _size(product, squares, undefined)
