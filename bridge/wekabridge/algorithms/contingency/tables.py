"""Scoring pairs of attributes by how their values occur together. Numbers go into bins first."""

from typing import TypeVar

import numpy as np

from wekabridge.algorithms.contingency.kernels import Coded, code_bins, score_pairs
from wekabridge.algorithms.contingency.spec import ContingencySpec
from wekabridge.algorithms.entropy import logs_for
from wekabridge.algorithms.supervised_discretize.cuts import find_cuts, with_distinct_names
from wekabridge.errors import TrainingError
from wekabridge.numerics import Floats, Ints
from wekabridge.results import NO_CLASS
from wekabridge.training import AttributeEvaluator, Table, Task, Workers

Settings = TypeVar("Settings", bound=ContingencySpec)


class Contingencies:
    """Some rows of a table, each of weight 1. ``binarize`` tells only 0 from other numbers."""

    def __init__(
        self,
        table: Table,
        rows: Ints,
        workers: Workers,
        *,
        missing_separate: bool,
        binarize: bool = False,
    ) -> None:
        self._spreads_missing = not missing_separate
        self._logs = logs_for(table.math, table.weights[rows])
        values, cuts = table.columns, {}
        sizes = [len(attribute.labels) for attribute in table.attributes]
        if binarize:
            is_number = np.array([each.kind != "nominal" for each in table.attributes])
            values = np.where(is_number[:, None], abs(np.sign(values)), values)
            sizes = np.where(is_number, 2, sizes).tolist()
        else:
            task = Task(table.predictors, rows)
            cuts = find_cuts(table, task, better_encoding=True, workers=workers)
        cut_counts = np.full(len(sizes), -1)
        for column, points in with_distinct_names(table, cuts).items():
            cut_counts[column], sizes[column] = len(points), len(points) + 1
        self._coded = Coded(
            np.empty((len(sizes), len(rows)), np.uint32),
            np.array(sizes),
            np.empty(len(sizes), bool),
        )
        every_cut = np.concatenate([np.empty(0), *(cuts[column] for column in sorted(cuts))])
        code_bins(values, rows, every_cut, cut_counts, self._coded)

    def scores(self, measure: int, firsts: Ints, seconds: Ints) -> Floats:
        """Return a measure of each table, whose rows are the first attribute's values."""
        scores = np.empty(len(firsts))
        score_pairs(
            self._logs, self._coded, (firsts, seconds), self._spreads_missing, measure, scores
        )
        return scores


class ContingencyEvaluator(AttributeEvaluator[Settings]):
    """Scores each attribute by a ``measure`` of its table against the class."""

    measure: int

    def scores(self) -> Floats:
        table, binarize = self.table, getattr(self.spec, "binarize", False)
        if not binarize and (table.classes[self.rows] == NO_CLASS).any():
            raise TrainingError(
                f"{self.spec.short_name()} cannot use rows that have no class. Remove them."
            )
        tables = Contingencies(
            table,
            self.rows,
            self.workers,
            missing_separate=self.spec.missing_separate,
            binarize=binarize,
        )
        firsts = np.array(table.predictors, dtype=np.int64)
        return tables.scores(self.measure, firsts, np.full(len(firsts), table.data.class_index))
