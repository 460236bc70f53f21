"""How many networks to train at once."""

import math
from functools import cache

import numba
from llvmlite import binding

_FASTEST_CACHE_BYTES = 32 * 2**10
_PACKED_EXAMPLES_BYTES = 96 * 2**20


@cache
def _hardware_lanes() -> int:
    features = numba.config.CPU_FEATURES
    if features is None:
        features = binding.get_host_cpu_features().flatten()
    return 8 if "+avx512f" in features else 4


def usable_widths(weight_count: int, example_values: int) -> list[int]:
    """Return the lane counts that suit networks of this size, ascending.

    Several hardware vectors per operation hide the latency of the sigmoid. That stops paying
    once the weights outgrow the fastest cache, and packed examples must fit their budget.
    """
    hardware = _hardware_lanes()
    widths = [1, hardware, 2 * hardware]
    if 16 * weight_count * 4 * hardware <= _FASTEST_CACHE_BYTES:
        widths.append(4 * hardware)
    return [1] + [
        width for width in widths[1:] if 8 * example_values * width <= _PACKED_EXAMPLES_BYTES
    ]


def plan_batches(count: int, widths: list[int], threads: int) -> list[int]:
    """Split ``count`` networks into batches that keep every thread equally busy."""
    full_rounds, rest = divmod(count, widths[-1] * threads)
    share = math.ceil(rest / threads)
    shares = [min(share, rest - start) for start in range(0, rest, share or 1)]
    return [widths[-1]] * (full_rounds * threads) + shares


def width_for(count: int, widths: list[int]) -> int:
    return next(width for width in widths if width >= count)


def idle_lanes(count: int, threads: int) -> int:
    """Return how many more small networks would fit into the batches of ``count``."""
    return -count % (4 * _hardware_lanes() * threads)
