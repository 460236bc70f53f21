"""What WEKA's cache of kernel values would hold. The values themselves are quicker to recompute.

It matters twice. WEKA prints how often it hit. And the RBF kernel's last bit depends on which row
of a pair comes first, so a pair keeps the order in which it was asked for while it stays cached.

A pair's key, divided by the cache's size, leaves its bucket as the remainder. A bucket is one
64-bit word of four slots, the first lowest. A slot holds the quotient plus one, and below that a
bit that is set if the later row came first.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wekabridge.errors import UnsupportedError
from wekabridge.numerics import Floats, Ints
from wekabridge.numerics.compile import inlined, subroutine

#: The sizes with which WEKA keeps every value, and none.
KEEPS_ALL, KEEPS_NONE = 0, -1

_SLOT, _EACH_SLOT = np.uint64(0xFFFF), np.uint64(0x0001_0001_0001_0001)
_LOW_BITS = np.uint64(0x7FFF_7FFF_7FFF_7FFF)
_1, _15, _16, _32 = map(np.uint64, (1, 15, 16, 32))
_BUCKET, _ASKED, _BEFORE, _AFTER = range(4)
#: What a look-up finds: nothing, or a value whose rows are as asked, or the other way round.
MISS, AS_ASKED, TURNED = -1.0, 0.0, 1.0
_QUOTIENTS = 2**15 - 1


class Cache(NamedTuple):
    """``plans`` is scratch for the look-ups of two rows."""

    buckets: NDArray[np.uint64]
    plans: NDArray[np.uint64]
    size: int
    row_count: int


def empty_cache(size: int, row_count: int) -> Cache:
    if 0 < size * _QUOTIENTS < row_count**2:
        raise UnsupportedError(
            f"For {row_count:,} rows, the native SMO needs a kernel whose -C is -1, 0, or at least "
            f"{-(-(row_count**2) // _QUOTIENTS)}, and it is {size}."
        )
    buckets = np.zeros(min(max(size, 0), row_count**2), np.uint64)
    return Cache(buckets, np.empty((2, 4, row_count), np.uint64), size, row_count)


@inlined
def _address(size: int, row_count: int, first: int, second: int) -> tuple[np.uint64, np.uint64]:
    """Return a pair's bucket, and its slot if it were new. Doubles are exact here, and quick."""
    one, other = np.float64(np.int32(first)), np.float64(np.int32(second))
    key = one + other * row_count if one > other else other + one * row_count
    quotient = np.floor((key + 0.5) * (1 / size))
    slot = 2 * quotient + (3.0 if one > other else 2.0)
    return np.uint64(np.int32(key - quotient * size)), np.uint64(np.int32(slot))


@inlined
def _asked_for(word: np.uint64, slot: np.uint64) -> tuple[np.uint64, float]:
    """Return a bucket after a look-up, and what was found. A hit swaps with the first slot."""
    differences = (word ^ slot * _EACH_SLOT) >> _1 & _LOW_BITS
    # Only the matching slot fails to carry into its top bit.
    match = ~((differences + _LOW_BITS) | _LOW_BITS)
    mask = (match << _1) - (match >> _15)
    found = word & mask | (word & mask) >> _32
    exchange = (word ^ (found | found >> _16)) & _SLOT
    swapped = word ^ exchange ^ (exchange * _EACH_SLOT & mask)
    outcome = TURNED if (swapped ^ slot) & _1 else AS_ASKED
    return swapped if match else word << _16 | slot, outcome if match else MISS


@inlined
def look_up(cache: Cache, first: int, second: int) -> float:
    if cache.size <= 0:
        return MISS if cache.size == KEEPS_NONE else TURNED if first < second else AS_ASKED
    bucket, slot = _address(cache.size, cache.row_count, first, second)
    cache.buckets[bucket], outcome = _asked_for(cache.buckets[bucket], slot)
    return outcome


@subroutine
def look_up_list(
    cache: Cache, rows: tuple[int, int], members: Ints, count: int, outcomes: Floats
) -> int:
    """Ask for each member, last first, with each of two rows in turn. Return the misses.

    Those two rows are passed over as members. If they are the same, each member is asked for once.
    Misses are counted only if the size is positive.

    Look-ups are first planned as if none shared a bucket, which SIMD can do, and the few that did
    are then made again.
    """
    buckets, plans, size, row_count = cache
    lines = 1 if rows[0] == rows[1] else 2
    if size <= 0:
        for line in range(lines):
            for place in range(count):
                outcomes[line, place] = look_up(cache, rows[line], members[place])
        return 0
    for line in range(lines):
        row = rows[line]
        for place in range(count):
            address = _address(size, row_count, row, members[place])
            plans[line, _BUCKET, place], plans[line, _ASKED, place] = address
        for place in range(count):
            plans[line, _BEFORE, place] = buckets[plans[line, _BUCKET, place]]
        for place in range(count):
            after = _asked_for(plans[line, _BEFORE, place], plans[line, _ASKED, place])
            plans[line, _AFTER, place], outcomes[line, place] = after
    misses = 0
    for later in range(count):
        at = np.uint64(count - 1 - later)
        if lines == 1:
            misses += _carry_out(cache, 0, at, outcomes)
        elif members[at] != rows[0] and members[at] != rows[1]:
            misses += _carry_out(cache, 0, at, outcomes) + _carry_out(cache, 1, at, outcomes)
    return misses


@inlined
def _carry_out(cache: Cache, line: int, place: np.uint64, outcomes: Floats) -> int:
    plans, bucket = cache.plans, cache.plans[line, _BUCKET, place]
    word, outcome = plans[line, _AFTER, place], outcomes[line, place]
    if cache.buckets[bucket] != plans[line, _BEFORE, place]:
        word, outcome = _asked_for(cache.buckets[bucket], plans[line, _ASKED, place])
        outcomes[line, place] = outcome
    cache.buckets[bucket] = word
    return int(outcome < 0)
