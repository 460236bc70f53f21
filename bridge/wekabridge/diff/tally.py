"""Counting the values that differ, and remembering the first."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wekabridge.numerics import Floats


@dataclass(frozen=True)
class Difference:
    """One value on which two runs part. Rows, folds and steps in ``where`` count from 1.

    ``ulps`` is the number of doubles from one value to the other, when both are numbers.
    """

    stage: str
    where: str
    reference: Any
    candidate: Any
    ulps: int | None = None


@dataclass
class Check:
    """How many of a stage's values were compared, how many differ, and the first that does."""

    stage: str
    compared: int = 0
    differing: int = 0
    first: Difference | None = None

    def equal(self, where: str, reference: object, candidate: object) -> bool:
        """Compare one value that is not a measurement, such as a name or a count."""
        self.compared += 1
        if reference != candidate:
            self.differing += 1
            self.first = self.first or Difference(self.stage, where, reference, candidate)
        return reference == candidate

    def arrays(
        self,
        name: str,
        reference: ArrayLike,
        candidate: ArrayLike,
        place: Callable[..., str] | None = None,
        tolerance: float | None = None,
    ) -> None:
        """Compare arrays cell by cell. ``place`` puts a cell's indices into words."""
        expected, found = np.asarray(reference), np.asarray(candidate)
        if expected.shape != found.shape:
            self.equal(f"{name}, shape", expected.shape, found.shape)
            return
        measured = "f" in (expected.dtype.kind, found.dtype.kind)
        if measured:
            expected, found = np.asarray(expected, np.float64), np.asarray(found, np.float64)
        differs = differing(expected, found, tolerance) if measured else expected != found
        self.compared += differs.size
        self.differing += int(np.count_nonzero(differs))
        if self.first is None and differs.any():
            index = tuple(map(int, np.unravel_index(differs.argmax(), differs.shape)))
            where = f"{name}, {place(*index)}" if place else f"{name}{list(index) or ''}"
            pair = expected.item(index), found.item(index)
            self.first = Difference(self.stage, where, *pair, ulps(*pair) if measured else None)


def differing(
    reference: Floats, candidate: Floats, tolerance: float | None = None
) -> NDArray[np.bool_]:
    """Mark the cells whose bits differ, or that are further apart than a tolerance.

    Zero's sign counts. A NaN's does not, since processors disagree on it and Java hides it.
    """
    if tolerance is None:
        same = reference.view(np.int64) == candidate.view(np.int64)
    else:
        same = np.isclose(reference, candidate, rtol=0, atol=tolerance)
    return np.asarray(~(same | (np.isnan(reference) & np.isnan(candidate))))


def ulps(first: float, second: float) -> int | None:
    """Return how many steps between neighbouring doubles lead from one value to the other."""
    if math.isnan(first) or math.isnan(second):
        return None
    return abs(_position(first) - _position(second))


def _position(value: float) -> int:
    magnitude = int(np.float64(abs(value)).view(np.int64))
    return magnitude if math.copysign(1, value) > 0 else -1 - magnitude
