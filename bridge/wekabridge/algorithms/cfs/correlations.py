"""How strongly CFS takes two attributes to go together, from 0 to 1."""

from typing import Protocol

import numpy as np

from wekabridge.algorithms.cfs.pearson_kernels import Deviations, correlate_pairs, find_deviations
from wekabridge.algorithms.contingency.kernels import SYMMETRICAL_UNCERTAINTY
from wekabridge.algorithms.contingency.tables import Contingencies
from wekabridge.algorithms.entropy import NEGLIGIBLE
from wekabridge.numerics import Floats, Ints
from wekabridge.training import Table, Workers


class Correlations(Protocol):
    """Where a pair's correlation is undefined, it is 0 with the class and otherwise 1."""

    #: What each attribute's terms in a merit are multiplied by.
    scales: Floats

    def between(self, firsts: Ints, seconds: Ints) -> Floats: ...


class Uncertainties:
    """For a nominal class: the symmetrical uncertainty of the attributes' bins."""

    def __init__(self, table: Table, rows: Ints, workers: Workers, missing_separate: bool) -> None:
        self._tables = Contingencies(table, rows, workers, missing_separate=missing_separate)
        self._target = table.data.class_index
        self.scales: Floats = np.ones(len(table.attributes))

    def between(self, firsts: Ints, seconds: Ints) -> Floats:
        scores = self._tables.scores(SYMMETRICAL_UNCERTAINTY, firsts, seconds)
        are_predictors = (firsts != self._target) & (seconds != self._target)
        return np.where(abs(scores) < NEGLIGIBLE, are_predictors, scores)


class Pearson:
    """For a numeric class: the size of Pearson's correlation, averaged over any labels."""

    def __init__(self, table: Table, rows: Ints, missing_separate: bool) -> None:
        count = len(table.attributes)
        label_counts = np.array([table.label_count(column) for column in range(count)])
        is_nominal = np.array([table.is_nominal(column) for column in range(count)])
        widths = np.where(is_nominal, np.maximum(label_counts + missing_separate, 1), 1)
        starts = np.append(0, np.cumsum(widths))
        self._deviations = Deviations(
            table.columns.take(rows, axis=1), is_nominal, starts, *np.zeros((2, starts[-1]))
        )
        self._target = table.data.class_index
        self.scales: Floats = np.empty(count)
        find_deviations(self._deviations, bool(missing_separate), self.scales)

    def between(self, firsts: Ints, seconds: Ints) -> Floats:
        scores = np.empty(len(firsts))
        correlate_pairs(self._deviations, firsts, seconds, self._target, scores)
        return scores
