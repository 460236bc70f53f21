"""NaiveBayes inside a wrapper, where thousands of fits on the same folds share most work."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import product

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.engines.native import distributions
from wekabridge.engines.native.folds import Partition
from wekabridge.engines.native.kernels.naive_bayes_subsets import (
    Columns,
)
from wekabridge.engines.native.learner import Trial
from wekabridge.engines.native.naive_bayes import NaiveBayes, posterior
from wekabridge.engines.native.naive_bayes_folds import SearchFold, columns_of, padded
from wekabridge.engines.native.table import Table, Task
from wekabridge.engines.native.workers import Workers
from wekabridge.engines.native.zero_r import priors
from wekabridge.specs import NaiveBayesSpec


class SearchNaiveBayes(NaiveBayes):
    def __init__(self, spec: NaiveBayesSpec, table: Table, workers: Workers) -> None:
        super().__init__(spec, table, workers)
        self._folds: dict[tuple[int, int], SearchFold] = {}
        self._factors: dict[tuple[int, int, int], tuple[Floats, Ints]] = {}

    def cross_predict(
        self, trials: Sequence[Trial], validations: Sequence[Sequence[Partition]]
    ) -> list[Floats]:
        if not (self.spec.kernel or self.spec.discretize):
            return self._by_fold(trials, validations, labels_only=False)
        if self.table.whole_weights:
            return self._share_estimators(trials, validations)
        return super().cross_predict(trials, validations)

    def cross_classify(
        self, trials: Sequence[Trial], validations: Sequence[Sequence[Partition]]
    ) -> list[Floats]:
        table, spec = self.table, self.spec
        sorts = not (spec.kernel or spec.discretize or all(map(table.is_nominal, table.predictors)))
        if not sorts or (table.weights < 0).any():
            return self.cross_predict(trials, validations)
        return self._by_fold(trials, validations, labels_only=True)

    def _share_estimators(
        self, trials: Sequence[Trial], validations: Sequence[Sequence[Partition]]
    ) -> list[Floats]:
        """Kernels and bins only add up weights, so whole weights make row order irrelevant."""

        def factor(key: tuple[int, int, int]) -> tuple[Floats, Ints]:
            run, number, column = key
            fold = validations[run][number]
            (estimator,) = self.fit_one(Task((column,), fold.train_rows)).estimators
            return distributions.likelihoods(
                self.table.math, estimator, self.table.columns[column][fold.test_rows]
            )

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

    def _by_fold(
        self, trials: Sequence[Trial], validations: Sequence[Sequence[Partition]], labels_only: bool
    ) -> list[Floats]:
        table, columns, by_run = self.table, self._columns, defaultdict(list)
        for subset, run in trials:
            by_run[run].append(subset)
        listed = {run: padded(subsets) for run, subsets in by_run.items()}
        pooled = {
            run: np.zeros((len(listed[run]), len(table), table.class_count)) for run in listed
        }

        def predict_fold(key: tuple[int, int]) -> None:
            run, number = key
            if key not in self._folds:
                self._folds[key] = SearchFold(table, columns, validations[run][number])
            fold, sizes = self._folds[key], [len(each.test_rows) for each in validations[run]]
            first_row, remaining = sum(sizes[:number]), np.arange(len(listed[run]))
            if labels_only:
                remaining = remaining[~fold.mark_winners(listed[run], pooled[run], first_row)]
            if len(remaining):
                exact = fold.probabilities([by_run[run][index] for index in remaining])
                pooled[run][remaining, first_row : first_row + sizes[number]] = exact

        self.workers.map(predict_fold, list(product(by_run, range(len(validations[0])))))
        in_order = {run: iter(block) for run, block in pooled.items()}
        return [next(in_order[run]) for _, run in trials]

    @cached_property
    def _columns(self) -> Columns:
        return columns_of(self.table, self.workers)
