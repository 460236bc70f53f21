"""DecisionStump, a tree of one test."""

import sys
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wekabridge.algorithms.decision_stump import kernels
from wekabridge.algorithms.decision_stump.kernels import FAILS, MISSING, PASSES, SUM, WEIGHT
from wekabridge.algorithms.decision_stump.parameters import DecisionStumpParameters
from wekabridge.algorithms.decision_stump.spec import DecisionStumpSpec
from wekabridge.algorithms.entropy import logs_for
from wekabridge.algorithms.zero_r.native import zero_r
from wekabridge.errors import TrainingError
from wekabridge.numerics import Flags, Floats, Ints
from wekabridge.numerics.arithmetic import sum_in_order, sums_in_order
from wekabridge.numerics.sort import sort_rows, tie_orders
from wekabridge.results import Parameters
from wekabridge.training import Learner, Table, Task


class _Test(NamedTuple):
    """``known`` sums the lines with a value. ``rows`` are in the order that WEKA met them."""

    attribute: int
    cut: float
    table: Floats
    known: Floats
    rows: Ints


class DecisionStump(Learner[DecisionStumpSpec]):
    def fit(self, tasks: Sequence[Task]) -> list[Parameters]:
        return list(self.workers.map(self._fit_one, tasks, size=len(self.table)))

    def _fit_one(self, task: Task) -> DecisionStumpParameters:
        return self.fit_sorted(task, self.sorted_rows(task))

    def sorted_rows(self, task: Task) -> list[Ints]:
        """Return the rows' order at the start, and then after each attribute has sorted them.

        Weights play no part in this, so boosting does it once for all its stumps.
        """
        orders = [self.table.labelled(task.rows)]
        for column in task.columns:
            self.workers.check()
            orders.append(orders[-1])
            if not self.table.is_nominal(column):
                orders[-1] = orders[-1].copy()
                sort_rows(orders[-1], self.table.ranks(column), tie_orders())
        return orders

    def fit_sorted(
        self, task: Task, orders: list[Ints], idle_cut: float = 0.0
    ) -> DecisionStumpParameters:
        """If no attribute offers a test, WEKA shows the first with a cut left from earlier."""
        table = self.table
        if not len(orders[0]):
            raise TrainingError("DecisionStump needs a row with a class.")
        if not task.columns:
            return DecisionStumpParameters(None, 0.0, zero_r(table, task.rows).priors[None])
        test, is_real = self._best_test(task, orders)
        if table.is_regression:
            answers = self._means(test) if is_real else np.zeros((3, 1))
        else:
            answers = _shares(
                test, np.isnan(table.columns[task.columns[test.attribute]][test.rows])
            )
        return DecisionStumpParameters(test.attribute, test.cut if is_real else idle_cut, answers)

    def _best_test(self, task: Task, orders: list[Ints]) -> tuple[_Test, bool]:
        """Return the test, and whether any attribute offered one."""
        table, least, tests = self.table, sys.float_info.max, list[_Test]()
        width = 3 if table.is_regression else table.class_count
        is_negative = bool((table.weights < 0).any())
        outcomes = kernels.Outcomes(table.targets, table.weights, table.is_regression, is_negative)
        logs, scratch = logs_for(table.math, table.weights), np.empty((3, width))
        for position, column in enumerate(task.columns):
            values, rows = table.columns[column], orders[position]
            best, known = np.zeros((3, width)), np.empty(width)
            if table.is_nominal(column):
                by_label = np.empty((table.label_count(column) + 1, width))
                cost, cut = kernels.best_label(
                    values, rows, outcomes, logs, least, by_label, scratch, best, known
                )
            else:
                cost, cut = kernels.best_threshold(
                    values, rows, orders[position + 1], outcomes, logs, least, scratch, best, known
                )
            if position == 0 or cost < least:
                least = cost
                tests.append(_Test(position, cut, best, known, rows))
        if table.is_regression and not table.weights[orders[0]].sum() > 0:
            return tests[0], False
        return tests[-1], least < sys.float_info.max

    def _means(self, test: _Test) -> Floats:
        """A line with no weight predicts the mean of all the rows."""
        targets, weights = self.table.targets[test.rows], self.table.weights[test.rows]
        mean = sum_in_order(targets * weights) / sum_in_order(weights)
        sums, totals = test.table[:, [SUM]], test.table[:, [WEIGHT]]
        return np.where(totals > 0, sums / totals, mean)

    @staticmethod
    def predict(parameters: DecisionStumpParameters, table: Table, task: Task) -> Floats:
        if parameters.attribute is None:
            return np.tile(parameters.answers, (len(task.rows), 1))
        column, cut = task.columns[parameters.attribute], parameters.cut
        values = table.columns[column].take(task.rows)
        lines = np.where(
            values == cut if table.is_nominal(column) else values <= cut, PASSES, FAILS
        )
        lines[np.isnan(values)] = MISSING
        return parameters.answers.take(lines, axis=0)


def _shares(test: _Test, is_missing: Flags) -> Floats:
    """With no value missing, that line takes all the rows. A line with no weight copies it."""
    counts = test.table.copy()
    if not is_missing.any():
        counts[MISSING] = test.known
    counts[sums_in_order(counts, axis=1) == 0] = counts[MISSING]
    totals = sums_in_order(counts, axis=1)
    if not (np.abs(totals) > 0).all():
        raise TrainingError("DecisionStump needs weight in its rows, and in those with no value.")
    return np.asarray(counts / totals[:, None])
