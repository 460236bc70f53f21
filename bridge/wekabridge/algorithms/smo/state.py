"""What one machine is trained on, and what training keeps between its steps."""

from typing import NamedTuple

import numpy as np

from wekabridge.algorithms.smo.cache import Cache, empty_cache
from wekabridge.algorithms.smo.similarity import Formula, padded
from wekabridge.numerics import Floats, Ints
from wekabridge.numerics.compile import subroutine

#: The places in ``State.counters``.
UP_ROW, LOW_ROW, ASKED, MISSED, NEXT_ROW, IS_FULL_SWEEP, HAS_STEPPED = range(7)
UP, LOW = 0, 1
#: ``State.scratch`` has two rows of kernel values, and then one of lengths.
LENGTHS, _SCRATCH_ROWS = 2, 3


class RowList(NamedTuple):
    """Rows in the order that they joined.

    ``columns`` has their values side by side, unless the problem keeps its ``products``, and then
    their squared lengths. ``places`` is -1 for a row that is not listed, and ends with the length
    of the list.
    """

    members: Ints
    places: Ints
    columns: Floats


class Problem(NamedTuple):
    """``products`` has the dot product of each pair of rows, or is empty if they are not kept."""

    rows: Floats
    products: Floats
    lengths: Floats
    signs: Floats
    bounds: Floats
    formula: Formula
    is_linear: bool
    tolerance: float
    epsilon: float


class State(NamedTuple):
    """``weights`` is one row, kept in place of ``support`` if the kernel is linear.

    ``free_bits`` has a bit for each free row, and ``outcomes`` what the latest look-ups found.
    """

    alphas: Floats
    errors: Floats
    weights: Floats
    thresholds: Floats
    counters: Ints
    free: RowList
    free_bits: Ints
    support: RowList
    cache: Cache
    outcomes: Floats
    scratch: Floats


@subroutine
def keep_listed(listed: RowList, problem: Problem, row: int, belongs: bool) -> None:
    members, places, columns = listed
    place, count = places[row], places[-1]
    if belongs and place < 0:
        members[count], places[row], places[-1] = row, count, count + 1
        for column in range(len(columns) - 1):
            columns[column, count] = problem.rows[row, column]
        columns[-1, count] = problem.lengths[row]
    elif place >= 0 and not belongs:
        places[row], places[-1] = -1, count - 1
        for later in range(np.uint64(place), np.uint64(count - 1)):
            members[later] = members[later + np.uint64(1)]
            places[np.uint64(members[later])] = later
        for column in range(len(columns)):
            for later in range(np.uint64(place), np.uint64(count - 1)):
                columns[column, later] = columns[column, later + np.uint64(1)]


def first_state(problem: Problem, cache_size: int) -> State:
    count, width = problem.rows.shape
    listed_width = 0 if len(problem.products) else width

    def empty_list(room: int) -> RowList:
        places = np.full(room + 1, -1)
        places[-1] = 0
        return RowList(np.empty(room, np.int64), places, padded(listed_width + 1, room))

    holders = [np.flatnonzero(problem.signs == sign)[-1] for sign in (1, -1)]
    free_bits = np.zeros(count // 64 + 1, np.int64)
    free_bits[-1] = -1 << count % 64
    return State(
        np.zeros(count),
        -problem.signs,
        np.zeros((1, width)),
        np.array([-1.0, 1.0]),
        np.array([*holders, 0, 0, 0, 1, 0]),
        empty_list(count),
        free_bits,
        empty_list(0 if problem.is_linear else count),
        empty_cache(cache_size, count),
        padded(2, count),
        padded(_SCRATCH_ROWS, count),
    )
