"""NaiveBayes inside a wrapper, where thousands of fits on the same folds share most work."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import product

import numpy as np

from wekabridge.algorithms.naive_bayes import distributions
from wekabridge.algorithms.naive_bayes.distributions import posterior
from wekabridge.algorithms.naive_bayes.parameters import NaiveBayesParameters
from wekabridge.algorithms.naive_bayes.search_fold import SearchFold, columns_of, padded
from wekabridge.algorithms.naive_bayes.subset_kernels import Columns
from wekabridge.numerics import Floats, Ints
from wekabridge.training import Partition, Table, Task, Trial, Workers


class SharedFolds:
    def __init__(self, table: Table, workers: Workers) -> None:
        self.table, self.workers = table, workers
        self._folds: dict[tuple[int, int], SearchFold] = {}
        self._factors: dict[tuple[int, int, int], tuple[Floats, Ints]] = {}

    def share_estimators(
        self,
        trials: Sequence[Trial],
        validations: Sequence[Sequence[Partition]],
        fit: Callable[[Task], NaiveBayesParameters],
    ) -> list[Floats]:
        """Kernels and bins only add up weights, so whole weights make row order irrelevant."""

        def factor(key: tuple[int, int, int]) -> tuple[Floats, Ints]:
            run, number, column = key
            fold = validations[run][number]
            (estimator,) = fit(Task((column,), fold.train_rows)).estimators
            return distributions.likelihoods(
                self.table.math, estimator, self.table.columns[column][fold.test_rows]
            )

        folds = range(len(validations[0]))
        needed = {(run, number, c) for subset, run in trials for c in subset for number in folds}
        new = list(needed - self._factors.keys())
        self._factors.update(zip(new, self.workers.map(factor, new, len(self.table)), strict=True))
        fold_priors = {
            run: [self.table.priors(fold.train_rows) for fold in validations[run]]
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

    def share_sorts(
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
