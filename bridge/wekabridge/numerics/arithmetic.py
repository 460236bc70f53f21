"""Java's way with sums and quotients."""

import numpy as np
from numpy.typing import ArrayLike

from wekabridge.numerics import Floats


def sums_in_order(values: Floats, axis: int) -> Floats:
    """Add left to right, from a positive zero.

    numpy's own sum adds in pairs, which rounds differently.
    """
    return np.asarray(np.add.accumulate(values, axis=axis).take(-1, axis=axis) + 0.0)


def sum_in_order(values: ArrayLike) -> np.float64:
    values = np.asarray(values, dtype=np.float64).ravel()
    return np.float64(sums_in_order(values, 0) if len(values) else 0)


def quietly() -> np.errstate:
    """Let overflow and division by zero give infinity or NaN with no warning."""
    return np.errstate(all="ignore")
