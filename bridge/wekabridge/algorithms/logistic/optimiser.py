"""WEKA's BFGS, which keeps its estimate of the Hessian as the factors L D L'.

On separable data the coefficients are wherever this optimiser stops, so no other will do. L has
ones on its diagonal, and ``columns[j, r]`` is its row r of column j.
"""

import numpy as np

from wekabridge.algorithms.logistic.likelihood import NOT_FINITE, Problem, find_gradient, objective
from wekabridge.algorithms.logistic.line_search import NEGLIGIBLE, Line, dot, search_line
from wekabridge.errors import TrainingError
from wekabridge.numerics import Floats
from wekabridge.numerics.arithmetic import sum_in_order
from wekabridge.numerics.compile import inlined, kernel
from wekabridge.training import Workers

_ITERATIONS_PER_ROUND = 200
#: A kernel returns after about this many products, so that Ctrl-C is seen.
_PRODUCTS_PER_CALL = 2**27


def minimise(problem: Problem, start: Floats, max_iterations: int, workers: Workers) -> Floats:
    """With ``max_iterations`` of -1, go on in rounds that each forget the Hessian."""
    size = len(start)
    line = Line(start.copy(), *np.empty((4, size)))
    per_call = 1 + _PRODUCTS_PER_CALL // (size * (size + len(problem.classes)))
    while True:
        value = objective(problem, line.start)
        find_gradient(problem, line.start, line.start_gradient)
        line.direction[:] = -line.start_gradient
        longest = 100 * max(float(np.sqrt(sum_in_order(line.direction**2))), size)
        factors = np.zeros((size, size)), np.ones(size), np.empty((2, size))
        count = _ITERATIONS_PER_ROUND if max_iterations == -1 else max_iterations
        for done in range(0, count, per_call):
            workers.check()
            value, has_converged = _iterate(
                problem, line, *factors, value, float(longest), min(per_call, count - done)
            )
            if has_converged:
                return line.start
        if max_iterations != -1:
            return line.start


@inlined
def _add_curvature(
    columns: Floats, diagonal: Floats, change: Floats, scale: float, solved: Floats
) -> None:
    """Add ``scale`` times the square of ``change``, and divide ``solved`` by the new L."""
    for j in range(len(diagonal)):
        pivot, before, known = change[j], diagonal[j], solved[j]
        diagonal[j] = before + scale * pivot * pivot
        gain = pivot * scale / diagonal[j]
        scale *= before / diagonal[j]
        for r in range(np.uint64(j + 1), np.uint64(len(diagonal))):
            left = change[r] - pivot * columns[j, r]
            entry = columns[j, r] + gain * left
            change[r], columns[j, r], solved[r] = left, entry, solved[r] - entry * known


@inlined
def _remove_curvature(
    columns: Floats, diagonal: Floats, vector: Floats, scale: float, solved: Floats
) -> None:
    """Add a negative ``scale`` times the square of ``vector``, which is L times ``solved``."""
    size, remaining = len(diagonal), 0.0
    for j in range(size):
        remaining += solved[j] * solved[j] / diagonal[j]
    damping = scale / (1 + np.sqrt(np.maximum(1 + scale * remaining, 0.0)))
    for j in range(size):
        pivot = solved[j]
        share = pivot * pivot / diagonal[j]
        shrink, remaining = 1 + damping * share, np.maximum(remaining - share, 0.0)
        rest = damping * damping * share * remaining
        ratio = shrink * shrink + (NEGLIGIBLE if j < size - 1 and rest <= NEGLIGIBLE else rest)
        diagonal[j] *= ratio
        gain, scale, root = scale * pivot / diagonal[j], scale / ratio, np.sqrt(ratio)
        damping *= (1 + root) / (root * (shrink + root))
        if j < size - 1 and not np.isfinite(damping):
            raise TrainingError(NOT_FINITE)
        for r in range(np.uint64(j + 1), np.uint64(size)):
            left = vector[r] - pivot * columns[j, r]
            vector[r], columns[j, r] = left, columns[j, r] + gain * left


@inlined
def _solve(columns: Floats, diagonal: Floats, vector: Floats) -> None:
    """Divide ``vector`` by L D L'."""
    size = len(diagonal)
    for j in range(size):
        scale = diagonal[j]
        known = vector[j] = vector[j] / scale
        for r in range(np.uint64(j + 1), np.uint64(size)):
            vector[r] -= columns[j, r] * scale * known
    for j in range(size - 1, -1, -1):
        total = vector[j]
        for r in range(np.uint64(j + 1), np.uint64(size)):
            total -= columns[j, r] * vector[r]
        if np.isnan(total):
            raise TrainingError(NOT_FINITE)
        vector[j] = total


@kernel
def _iterate(
    problem: Problem,
    line: Line,
    columns: Floats,
    diagonal: Floats,
    scratch: Floats,
    value: float,
    longest: float,
    count: int,
) -> tuple[float, bool]:
    """Move ``line.start`` up to ``count`` times. Return the objective, and whether it is done."""
    start, start_gradient, direction, point, gradient = line
    change, solved = scratch[0], scratch[1]
    for _ in range(count):
        value, slope, has_moved = search_line(problem, line, value, longest)
        if not has_moved:
            return value, True
        move = steepness = curvature = squared_length = 0.0
        for i in range(len(point)):
            step, change[i] = point[i] - start[i], gradient[i] - start_gradient[i]
            start[i], solved[i] = point[i], start_gradient[i]
            curvature += step * change[i]
            squared_length += step * step
            move = max(move, abs(step) / max(abs(point[i]), 1.0))
            steepness = max(
                steepness, abs(gradient[i]) * max(abs(direction[i]), 1.0) / max(abs(value), 1.0)
            )
        if move < NEGLIGIBLE or steepness < NEGLIGIBLE or abs(curvature) < NEGLIGIBLE:
            return value, True
        least = NEGLIGIBLE * np.sqrt(squared_length) * np.sqrt(dot(change, change))
        if not curvature < max(least, NEGLIGIBLE):
            _add_curvature(columns, diagonal, change, 1 / curvature, solved)
            _remove_curvature(columns, diagonal, start_gradient, 1 / slope, solved)
        for i in range(len(point)):
            start_gradient[i], direction[i] = gradient[i], -gradient[i]
        _solve(columns, diagonal, direction)
    return value, False
