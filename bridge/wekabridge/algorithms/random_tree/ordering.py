"""Putting a node's rows in order. A key holds a rank in its high half, as in WEKA's sort."""

import numpy as np

from wekabridge.algorithms.random_tree.workspace import MOST_DIGIT_BITS, Indices
from wekabridge.numerics import Floats, Ints
from wekabridge.numerics.compile import inlined, subroutine
from wekabridge.numerics.lanes import splat, view, where, width_of
from wekabridge.numerics.sort import ROW_BITS

_LANE_COUNT = 16
_LANES = width_of(_LANE_COUNT)
_MOST_COMPARED = 48


@subroutine
def sort_freely(keys: Ints, rank_count: int, spare: Ints, buckets: Indices, lanes: Floats) -> None:
    """Sort by rank, the quickest way, where it does not matter how ties fall."""
    count = len(keys)
    if count <= _MOST_COMPARED:
        # A key's place is the number of keys below it, which takes no branch to find.
        for index in range(count):
            spare[index] = keys[index]
            lanes[index] = (keys[index] >> ROW_BITS) * _MOST_COMPARED + index
        vectors = view(lanes, _LANES)
        for block in range((count + _LANE_COUNT - 1) // _LANE_COUNT):
            own, places = vectors[block], splat(0.0, _LANES)
            for index in range(count):
                places = where(own > lanes[index], places + 1.0, places)
            vectors[block + _MOST_COMPARED // _LANE_COUNT] = places
        for index in range(count):
            keys[np.uint32(lanes[index + _MOST_COMPARED])] = spare[index]
        return
    bits, widest = 1, 1
    while 1 << bits < rank_count:
        bits += 1
    while 1 << widest < 2 * count and widest < MOST_DIGIT_BITS:
        widest += 1
    passes = (bits + widest - 1) // widest
    digit_bits = (bits + passes - 1) // passes
    source, target = keys, spare[:count]
    for number in range(passes):
        _sort_by_digit(source, target, ROW_BITS + number * digit_bits, buckets[: 1 << digit_bits])
        source, target = target, source
    if passes & 1:
        for index in range(count):
            keys[index] = spare[index]


@inlined
def _sort_by_digit(source: Ints, target: Ints, shift: int, buckets: Indices) -> None:
    mask = len(buckets) - 1
    for digit in range(len(buckets)):
        buckets[digit] = 0
    for index in range(len(source)):
        buckets[np.uint64(source[index] >> shift & mask)] += 1
    start = 0
    for digit in range(len(buckets)):
        buckets[digit], start = start, start + buckets[digit]
    for index in range(len(source)):
        key = source[index]
        bucket = np.uint64(key >> shift & mask)
        place = buckets[bucket]
        buckets[bucket], target[place] = place + 1, key


@inlined
def first_missing(keys: Ints, missing_rank: int, rows: Indices, values: Floats) -> int:
    """Return the place of the first sorted key without a value. Infinity sorts after those."""
    place = len(keys)
    while place and keys[place - 1] >> ROW_BITS >= missing_rank:
        place -= 1
    while place < len(keys) and not np.isnan(values[rows[np.uint32(keys[place])]]):
        place += 1
    return place


@inlined
def threshold_after(keys: Ints, place: int, examples: Indices, values: Floats) -> float:
    """Return the threshold between a key and the next, or NaN for a place of -1."""
    if place < 0:
        return np.nan
    below = values[examples[keys[place] >> ROW_BITS]]
    above = values[examples[keys[place + 1] >> ROW_BITS]]
    middle = (above + below) / 2.0
    return float(above if middle <= below else middle)
