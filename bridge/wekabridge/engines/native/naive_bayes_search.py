"""NaiveBayes inside a wrapper, where thousands of fits on the same folds share most work."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.engines.native import distributions
from wekabridge.engines.native.folds import Partition
from wekabridge.engines.native.kernels.naive_bayes_subsets import (
    Columns,
    PreparedFold,
    subset_products,
)
from wekabridge.engines.native.kernels.sort import tie_orders
from wekabridge.engines.native.learner import Trial
from wekabridge.engines.native.naive_bayes import NaiveBayes, normalized, posterior
from wekabridge.engines.native.table import Subset, Table, Task
from wekabridge.engines.native.workers import Workers
from wekabridge.engines.native.zero_r import priors
from wekabridge.specs import NaiveBayesSpec


class SearchNaiveBayes(NaiveBayes):
    """Remembers each fold by its place in the validations, which must not change."""

    def __init__(self, spec: NaiveBayesSpec, table: Table, workers: Workers) -> None:
        super().__init__(spec, table, workers)
        self._folds: dict[tuple[int, int], PreparedFold] = {}
        self._factors: dict[tuple[int, int, int], tuple[Floats, Ints]] = {}

    def cross_predict(
        self, trials: Sequence[Trial], validations: Sequence[Sequence[Partition]]
    ) -> list[Floats]:
        if not (self.spec.kernel or self.spec.discretize):
            return self._share_sorts(trials, validations)
        if self.table.whole_weights:
            return self._share_estimators(trials, validations)
        return super().cross_predict(trials, validations)

    def _share_estimators(
        self, trials: Sequence[Trial], validations: Sequence[Sequence[Partition]]
    ) -> list[Floats]:
        """Kernels and bins only add up weights, so whole weights make row order irrelevant."""

        def factor(key: tuple[int, int, int]) -> tuple[Floats, Ints]:
            run, number, column = key
            fold = validations[run][number]
            (estimator,) = self.fit_one(Task((column,), fold.train_rows)).estimators
            return distributions.likelihoods(estimator, self.table.columns[column][fold.test_rows])

        folds = range(len(validations[0]))
        needed = {(run, number, c) for subset, run in trials for c in subset for number in folds}
        new = list(needed - self._factors.keys())
        self._factors.update(zip(new, self.workers.map(factor, new, len(self.table)), strict=True))
        fold_priors = {
            run: [priors(self.table, fold.train_rows) for fold in validations[run]]
            for run in {run for _, run in trials}
        }
        return [
            np.concatenate(
                [
                    posterior(
                        fold_priors[run][number],
                        len(fold.test_rows),
                        (self._factors[run, number, column] for column in subset),
                    )
                    for number, fold in enumerate(validations[run])
                ]
            )
            for subset, run in trials
        ]

    def _share_sorts(
        self, trials: Sequence[Trial], validations: Sequence[Sequence[Partition]]
    ) -> list[Floats]:
        columns = self._columns
        chain_of = {
            subset: self.table.without_overridden(self.deciding_sorts(subset))
            for subset in {subset for subset, _ in trials}
        }
        by_run = defaultdict(list)
        for subset, run in sorted(trials, key=lambda trial: chain_of[trial[0]]):
            by_run[run].append(subset)
        products, jobs = {}, []
        for run, subsets in by_run.items():
            products[run] = np.empty((len(subsets), len(self.table), self.table.class_count))
            padded = _padded(subsets), _padded([chain_of[subset] for subset in subsets])
            jobs += [(run, number, *padded) for number in range(len(validations[run]))]

        def predict_fold(job: tuple[int, int, Ints, Ints]) -> None:
            run, number, subsets, chains = job
            if (run, number) not in self._folds:
                self._folds[run, number] = self._prepare(validations[run][number])
            first_row = sum(len(fold.test_rows) for fold in validations[run][:number])
            fold = self._folds[run, number]
            subset_products(columns, fold, subsets, chains, tie_orders(), products[run], first_row)

        self.workers.map(predict_fold, jobs)
        results = {
            (subset, run): normalized(pooled)
            for run, subsets in by_run.items()
            for subset, pooled in zip(subsets, products[run], strict=True)
        }
        return [results[trial] for trial in trials]

    @cached_property
    def _columns(self) -> Columns:
        table, every = self.table, range(len(self.table.attributes))
        return Columns(
            table.columns,
            np.stack(self.workers.map(table.ranks, every, len(table))),
            np.array([table.label_count(column) for column in every]),
            table.classes,
            table.weights,
            table.whole_weights,
        )

    def _prepare(self, fold: Partition) -> PreparedFold:
        table, train_rows = self.table, self.table.labelled(fold.train_rows)
        precisions = np.zeros(len(table.attributes))
        points = [np.empty(0)] * len(precisions)
        slots = np.empty((len(precisions), len(fold.test_rows)), dtype=np.int64)
        for column in table.predictors:
            values = table.columns[column]
            if table.is_nominal(column):
                points[column] = np.arange(float(table.label_count(column)))
                slots[column] = distributions.label_slots(values[fold.test_rows])
            else:
                precisions[column] = distributions.precision_of(values[train_rows])
                points[column], slots[column] = distributions.distinct_points(
                    values[fold.test_rows], precisions[column]
                )
        starts = np.cumsum([0, *map(len, points)])
        return PreparedFold(train_rows, precisions, np.concatenate(points), starts, slots)


def _padded(subsets: Sequence[Subset]) -> Ints:
    table = np.full((len(subsets), max(map(len, subsets))), -1)
    for row, subset in zip(table, subsets, strict=True):
        row[: len(subset)] = subset
    return table
