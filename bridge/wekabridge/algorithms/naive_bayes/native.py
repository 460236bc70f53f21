"""NaiveBayes, with normal, kernel or discretised numeric attributes."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from wekabridge.algorithms.naive_bayes import distributions
from wekabridge.algorithms.naive_bayes.kernels import group_by_class
from wekabridge.algorithms.naive_bayes.parameters import Estimator, NaiveBayesParameters
from wekabridge.algorithms.naive_bayes.shared_folds import SharedFolds
from wekabridge.algorithms.naive_bayes.spec import NaiveBayesSpec
from wekabridge.algorithms.supervised_discretize.cuts import cut_points
from wekabridge.numerics import Floats
from wekabridge.numerics.sort import sort_rows, tie_orders
from wekabridge.results import Parameters
from wekabridge.training import Learner, Partition, Table, Task, Trial
from wekabridge.training.tallies import count_classes


class NaiveBayes(Learner[NaiveBayesSpec]):
    def fit(self, tasks: Sequence[Task]) -> list[Parameters]:
        columns = {column for task in tasks for column in task.columns}
        numeric = [column for column in columns if not self.table.is_nominal(column)]
        self.workers.map(self.table.ranks, numeric, size=len(self.table))
        return list(self.workers.map(self.fit_one, tasks, size=len(self.table)))

    def fit_one(self, task: Task) -> NaiveBayesParameters:
        table, labelled = self.table, self.table.labelled(task.rows)
        rows = labelled.copy()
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
            precision = distributions.precision_of(table, column, labelled)
            return fit_numeric(table, column, precision, grouped, ends)

        estimators = self.workers.map(fit_attribute, task.columns, size=len(rows))
        return NaiveBayesParameters(counts, total, tuple(estimators), self.spec.old_format)

    @staticmethod
    def predict(parameters: NaiveBayesParameters, table: Table, task: Task) -> Floats:
        factors = (
            distributions.likelihoods(table.math, estimator, table.columns[column].take(task.rows))
            for column, estimator in zip(task.columns, parameters.estimators, strict=True)
        )
        return distributions.posterior(
            parameters.class_counts / parameters.class_total, len(task.rows), factors
        )

    def cross_predict(
        self, trials: Sequence[Trial], validations: Sequence[Sequence[Partition]]
    ) -> list[Floats]:
        if not (self.spec.kernel or self.spec.discretize):
            return self._shared.share_sorts(trials, validations, labels_only=False)
        if self.table.whole_weights:
            return self._shared.share_estimators(trials, validations, self.fit_one)
        return super().cross_predict(trials, validations)

    def cross_classify(
        self, trials: Sequence[Trial], validations: Sequence[Sequence[Partition]]
    ) -> list[Floats]:
        table, spec = self.table, self.spec
        sorts = not (spec.kernel or spec.discretize or all(map(table.is_nominal, table.predictors)))
        if not sorts or (table.weights < 0).any():
            return self.cross_predict(trials, validations)
        return self._shared.share_sorts(trials, validations, labels_only=True)

    @cached_property
    def _shared(self) -> SharedFolds:
        return SharedFolds(self.table, self.workers)
