"""``java.util.Random``. A generator is an array that holds its 48-bit state."""

import numpy as np

from wekabridge.numerics import Floats, Ints
from wekabridge.numerics.compile import inlined, kernel

_MULTIPLIER = 0x5DEECE66D
_MASK = 2**48 - 1


def generator(seed: int) -> Ints:
    return np.array([(seed ^ _MULTIPLIER) & _MASK], dtype=np.int64)


@inlined
def _next_bits(state: Ints, count: int) -> int:
    state[0] = np.int64(np.uint64(state[0]) * np.uint64(_MULTIPLIER) + np.uint64(11)) & _MASK
    return int(state[0] >> (48 - count))


@inlined
def next_int(state: Ints, bound: int) -> int:
    draw = _next_bits(state, 31)
    if bound & (bound - 1) == 0:
        return (bound * draw) >> 31
    while draw - draw % bound + bound - 1 >= 2**31:
        draw = _next_bits(state, 31)
    return draw % bound


@inlined
def next_double(state: Ints) -> float:
    high = _next_bits(state, 26)
    return ((high << 27) + _next_bits(state, 27)) / 2.0**53


@kernel
def draw_int(state: Ints, bound: int) -> int:
    """Return ``nextInt(bound)``, or for a bound of 0 the signed ``nextInt()`` that gives seeds."""
    return next_int(state, bound) if bound else int(np.int32(_next_bits(state, 32)))


@kernel
def draw_doubles(state: Ints, out: Floats) -> Floats:
    """Fill ``out`` with draws from 0 to 1."""
    for index in range(len(out)):
        out[index] = next_double(state)
    return out


@kernel
def shuffle(state: Ints, rows: Ints) -> Ints:
    """Shuffle in place, as ``Instances.randomize`` does."""
    for last in range(len(rows) - 1, 0, -1):
        other = next_int(state, last + 1)
        rows[last], rows[other] = rows[other], rows[last]
    return rows
