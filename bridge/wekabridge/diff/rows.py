"""The tested rows on which two runs differ."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from wekabridge.diff.tally import differing
from wekabridge.numerics import Floats, Ints
from wekabridge.results import Predictions
from wekabridge.results.tabular import DataFrame, Tabular, frame


@dataclass(frozen=True, eq=False)
class DifferingRows(Tabular):
    """Rows with another predicted label or probability: changed labels first, then by ``gaps``.

    ``rows`` count from 0. ``reference`` and ``candidate`` are the predicted classes, and a gap
    is a row's largest difference in probability, or NaN if the candidate gives none.
    """

    labels: tuple[str, ...]
    tested: int
    rows: Ints
    reference: Ints
    candidate: Ints
    gaps: Floats

    @classmethod
    def between(
        cls,
        reference: Predictions,
        predicted: Ints,
        probabilities: Floats | None,
        tolerance: float | None = None,
    ) -> Self:
        expected = reference.predicted
        changed = differs = expected != predicted
        gaps = np.full(len(expected), np.nan)
        if probabilities is not None:
            with np.errstate(invalid="ignore"):
                gaps = np.abs(reference.probabilities - probabilities).max(axis=1)
            differs = changed | differing(reference.probabilities, probabilities, tolerance).any(1)
        order = np.lexsort((-gaps, ~changed))
        kept = order[differs[order]]
        rows = reference.rows[kept]
        return cls(reference.labels, len(gaps), rows, expected[kept], predicted[kept], gaps[kept])

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def changed_labels(self) -> int:
        return int(np.count_nonzero(self.reference != self.candidate))

    @property
    def largest_gap(self) -> float:
        return float(np.fmax.reduce(self.gaps)) if len(self) else 0.0

    def columns(self, limit: int | None = None) -> dict[str, list[object]]:
        """Return the first rows as plain values, with ``row`` counting from 1."""
        names = (*self.labels, "?")
        return {
            "row": (self.rows[:limit] + 1).tolist(),
            "reference": [names[index] for index in self.reference[:limit]],
            "candidate": [names[index] for index in self.candidate[:limit]],
            "probability_gap": self.gaps[:limit].tolist(),
        }

    def to_frame(self) -> DataFrame:
        return frame(self.columns())

    def __str__(self) -> str:
        text = (
            f"{len(self):,} of {self.tested:,} tested rows differ. "
            f"Changed labels: {self.changed_labels:,}."
        )
        gap = self.largest_gap
        return text + ("" if np.isnan(gap) else f" Largest gap in probability: {gap:.3g}.")
