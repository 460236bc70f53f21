"""How far WEKA's optimiser moves along a direction.

A point is *low* if the objective has fallen by enough for its distance, and is accepted if the
slope there has also flattened by enough.
"""

from typing import NamedTuple

import numpy as np

from wekabridge.algorithms.logistic.likelihood import NOT_FINITE, Problem, find_gradient, objective
from wekabridge.errors import TrainingError
from wekabridge.numerics import Floats
from wekabridge.numerics.compile import inlined, kernel

#: The root of a double's precision, below which WEKA takes a number for 0.
NEGLIGIBLE = 2.0**-26

_LEAST_FALL, _FLAT_ENOUGH, _LEAST_MOVE = 1e-4, 0.9, 1e-6


class Line(NamedTuple):
    """Where a search starts and heads, and the point that it tried last."""

    start: Floats
    start_gradient: Floats
    direction: Floats
    point: Floats
    gradient: Floats


@inlined
def dot(first: Floats, second: Floats) -> float:
    total = 0.0
    for index in range(len(first)):
        total += first[index] * second[index]
    return total


@kernel
def _move(problem: Problem, line: Line, step: float) -> float:
    for index in range(len(line.point)):
        line.point[index] = line.start[index] + step * line.direction[index]
    return objective(problem, line.point)


@kernel
def _slope_here(problem: Problem, line: Line) -> float:
    find_gradient(problem, line.point, line.gradient)
    return dot(line.gradient, line.direction)


@inlined
def _shorter_step(
    slope: float, step: float, rise: float, earlier: float, earlier_rise: float
) -> float:
    """Return the least point of a parabola through one try, or of a cubic through two."""
    if earlier == 0:
        return float(np.maximum(-0.5 * step * slope / (rise / step - slope), 0.1 * step))
    excess, earlier_excess = rise - step * slope, earlier_rise - earlier * slope
    square, earlier_square = step * step, earlier * earlier
    cubic = (excess / square - earlier_excess / earlier_square) / (step - earlier)
    bend = (-earlier * excess / square + step * earlier_excess / earlier_square) / (step - earlier)
    if cubic == 0:
        least = -slope / (2 * bend)
    else:
        root = np.sqrt(np.maximum(bend * bend - 3 * cubic * slope, 0.0))
        least = np.minimum(-bend + root, np.finfo(np.float64).max) / (3 * cubic)
    return float(np.maximum(np.minimum(least, 0.5 * step), 0.1 * step))


@kernel
def search_line(
    problem: Problem, line: Line, start_value: float, longest: float
) -> tuple[float, float, bool]:
    """Set ``line.point`` and its gradient.

    Return the objective, the slope at the start, and whether it moved. The direction is first
    shortened to ``longest``.
    """
    direction, length = line.direction, np.sqrt(dot(line.direction, line.direction))
    most_step, reach = 1.0 if length > longest else longest / length, 0.0
    for index in range(len(direction)):
        direction[index] *= longest / length if length > longest else 1.0
        reach = max(reach, abs(direction[index]) / max(abs(line.start[index]), 1.0))
    slope = dot(line.start_gradient, direction)
    if slope > NEGLIGIBLE:
        raise TrainingError(NOT_FINITE)
    if abs(slope) <= NEGLIGIBLE or not reach > NEGLIGIBLE:
        return start_value, slope, False

    # Shorten the step until a point is low.
    least_step, flat = _LEAST_MOVE / reach, _FLAT_ENOUGH * slope
    step, earlier, earlier_value, first_value = 1.0, 0.0, start_value, start_value
    while True:
        value = _move(problem, line, step)
        while np.isinf(value):
            step, first_value = step * 0.5, np.inf
            if step <= NEGLIGIBLE * NEGLIGIBLE:
                _slope_here(problem, line)
                return value, slope, True
            value = _move(problem, line, step)
        if value <= start_value + _LEAST_FALL * step * slope:
            break
        if step < least_step:
            if not first_value < start_value:
                return start_value, slope, False
            _move(problem, line, 1.0)
            _slope_here(problem, line)
            return value, slope, True
        if earlier == 0 and not np.isinf(first_value):
            first_value = value
        shorter = _shorter_step(
            slope, step, value - start_value, earlier, earlier_value - start_value
        )
        step, earlier, earlier_value = shorter, step, value
    new_slope = _slope_here(problem, line)
    near, near_value, far, far_value = step, value, earlier, earlier_value

    # If the first point was low but steep, lengthen the step until one is not.
    if earlier == 0:
        near, near_value, is_low = 1.0, start_value, True
        while is_low and step < most_step and not new_slope >= flat:
            near, near_value, step = step, value, min(2 * step, most_step)
            value = _move(problem, line, step)
            is_low = not value > start_value + _LEAST_FALL * step * slope
            if is_low:
                new_slope = _slope_here(problem, line)
        far, far_value = step, value

    # Close in between the near point and the far one.
    gap = far - near
    while new_slope < flat and gap >= least_step:
        advance = -0.5 * new_slope * gap * gap / (far_value - near_value - new_slope * gap)
        advance = 0.2 * gap if advance < 0.2 * gap else advance
        step, advance = (far, gap) if near + advance >= far else (near + advance, advance)
        value = _move(problem, line, step)
        if value > start_value + _LEAST_FALL * step * slope:
            gap, far_value = advance, value
        else:
            new_slope = _slope_here(problem, line)
            near, near_value, gap = step, value, gap - advance
    if new_slope < flat:
        value = near_value
        _move(problem, line, near)
        _slope_here(problem, line)
    return value, slope, True
