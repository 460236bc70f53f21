"""The objective that Logistic minimises, its gradient, and the probabilities of a fitted model.

Each sum keeps WEKA's order, so the values are held twice. A row's score adds along the row, and
``blocks[row // BLOCK, column, row % BLOCK]`` gives each row a lane. The gradient adds down a
column, and ``rows[row, column]`` gives each column one. The first column is all ones.
"""

from typing import NamedTuple

import numpy as np

from wekabridge.errors import TrainingError
from wekabridge.numerics import Floats, Ints
from wekabridge.numerics.bulk_math import exponentiate, take_logarithms
from wekabridge.numerics.compile import inlined, kernel
from wekabridge.numerics.java_math import MathCode
from wekabridge.numerics.lanes import EIGHT, ONE, lane_bits, splat, view, where, width_of

BLOCK = 32
#: What taking logarithms needs.
SCRATCH_LINES = 4
_WIDE = width_of(BLOCK)
NOT_FINITE = (
    "Logistic cannot be trained on this data: its optimiser meets numbers that are infinite or "
    "too large. Correct or rescale the largest values."
)


class Problem(NamedTuple):
    """``scores[block, class, lane]`` are those of the latest objective. The last class has none.

    ``shares`` is scratch with a line for each class to spare, and ``sums`` for a gradient whose
    rows are padded to whole vectors. ``weights`` and ``rows`` have room to read past their ends.
    """

    blocks: Floats
    rows: Floats
    classes: Ints
    weights: Floats
    scores: Floats
    shares: Floats
    sums: Floats
    ridge: float
    math: MathCode


@kernel
def add_moments(values: Floats, weights: Floats, sums: Floats, squares: Floats) -> None:
    for row in range(len(values)):
        for column in range(len(sums)):
            weighted = weights[row] * values[row, column]
            sums[column] += weighted
            squares[column] += weighted * values[row, column]


@kernel
def lay_out(values: Floats, centres: Floats, scales: Floats, blocks: Floats, rows: Floats) -> None:
    for row in range(len(values)):
        rows[row, 0] = 1.0
        for column in range(len(centres)):
            rows[row, column + 1] = (values[row, column] - centres[column]) / scales[column]
        for column in range(len(centres) + 1):
            blocks[row // BLOCK, column, row % BLOCK] = rows[row, column]


@inlined
def _score(blocks: Floats, block: int, point: Floats, scores: Floats) -> None:
    width, class_count = blocks.shape[1], scores.shape[1]
    columns = view(blocks, _WIDE) + block * width
    for label in range(class_count):
        total = splat(0.0, _WIDE)
        for column in range(width):
            total += columns[column] * point[np.uint64(label * width + column)]
        view(scores, _WIDE)[block * class_count + label] = total


@kernel
def objective(problem: Problem, point: Floats) -> float:
    """Return the negative log-likelihood with the ridge's penalty."""
    blocks, _, classes, weights, scores, shares, _, ridge, math = problem
    width, class_count, total = blocks.shape[1], scores.shape[1], 0.0
    scratch = view(shares, _WIDE)
    for block in range(len(blocks)):
        _score(blocks, block, point, scores)
        # This is the logarithm of 1 plus the exponential of each score so far.
        so_far = splat(0.0, _WIDE)
        for label in range(class_count):
            score = view(scores, _WIDE)[block * class_count + label]
            # Beyond 40, the exponential is lost in adding 1.
            scratch[0] = -where(abs(score - so_far) > 40.0, 40.0, abs(score - so_far))
            exponentiate(math, view(shares, EIGHT), shares.shape[1])
            scratch[0] = 1.0 + scratch[0]
            take_logarithms(math, shares)
            so_far = where(so_far > score, so_far, score) + scratch[0]
            scratch[label + SCRATCH_LINES] = score
        scratch[0], scratch[class_count + SCRATCH_LINES] = so_far, splat(0.0, _WIDE)
        for lane in range(min(BLOCK, len(classes) - block * BLOCK)):
            row = np.uint64(block * BLOCK + lane)
            own = shares[np.uint64(classes[row] + SCRATCH_LINES), lane]
            total -= weights[row] * (own - shares[0, lane])
    for label in range(class_count):
        for column in range(1, width):
            total += ridge * point[label * width + column] * point[label * width + column]
    if np.isnan(total):
        raise TrainingError(NOT_FINITE)
    return total


@kernel
def find_gradient(problem: Problem, point: Floats, gradient: Floats) -> None:
    """``point`` must be that of the latest :func:`objective`, whose scores this uses."""
    blocks, rows, classes, weights, scores, shares, sums, ridge, math = problem
    width, class_count, vectors_per_row = blocks.shape[1], scores.shape[1], sums.shape[1] // BLOCK
    scratch, totals, is_lost = view(shares, _WIDE), view(sums, _WIDE), 0
    for index in range(class_count * vectors_per_row):
        totals[index] = splat(0.0, _WIDE)
    for block in range(len(blocks)):
        first, own_scores = block * BLOCK, view(scores, _WIDE) + block * class_count
        count, greatest = min(BLOCK, len(classes) - first), own_scores[0]
        for label in range(class_count):
            greatest = where(own_scores[label] > greatest, own_scores[label], greatest)
        for label in range(class_count):
            scratch[label] = own_scores[label] - greatest
        scratch[class_count] = -greatest
        exponentiate(math, view(shares, EIGHT), (class_count + 1) * BLOCK)
        divisor = scratch[class_count]
        for label in range(class_count):
            divisor += scratch[label]
        is_lost |= ~lane_bits(divisor > 0.0) & ((1 << count) - 1)
        for label in range(class_count):
            scratch[0] = view(weights, _WIDE)[block] * (scratch[label] / divisor)
            # A row of another class takes away 0, which spares a branch.
            for lane in range(count):
                row = np.uint64(first + lane)
                shares[class_count, lane] = weights[row] * (classes[row] == label)
            for part in range(vectors_per_row):
                total = totals[label * vectors_per_row + part]
                for lane in range(count):
                    start = (first + lane) * rows.shape[1] + part * BLOCK
                    values = view(view(rows, ONE) + start, _WIDE)[0]
                    total = total + shares[0, lane] * values - shares[class_count, lane] * values
                totals[label * vectors_per_row + part] = total
    if is_lost:
        raise TrainingError(NOT_FINITE)
    for label in range(class_count):
        gradient[label * width] = sums[label, 0]
        for column in range(1, width):
            place = label * width + column
            gradient[place] = sums[label, column] + 2 * ridge * point[place]


@kernel
def find_probabilities(
    math: MathCode, blocks: Floats, point: Floats, scores: Floats, shares: Floats, answers: Floats
) -> None:
    """Each class has its own divisor, so a row's probabilities may not add up to exactly 1."""
    class_count, scratch = scores.shape[1], view(shares, _WIDE)
    for block in range(len(blocks)):
        _score(blocks, block, point, scores)
        own_scores = view(scores, _WIDE) + block * class_count
        for label in range(class_count + 1):
            own = own_scores[label] if label < class_count else splat(0.0, _WIDE)
            for other in range(class_count):
                scratch[other] = own_scores[other] - own
            scratch[class_count] = -own
            exponentiate(math, view(shares, EIGHT), (class_count + 1) * BLOCK)
            for other in range(class_count):
                scratch[0] = scratch[0] + scratch[other + 1]
            for lane in range(min(BLOCK, len(answers) - block * BLOCK)):
                answers[block * BLOCK + lane, label] = 1 / shares[0, lane]
