"""WEKA's unstable quicksort. Where it leaves ties decides the order of later sums.

Values are sorted by rank, and each key holds a rank above its row: one integer to move.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from wekabridge.numerics import Floats, Ints
from wekabridge.numerics.compile import inlined, kernel

Ranks = NDArray[np.int32]

ROW_BITS = 32
ROW_MASK = 2**ROW_BITS - 1
_LONGEST_TABULATED_TIE = 256
_LARGEST = float(np.finfo(np.float64).max)


def ranks_of(values: Floats) -> Ranks:
    """Number the distinct values from 0. A missing one counts as the largest finite double."""
    values = np.where(np.isnan(values), _LARGEST, values)
    # numpy sorts several times as fast as it argsorts, so each value carries its row in its last
    # bits. That can misplace values which differ only there.
    row_mask = (1 << len(values).bit_length()) - 1
    tagged = _tag_with_rows(values, row_mask)
    tagged.sort()
    order, ranks = tagged.view(np.int64) & row_mask, np.empty(len(values), dtype=np.int32)
    if not _rank_in_order(values, order, ranks):
        _rank_in_order(values, order[np.argsort(values[order], kind="stable")], ranks)
    return ranks


@kernel
def _tag_with_rows(values: Floats, row_mask: int) -> Floats:
    tagged = np.empty(len(values))
    for row in range(len(values)):
        finite = np.float64(min(max(values[row], -_LARGEST), _LARGEST))
        tagged[row] = np.int64(finite.view(np.int64) & ~row_mask | row).view(np.float64)
    return tagged


@kernel
def _rank_in_order(values: Floats, order: Ints, ranks: Ranks) -> bool:
    """Fill ``ranks``, and say whether ``order`` was ascending, as it must be."""
    rank, previous, ascends = -1, np.nan, True
    for row in order:
        value = values[np.uint64(row)]
        ascends &= not value < previous
        rank += value != previous
        ranks[np.uint64(row)], previous = rank, value
    return ascends


def sort_order(values: Floats) -> Ints:
    order = np.arange(len(values))
    sort_rows(order, ranks_of(values), tie_orders())
    return order


@cache
def tie_orders() -> NDArray[np.uint8]:
    """Return where the sort leaves n equal values, in row n. Looking that up skips most work."""
    orders = np.zeros((_LONGEST_TABULATED_TIE, _LONGEST_TABULATED_TIE), dtype=np.uint8)
    equal = np.zeros(_LONGEST_TABULATED_TIE, dtype=np.int32)
    for length in range(_LONGEST_TABULATED_TIE):
        order = np.arange(length)
        sort_rows(order, equal, orders[:length])
        orders[length, :length] = order
    return orders


@inlined
def _order_pair(keys: Ints, first: int, second: int) -> None:
    low, high = keys[np.uint64(first)], keys[np.uint64(second)]
    swaps = low > (high | ROW_MASK)
    keys[np.uint64(first)] = high if swaps else low
    keys[np.uint64(second)] = low if swaps else high


@inlined
def _partition(keys: Ints, left: int, right: int, stops: NDArray[np.uint32]) -> int:
    """Partition around the middle key, and return where that ends up.

    WEKA's two cursors stop at keys that do not belong on their side, and swap them. Listing
    every such stop first makes the same swaps with no branch to mispredict.
    """
    middle = (left + right) >> 1
    pivot = keys[middle]
    keys[middle], keys[right - 1] = keys[right - 1], pivot
    lowest, highest = pivot & ~ROW_MASK, pivot | ROW_MASK
    left_stops, right_stops = np.uint64(0), np.uint64(0)
    for position in range(np.uint64(left), np.uint64(right)):
        key = keys[position]
        stops[0, left_stops] = stops[1, right_stops] = position
        left_stops += np.uint64(key >= lowest)
        right_stops += np.uint64(key <= highest)
    # Neither cursor stops where it starts: the left one at ``left``, the right one at the pivot.
    from_left, from_right = np.uint64(keys[left] >= lowest), right_stops - np.uint64(2)
    last_swapped = np.uint32(right - 1)
    while stops[0, from_left] < stops[1, from_right]:
        position, last_swapped = stops[0, from_left], stops[1, from_right]
        keys[position], keys[last_swapped] = keys[last_swapped], keys[position]
        from_left += np.uint64(1)
        from_right -= np.uint64(1)
    centre = int(min(stops[0, from_left], last_swapped))
    keys[centre], keys[right - 1] = keys[right - 1], keys[centre]
    return centre


@kernel
def sort_rows(rows: Ints, ranks: Ranks, tied: NDArray[np.uint8]) -> None:
    """Sort ``rows`` in place by their ``ranks``. ``tied`` is :func:`tie_orders`."""
    floor, ceiling = int(np.int64(ROW_MASK)), int(np.int64(0))
    for index in range(len(rows)):
        rank = int(np.int64(ranks[np.uint64(rows[index])]))
        floor, ceiling = min(floor, rank), max(ceiling, rank)
        rows[index] |= rank << ROW_BITS
    stops = np.empty((2, len(rows) + 1), dtype=np.uint32)
    spare, waiting = np.empty(len(tied), dtype=np.int64), np.empty((64, 4), dtype=np.int64)
    sort_keys(rows, floor, ceiling, floor, tied, stops, spare, waiting)
    for index in range(len(rows)):
        rows[index] &= ROW_MASK


@inlined
def sort_keys(
    keys: Ints,
    floor: int,
    ceiling: int,
    lowest_wanted: int,
    tied: NDArray[np.uint8],
    stops: NDArray[np.uint32],
    spare: Ints,
    waiting: Ints,
) -> None:
    """Sort keys whose ranks lie from ``floor`` to ``ceiling``, in space that the caller has.

    Ranks below ``lowest_wanted`` come first, but in no order among themselves.
    """
    # A range waits with the bounds that its pivots have put on its ranks.
    left, right, depth = int(np.int64(0)), len(keys) - 1, 0
    while True:
        length = right - left + 1 if ceiling >= lowest_wanted else 0
        if floor == ceiling and length < len(tied):
            for offset in range(length):
                spare[offset] = keys[np.uint64(left + offset)]
            for offset in range(length):
                keys[np.uint64(left + offset)] = spare[tied[np.uint64(length), offset]]
        elif length == 2:
            _order_pair(keys, left, right)
        elif length > 2:
            _order_pair(keys, left, (left + right) >> 1)
            _order_pair(keys, left, right)
            _order_pair(keys, (left + right) >> 1, right)
            if length > 3:
                centre = _partition(keys, left, right, stops)
                pivot = keys[centre] >> ROW_BITS
                smaller = (left, centre - 1, floor, pivot)
                larger = (centre + 1, right, pivot, ceiling)
                # The larger side waits, which keeps the stack shallow.
                if centre - left > right - centre:
                    smaller, larger = larger, smaller
                for item in range(4):
                    waiting[depth, item] = larger[item]
                left, right, floor, ceiling = smaller
                depth += 1
                continue
        if depth == 0:
            break
        depth -= 1
        left, right = waiting[depth, 0], waiting[depth, 1]
        floor, ceiling = waiting[depth, 2], waiting[depth, 3]
