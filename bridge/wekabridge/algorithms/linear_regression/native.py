"""LinearRegression: ridge regression, and then a search for columns to do without."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from wekabridge.algorithms.linear_regression.kernels import evaluate
from wekabridge.algorithms.linear_regression.least_squares import LeastSquares, Line, by_column
from wekabridge.algorithms.linear_regression.parameters import (
    MOST_DECIMALS,
    LinearRegressionParameters,
)
from wekabridge.algorithms.linear_regression.spec import GREEDY, NO_SELECTION, LinearRegressionSpec
from wekabridge.algorithms.replace_missing_values.native import ReplaceMissingValues
from wekabridge.algorithms.replace_missing_values.spec import ReplaceMissingValuesSpec
from wekabridge.algorithms.supervised_nominal_to_binary.native import NominalToBinary
from wekabridge.algorithms.supervised_nominal_to_binary.spec import NominalToBinarySpec
from wekabridge.errors import TrainingError, UnsupportedError
from wekabridge.numerics import Floats, Ints
from wekabridge.results import Parameters
from wekabridge.training import Learner, Subset, Table, Task
from wekabridge.training.filters import predictors_of

#: A standardised coefficient above this marks an attribute as collinear with others.
_LARGEST_SIZE = 1.5
_INDICATORS, _GAPS = NominalToBinarySpec(), ReplaceMissingValuesSpec()


class LinearRegression(Learner[LinearRegressionSpec]):
    def check(self, columns: Subset) -> None:
        super().check(columns)
        if self.spec.decimals > MOST_DECIMALS:
            raise UnsupportedError(
                f"The native LinearRegression prints up to {MOST_DECIMALS} decimal places."
            )

    def check_rows(self, rows: Ints) -> None:
        if np.isnan(self.table.targets[rows]).all():
            raise TrainingError("LinearRegression needs a training row whose class is known.")

    def fit(self, tasks: Sequence[Task]) -> list[Parameters]:
        size = max((len(task.rows) * len(task.columns) // 20 for task in tasks), default=0)
        return self.workers.map(self._fit, tasks, size)

    @staticmethod
    def predict(parameters: LinearRegressionParameters, table: Table, task: Task) -> Floats:
        batch = predictors_of(table, task)
        values = batch.values
        if parameters.indicators is not None:
            values = parameters.indicators.convert(batch.attributes, values)
        values = values.take(parameters.columns, axis=1)
        np.copyto(values, parameters.replacements, where=np.isnan(values))
        terms, predictions = np.arange(values.shape[1]), np.empty(len(values))
        evaluate(
            by_column(values), terms, parameters.coefficients, parameters.intercept, predictions
        )
        return predictions[:, None]

    def _fit(self, task: Task) -> Parameters:
        table, decimals = self.table, max(self.spec.decimals, 0)
        if len(task.rows) == 1:
            only, none = float(table.targets[task.rows[0]]), np.empty(0)
            return LinearRegressionParameters(
                None, none.astype(np.int64), none, none, only, decimals
            )
        self.check_rows(task.rows)
        rows = table.labelled(task.rows)
        batch = predictors_of(table, Task((*task.columns, table.data.class_index), rows))
        batch = replace(batch, class_index=len(task.columns))
        indicators = NominalToBinary(_INDICATORS, table.math).fit(batch)
        batch = indicators.apply(batch)
        gaps = ReplaceMissingValues(_GAPS, table.math).fit(batch)
        np.copyto(batch.values, gaps.replacements, where=np.isnan(batch.values))
        problem = LeastSquares(batch.values, batch.weights, self.spec.ridge)
        line = self._without_collinear(problem, np.flatnonzero(problem.deviations[:-1] != 0))
        if self.spec.selection != NO_SELECTION:
            line = self._simplified(problem, line, len(rows))
        columns, coefficients, intercept = line
        return LinearRegressionParameters(
            indicators, columns, gaps.replacements[columns], coefficients, intercept, decimals
        )

    def _without_collinear(self, problem: LeastSquares, columns: Ints) -> Line:
        line = problem.fit(columns)
        while self.spec.drop_collinear and ((sizes := problem.sizes(line)) > _LARGEST_SIZE).any():
            self.workers.check()
            line = problem.fit(_without(line.columns, int(np.nanargmax(sizes))))
        return line

    def _simplified(self, problem: LeastSquares, line: Line, row_count: int) -> Line:
        """Drop a column at a time, while that lowers Akaike's criterion."""
        full_error, freedom = problem.error(line), row_count - len(line.columns) - 1
        least = float(freedom + 2 * (len(line.columns) + 1))
        while len(line.columns):
            best = line
            for position in self._droppable(problem, line):
                self.workers.check()
                smaller = problem.fit(_without(line.columns, position))
                score = problem.error(smaller) / full_error * freedom + 2 * len(line.columns)
                if score < least:
                    best, least = smaller, float(score)
            if best is line:
                break
            line = best
        return line

    def _droppable(self, problem: LeastSquares, line: Line) -> Sequence[int]:
        """The greedy search tries each column, and M5 only the first of least size."""
        if self.spec.selection == GREEDY:
            return range(len(line.columns))
        sizes = problem.sizes(line)
        return [0 if np.isnan(sizes[0]) else int(np.fmin(sizes, np.inf).argmin())]


def _without(columns: Ints, position: int) -> Ints:
    return np.concatenate((columns[:position], columns[position + 1 :]))
