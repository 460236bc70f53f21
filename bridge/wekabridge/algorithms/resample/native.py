"""The unsupervised Resample: a random sample of the training rows."""

from typing import TypeVar

import numpy as np

from wekabridge.algorithms.resample.parameters import ResampleParameters
from wekabridge.algorithms.resample.spec import ResampleSpec
from wekabridge.errors import TrainingError, UnsupportedError
from wekabridge.numerics import Ints
from wekabridge.numerics.compile import kernel
from wekabridge.numerics.java_random import generator, next_int
from wekabridge.results.filter_parameters import Batch
from wekabridge.training.filters import Filter, java_int
from wekabridge.training.table import MOST_EXPANDED_CELLS

Settings = TypeVar("Settings", bound=ResampleSpec)


class Resample(Filter[Settings]):
    def check(self, batch: Batch) -> None:
        super().check(batch)
        if self.spec.percent > 100 and not self.spec.replacement:
            raise TrainingError("Resample cannot draw over 100 percent (-Z) with -no-replacement.")

    def fit(self, batch: Batch) -> ResampleParameters:
        return ResampleParameters()

    def sample(self, batch: Batch) -> Ints:
        groups, random = self._groups(batch), generator(self.spec.seed)
        count = sum(max(size, 0) for _, size in groups)
        if count > len(batch.weights) and count * len(batch.attributes) > MOST_EXPANDED_CELLS:
            raise UnsupportedError(
                f"The native Resample enlarges data up to {MOST_EXPANDED_CELLS:,} cells, and -Z "
                f"asks for {count:,} rows."
            )
        drawn = [self._draw(random, rows, max(size, 0)) for rows, size in groups]
        return np.concatenate([np.empty(0, dtype=np.int64), *drawn])

    def _groups(self, batch: Batch) -> list[tuple[Ints, int]]:
        """Return each set of rows to draw from, and how many to draw."""
        count = len(batch.weights)
        return [(np.arange(count), java_int(count * self.spec.percent / 100))]

    def _draw(self, random: Ints, rows: Ints, size: int) -> Ints:
        if self.spec.replacement:
            return _draw_with_replacement(random, rows, np.empty(size, dtype=np.int64))
        left = len(rows) - size
        _draw_to_the_end(random, rows, left)
        return rows[:left] if self.spec.invert else rows[left:]


@kernel
def _draw_with_replacement(random: Ints, rows: Ints, drawn: Ints) -> Ints:
    for place in range(len(drawn)):
        drawn[place] = rows[next_int(random, len(rows))]
    return drawn


@kernel
def _draw_to_the_end(random: Ints, rows: Ints, left: int) -> None:
    """Swap drawn rows to the end, until only ``left`` are undrawn."""
    for last in range(len(rows) - 1, left - 1, -1):
        other = next_int(random, last + 1)
        rows[last], rows[other] = rows[other], rows[last]
