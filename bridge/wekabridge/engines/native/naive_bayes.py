"""NaiveBayes, with normal, kernel or discretised numeric attributes."""

from collections.abc import Iterable, Sequence

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.engines.native import distributions
from wekabridge.engines.native.discretize import cut_points
from wekabridge.engines.native.kernels.naive_bayes import count_classes, group_by_class, multiply_in
from wekabridge.engines.native.kernels.sort import sort_rows, tie_orders
from wekabridge.engines.native.kernels.tallies import normalize
from wekabridge.engines.native.learner import Learner
from wekabridge.engines.native.table import Subset, Table, Task
from wekabridge.errors import TrainingError, UnsupportedError
from wekabridge.parameters import Estimator, NaiveBayesParameters, Parameters
from wekabridge.specs import NaiveBayesSpec


class NaiveBayes(Learner[NaiveBayesSpec]):
    name = "NaiveBayes"
    kinds = ("numeric", "nominal")

    def check(self, columns: Subset) -> None:
        check_exponents([attribute.weight for attribute in self.table.attributes])
        super().check(columns)

    def fit(self, tasks: Sequence[Task]) -> list[Parameters]:
        columns = {column for task in tasks for column in task.columns}
        numeric = [column for column in columns if not self.table.is_nominal(column)]
        self.workers.map(self.table.ranks, numeric, size=len(self.table))
        return list(self.workers.map(self.fit_one, tasks, size=len(self.table)))

    def fit_one(self, task: Task) -> NaiveBayesParameters:
        table, rows = self.table, self.table.labelled(task.rows)
        cuts = cut_points(table, Task(task.columns, rows)) if self.spec.discretize else {}
        for column in () if self.spec.discretize else table.deciding_sorts(task.columns):
            self.workers.check()
            sort_rows(rows, table.ranks(column), tie_orders())
        counts, grouped = np.empty(table.class_count), np.empty_like(rows)
        ends = np.empty(table.class_count, dtype=np.int64)
        total = count_classes(table.classes, table.weights, rows, counts)
        group_by_class(table.classes, table.weights, rows, grouped, ends)
        fit_numeric = distributions.fit_kernels if self.spec.kernel else distributions.fit_normals

        def fit_attribute(column: int) -> Estimator:
            if table.is_nominal(column) or column in cuts:
                return distributions.fit_counts(table, column, rows, cuts.get(column))
            precision = distributions.precision_of(table.columns[column][rows])
            return fit_numeric(table, column, precision, grouped, ends)

        estimators = self.workers.map(fit_attribute, task.columns, size=len(rows))
        return NaiveBayesParameters(counts, total, tuple(estimators), np.ones(len(estimators)))

    @staticmethod
    def predict(parameters: NaiveBayesParameters, table: Table, task: Task) -> Floats:
        check_exponents(parameters.exponents)
        factors = (
            distributions.likelihoods(table.math, estimator, table.columns[column].take(task.rows))
            for column, estimator in zip(task.columns, parameters.estimators, strict=True)
        )
        return posterior(parameters.class_counts / parameters.class_total, len(task.rows), factors)


def posterior(priors: Floats, row_count: int, factors: Iterable[tuple[Floats, Ints]]) -> Floats:
    """Multiply the priors by each attribute's likelihoods and slots, and normalise."""
    products = np.tile(priors, (row_count, 1))
    for likelihoods, slots in factors:
        multiply_in(products, likelihoods, slots)
    return normalized(products)


def normalized(products: Floats) -> Floats:
    if not normalize(products, np.full(products.shape[1], np.nan)):
        raise TrainingError(
            "NaiveBayes cannot give a row's probabilities, since they are not numbers. "
            "Look for infinite, huge or tiny values."
        )
    return products


def check_exponents(weights: Iterable[float]) -> None:
    if any(weight != 1 for weight in weights):
        raise UnsupportedError("The native NaiveBayes does not implement attribute weights.")
