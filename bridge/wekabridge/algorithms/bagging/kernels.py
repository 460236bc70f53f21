"""Drawing a bag, by Walker's alias method."""

import numpy as np

from wekabridge.numerics import Floats, Ints
from wekabridge.numerics.compile import kernel
from wekabridge.numerics.java_random import next_double


@kernel
def draw_bag(
    random: Ints, rows: Ints, shares: Floats, aliases: Ints, draws: int, as_weights: bool
) -> tuple[Ints, Floats, Floats]:
    """Return the bag's rows and their weights, and how often each of ``rows`` was drawn.

    The bag has the rows as drawn, or with ``as_weights`` each once and in the order given.
    """
    bag, weights = np.empty(len(rows) + 1, dtype=np.int64), np.empty(len(rows) + 1)
    counts = np.empty(len(rows))
    for position in range(len(rows)):
        counts[position] = 0.0
    for index in range(draws):
        point = len(rows) * next_double(random)
        own = np.uint32(point)
        drawn = own if point < shares[own] + own else np.uint32(aliases[own])
        bag[index], weights[index] = rows[drawn], 1.0
        counts[drawn] += 1.0
    size = 0 if as_weights else draws
    for position in range(len(rows) if as_weights else 0):
        bag[size], weights[size] = rows[position], counts[position]
        size += counts[position] > 0
    return bag[:size], weights[:size], counts
