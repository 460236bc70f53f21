"""How many networks to train at once. No choice made here changes a result."""

from functools import lru_cache

from wekabridge.numerics.lane_types import doubles_per_register

#: The units of a lone network that are computed at once.
LONE_GROUP = 8

_BYTES_PER_WEIGHT = 16
_FASTEST_CACHE_BYTES = 32 * 2**10
_SECOND_CACHE_BYTES = 512 * 2**10
#: For the packed examples of all threads together. The widest batches gain too little for more.
_EXAMPLES_BYTES = {1: 2**31, 2: 2**30, 4: 2**28}


def plan_batches(count: int, weight_count: int, example_values: int, threads: int) -> list[int]:
    """Return the widths of batches for ``count`` networks that keep all threads equally busy.

    A batch may have more lanes than there are networks left for it.
    """
    widths = _usable_widths(weight_count, example_values * threads)
    rounds, rest = divmod(count, widths[-1] * threads)
    batches = [widths[-1]] * (rounds * threads)
    for idle in range(threads, 0, -1):
        share = _cheapest(-(-rest // idle), widths, weight_count)
        batches += share
        rest -= sum(share)
    return sorted(batches, reverse=True)


def idle_lanes(count: int, threads: int) -> int:
    """Return how many more small networks would fit into the batches of ``count``."""
    return -count % (4 * doubles_per_register() * threads)


def _usable_widths(weight_count: int, example_values: int) -> tuple[int, ...]:
    """Several hardware vectors per operation hide the sigmoid's latency, while weights fit."""
    budgets = {1: _SECOND_CACHE_BYTES, 2: _SECOND_CACHE_BYTES, 4: _FASTEST_CACHE_BYTES}
    widths = [1]
    for vectors, budget in budgets.items():
        width = vectors * doubles_per_register()
        fits_cache = _BYTES_PER_WEIGHT * weight_count * width <= budget
        if fits_cache and 8 * example_values * width <= _EXAMPLES_BYTES[vectors]:
            widths.append(width)
    return tuple(widths)


@lru_cache(maxsize=1024)
def _cheapest(count: int, widths: tuple[int, ...], weight_count: int) -> tuple[int, ...]:
    if count <= 0:
        return ()
    plans = [(width, *_cheapest(count - width, widths, weight_count)) for width in widths]
    return min(plans, key=lambda plan: sum(_cost(width, weight_count) for width in plan))


def _cost(width: int, weight_count: int) -> float:
    """Return rough nanoseconds per example: the latency of two sigmoids, plus the updates."""
    return 60 + 1.4 * weight_count * (0.25 if width == 1 else width / doubles_per_register())
