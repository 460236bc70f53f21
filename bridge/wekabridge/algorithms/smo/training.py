"""Platt's method for one pair of classes, with the two thresholds of Keerthi and others.

A row is *free* if its multiplier is between 0 and its bound. One that is not is *upper* or
*lower*, after the threshold that it may set. The path depends on the order of two lists, of the
free rows and of the support vectors, which WEKA reads from the newest to the oldest.
"""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from wekabridge.algorithms.smo.cache import MISS, look_up, look_up_list
from wekabridge.algorithms.smo.similarity import dot, finish, line_of, multiply_two
from wekabridge.algorithms.smo.state import (
    ASKED,
    HAS_STEPPED,
    IS_FULL_SWEEP,
    LENGTHS,
    LOW,
    LOW_ROW,
    MISSED,
    NEXT_ROW,
    UP,
    UP_ROW,
    Problem,
    RowList,
    State,
    keep_listed,
)
from wekabridge.numerics import Floats, Ints
from wekabridge.numerics.compile import inlined, lean_kernel, subroutine

_LARGEST = float(np.finfo(np.float64).max)
_SNAP = 1000 * 2.0**-1074


@inlined
def _is_upper(problem: Problem, state: State, row: int) -> bool:
    """Of a row that is not free."""
    return bool((problem.signs[row] > 0) == (state.alphas[row] == 0))


@inlined
def _offer_threshold(problem: Problem, state: State, row: int) -> None:
    side, error = UP if _is_upper(problem, state, row) else LOW, state.errors[row]
    if error < state.thresholds[UP] if side == UP else error > state.thresholds[LOW]:
        state.thresholds[side], state.counters[side] = error, row


@inlined
def _multiply(problem: Problem, rows: tuple[int, int], listed: RowList, products: Floats) -> None:
    """Give ``products[0]`` and ``[1]`` two rows' dot products with each listed row."""
    count = listed.places[-1]
    if not len(problem.products):
        multiply_two(problem.rows, rows[0], rows[1], listed.columns, count, products)
        return
    for line in range(2):
        kept = problem.products[rows[line]]
        for place in range(count):
            products[line, place] = kept[np.uint64(listed.members[place])]


@subroutine
def _sum_over_support(problem: Problem, state: State, row: int) -> float:
    (members, places, columns), scratch = state.support, state.scratch
    count, total = places[-1], 0.0
    state.counters[ASKED] += count
    state.counters[MISSED] += look_up_list(state.cache, (row, row), members, count, state.outcomes)
    _multiply(problem, (row, row), state.support, scratch)
    lengths, turned = line_of(columns, len(columns) - 1), line_of(state.outcomes, 0)
    finish(problem.formula, line_of(scratch, 0), problem.lengths[row], lengths, turned, count)
    if problem.formula.is_rbf and places[row] >= 0:
        scratch[0, places[row]] = 1.0
    for place in range(count - 1, -1, -1):
        member = np.uint64(members[np.uint64(place)])
        total += problem.signs[member] * state.alphas[member] * scratch[0, np.uint64(place)]
    return total


@inlined
def _output(problem: Problem, state: State, row: int) -> float:
    if problem.is_linear:
        return dot(state.weights, 0, problem.rows, row)
    return _sum_over_support(problem, state, row)


@inlined
def _own_values(
    problem: Problem, state: State, first: int, second: int
) -> tuple[float, float, float]:
    """Return the kernel's values for the first row with itself, the pair, and the second row."""
    scratch, lengths = state.scratch, problem.lengths
    for place in range(3):
        state.outcomes[0, place] = look_up(
            state.cache, first if place < 2 else second, first if place < 1 else second
        )
        state.counters[MISSED] += state.outcomes[0, place] == MISS
    state.counters[ASKED] += 3
    scratch[0, 0] = lengths[first]
    scratch[0, 2] = lengths[second]
    scratch[LENGTHS, 1] = lengths[second]
    if len(problem.products):
        scratch[0, 1] = problem.products[first, second]
    else:
        scratch[0, 1] = dot(problem.rows, first, problem.rows, second)
    others, turned = line_of(scratch, LENGTHS), line_of(state.outcomes, 0)
    # With a plain 3, numba would compile another version for that constant.
    finish(problem.formula, line_of(scratch, 0), lengths[first], others, turned, int(np.int64(3)))
    if problem.formula.is_rbf:
        return 1.0, scratch[0, 1], 1.0
    return scratch[0, 0], scratch[0, 1], scratch[0, 2]


@subroutine
def _update_errors(
    problem: Problem, state: State, rows: tuple[int, int], moves: tuple[float, float]
) -> None:
    """Update the other free rows' errors after a step, and find the thresholds among all."""
    (members, places, columns), scratch, errors = state.free, state.scratch, state.errors
    (first, second), count = rows, places[-1]
    state.counters[ASKED] += 2 * (count - (places[first] >= 0) - (places[second] >= 0))
    state.counters[MISSED] += look_up_list(state.cache, rows, members, count, state.outcomes)
    _multiply(problem, rows, state.free, scratch)
    lengths = line_of(columns, len(columns) - 1)
    for line in range(0 if problem.is_linear else 2):
        values, turned = line_of(scratch, line), line_of(state.outcomes, line)
        finish(problem.formula, values, problem.lengths[rows[line]], lengths, turned, count)
    up, low, up_row, low_row = _LARGEST, -_LARGEST, -1, -1
    for later in range(count):
        place = np.uint64(count - 1 - later)
        member = members[place]
        error = errors[np.uint64(member)]
        if member != first and member != second:
            error += moves[0] * scratch[0, place] + moves[1] * scratch[1, place]
            errors[np.uint64(member)] = error
        if error < up:
            up, up_row = error, member
        if error > low:
            low, low_row = error, member
    state.thresholds[UP], state.thresholds[LOW] = up, low
    state.counters[UP_ROW], state.counters[LOW_ROW] = up_row, low_row


@inlined
def _snapped(alpha: float, bound: float) -> float:
    return bound if alpha > bound - _SNAP * bound else 0.0 if alpha <= _SNAP * bound else alpha


@subroutine
def _step(problem: Problem, state: State, first: int, second: int) -> bool:
    """Optimise two rows' multipliers together, and say whether they moved."""
    alphas, errors, epsilon = state.alphas, state.errors, problem.epsilon
    alpha1, sign1, bound1 = alphas[first], problem.signs[first], problem.bounds[first]
    alpha2, sign2, bound2 = alphas[second], problem.signs[second], problem.bounds[second]
    agreement = sign1 * sign2
    if sign1 != sign2:
        least, most = max(0.0, alpha2 - alpha1), min(bound2, bound1 + alpha2 - alpha1)
    else:
        least, most = max(0.0, alpha1 + alpha2 - bound1), min(bound2, alpha1 + alpha2)
    if first == second or least >= most:
        return False
    k11, k12, k22 = _own_values(problem, state, first, second)
    curvature = 2 * k12 - k11 - k22
    if curvature < 0:
        new2 = alpha2 - sign2 * (errors[first] - errors[second]) / curvature
        new2 = least if new2 < least else most if new2 > most else new2
    else:
        # Along a straight line, as for equal rows, the better end wins.
        rest1 = _output(problem, state, first) - sign1 * alpha1 * k11 - sign2 * alpha2 * k12
        rest2 = _output(problem, state, second) - sign1 * alpha1 * k12 - sign2 * alpha2 * k22
        at_least = at_most = 0.0
        for end2 in (least, most):
            end1 = alpha1 + agreement * alpha2 - agreement * end2
            gain = end1 + end2 - 0.5 * k11 * end1 * end1 - 0.5 * k22 * end2 * end2
            gain = gain - agreement * k12 * end1 * end2 - sign1 * end1 * rest1
            at_least, at_most = at_most, gain - sign2 * end2 * rest2
        new2 = most if at_least < at_most - epsilon else alpha2
        new2 = least if at_least > at_most + epsilon else new2
    if abs(new2 - alpha2) < epsilon * (new2 + alpha2 + epsilon):
        return False
    new2 = _snapped(new2, bound2)
    new1 = _snapped(alpha1 + agreement * (alpha2 - new2), bound1)

    alphas[first], alphas[second] = new1, new2
    move1, move2 = sign1 * (new1 - alpha1), sign2 * (new2 - alpha2)
    for row, move in ((first, move1), (second, move2)):
        is_free = 0 < alphas[row] < problem.bounds[row]
        if is_free != (state.free.places[row] >= 0):
            keep_listed(state.free, problem, row, is_free)
            state.free_bits[row >> 6] ^= 1 << (row & 63)
        if problem.is_linear:
            for column in range(problem.rows.shape[1]):
                state.weights[0, column] += move * problem.rows[row, column]
        else:
            keep_listed(state.support, problem, row, alphas[row] > 0)
    errors[first] += move1 * k11 + move2 * k12
    errors[second] += move1 * k12 + move2 * k22
    _update_errors(problem, state, (first, second), (move1, move2))
    for row in (first, second):
        if state.free.places[row] < 0:
            _offer_threshold(problem, state, row)
    return True


@inlined
def _partner(problem: Problem, state: State, row: int) -> int:
    """Return the row to step with, or -1 if this one is within the tolerance."""
    is_free = state.free.places[row] >= 0
    if not is_free:
        state.errors[row] = _output(problem, state, row) - problem.signs[row]
        _offer_threshold(problem, state, row)
    below_low = state.thresholds[LOW] - state.errors[row]
    above_up = state.errors[row] - state.thresholds[UP]
    margin = 2 * problem.tolerance
    if is_free:
        side = LOW if below_low > above_up else UP
        violates = below_low > margin or above_up > margin
    elif _is_upper(problem, state, row):
        side, violates = LOW, below_low > margin
    else:
        side, violates = UP, above_up > margin
    return int(state.counters[side]) if violates else -1


@inlined
def _next_free(bits: Ints, row: int) -> int:
    """Return the first free row from this one on. A bit after the last row's is always set."""
    word = row >> 6
    later = bits[word] & (-1 << (row & 63))
    while later == 0:
        word += 1
        later = bits[word]
    return int(64 * word + trailing_zeros(later))


@lean_kernel
def train_for(problem: Problem, state: State, budget: int) -> bool:
    """Go on for about ``budget`` rows and kernel values, and say whether training has ended.

    Sweeps over all rows alternate with sweeps over the free ones, which repeat while they step.
    It also ends if a threshold is left with no row, which in WEKA is an error.
    """
    counters, count = state.counters, len(problem.rows)
    stop = counters[ASKED] + budget
    while counters[ASKED] < stop:
        is_full, stop = counters[IS_FULL_SWEEP], stop - 1
        row = counters[NEXT_ROW] if is_full else _next_free(state.free_bits, counters[NEXT_ROW])
        if row == count:
            if is_full and not counters[HAS_STEPPED]:
                return True
            counters[IS_FULL_SWEEP] = not counters[HAS_STEPPED]
            counters[NEXT_ROW] = counters[HAS_STEPPED] = 0
            continue
        counters[NEXT_ROW], partner = row + 1, _partner(problem, state, row)
        if partner >= 0 and _step(problem, state, partner, row):
            counters[HAS_STEPPED] = 1
            if min(counters[UP_ROW], counters[LOW_ROW]) < 0:
                return True
        if not is_full and state.thresholds[UP] > state.thresholds[LOW] - 2 * problem.tolerance:
            counters[NEXT_ROW], counters[HAS_STEPPED] = count, 0
    return False
