"""WeightedNaiveBayes: NaiveBayes on rows that weigh the mean of their values' weights."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from wekabridge.algorithms.naive_bayes.native import NaiveBayes
from wekabridge.algorithms.naive_bayes.parameters import CountEstimator, NaiveBayesParameters
from wekabridge.algorithms.naive_bayes.spec import NaiveBayesSpec
from wekabridge.algorithms.supervised_discretize.cuts import bin_indices, cut_points
from wekabridge.algorithms.weighted_naive_bayes.information import class_tables
from wekabridge.algorithms.weighted_naive_bayes.rows import weigh
from wekabridge.algorithms.weighted_naive_bayes.spec import WeightedNaiveBayesSpec
from wekabridge.numerics import Floats
from wekabridge.numerics.arithmetic import sum_in_order, sums_in_order
from wekabridge.results import Parameters
from wekabridge.training import Learner, Table, Task
from wekabridge_arff import Attribute, Dataset


class WeightedNaiveBayes(Learner[WeightedNaiveBayesSpec]):
    predict = staticmethod(NaiveBayes.predict)

    def fit(self, tasks: Sequence[Task]) -> list[Parameters]:
        return list(self.workers.map(self._fit_one, tasks, size=len(self.table)))

    def _fit_one(self, task: Task) -> NaiveBayesParameters:
        task = Task(task.columns, self.table.labelled(task.rows))
        training = self._rows_of(task)

        def supervised_cuts() -> dict[int, Floats]:
            found = cut_points(self.table, task)
            return {place: found[c] for place, c in enumerate(task.columns) if c in found}

        row_weights, cuts = weigh(training, self.spec.table, supervised_cuts)
        cuts = {} if self.spec.normal else cuts
        weighted = replace(_binned(training, cuts), weights=row_weights)
        plain = NaiveBayes(NaiveBayesSpec(), Table(weighted, self.table.math), self.workers)
        learned = plain.fit_one(Task(weighted.predictors, np.arange(len(weighted))))
        if self.spec.unsmoothed:
            learned = _unsmoothed(learned, weighted)
        estimators = tuple(
            replace(each, cuts=cuts.get(place)) if isinstance(each, CountEstimator) else each
            for place, each in enumerate(learned.estimators)
        )
        return replace(learned, estimators=estimators, numbered_bins=bool(cuts))

    def _rows_of(self, task: Task) -> Dataset:
        """Return a task's rows and attributes, followed by the class."""
        table = self.table
        columns = [*task.columns, table.data.class_index]
        # Attribute by attribute in memory, which is how the weighing reads them.
        values = table.columns[columns].take(task.rows, axis=1).T
        return Dataset([table.attributes[c] for c in columns], values, table.weights[task.rows])


def _binned(data: Dataset, cuts: Mapping[int, Floats]) -> Dataset:
    attributes, values = list(data.attributes), data.dense().copy(order="K")
    for column, points in cuts.items():
        bins = tuple(map(str, range(len(points) + 1)))
        attributes[column] = Attribute(attributes[column].name, "nominal", bins)
        values[:, column] = bin_indices(values[:, column], points)
    return Dataset(attributes, values, data.weights)


def _unsmoothed(smoothed: NaiveBayesParameters, data: Dataset) -> NaiveBayesParameters:
    """Count again from 0, since taking WEKA's 1 back off would round."""
    estimators = list(smoothed.estimators)
    nominal = [column for column in data.predictors if data.attributes[column].kind == "nominal"]
    tables = class_tables(data.keep([*nominal, data.class_index]), {})
    for column, table in zip(nominal, tables, strict=True):
        counts = _or_even(np.ascontiguousarray(table.T))
        estimators[column] = CountEstimator(counts, sums_in_order(counts, axis=1))
    classes = data.dense()[:, data.class_index].astype(np.int64)
    counts = _or_even(np.bincount(classes, data.weights, len(data.labels)))
    total = float(sum_in_order(counts))
    return replace(smoothed, class_counts=counts, class_total=total, estimators=tuple(estimators))


def _or_even(counts: ArrayLike) -> Floats:
    """Where nothing was counted, every outcome is equally likely."""
    return np.where(np.any(counts, axis=-1, keepdims=True), counts, 1.0)
