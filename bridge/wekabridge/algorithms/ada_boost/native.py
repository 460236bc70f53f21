"""AdaBoostM1, by reweighting the rows or by drawing samples of them."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from wekabridge.algorithms.ada_boost.members import Trainer, after_predicting, classify
from wekabridge.algorithms.ada_boost.parameters import AdaBoostM1Parameters
from wekabridge.algorithms.ada_boost.spec import AdaBoostM1Spec
from wekabridge.algorithms.catalogue import make_native, predict
from wekabridge.algorithms.entropy import NEGLIGIBLE, logarithm
from wekabridge.errors import TrainingError
from wekabridge.numerics import Flags, Floats, Ints
from wekabridge.numerics.arithmetic import sum_in_order, sums_in_order
from wekabridge.numerics.bulk_math import exponentials
from wekabridge.numerics.java_random import draw_int, generator
from wekabridge.numerics.sort import sort_order
from wekabridge.results import Parameters
from wekabridge.training import Learner, Subset, Table, Task
from wekabridge.training.folds import draw_by_weight
from wekabridge.training.measures import Measures

#: A sample whose classifier makes no error is drawn again, up to this many times in all.
_MOST_SAMPLES = 10


class _Round(NamedTuple):
    member: Parameters
    error: float
    is_wrong: Flags


class AdaBoostM1(Learner[AdaBoostM1Spec]):
    def check(self, columns: Subset) -> None:
        super().check(columns)
        self._base.check(columns)

    def fit(self, tasks: Sequence[Task]) -> list[Parameters]:
        return list(self.workers.map(self._fit_one, tasks, len(self.table) * self.spec.iterations))

    @cached_property
    def _base(self) -> Any:
        return make_native(self.spec.classifier, "classifier", self.table, self.workers)

    @property
    def _resamples(self) -> bool:
        return self.spec.resample or not self._base.spec.takes_row_weights

    def _fit_one(self, task: Task) -> AdaBoostM1Parameters:
        spec, table = self.spec, self.table
        random = generator(spec.seed if task.seed is None else task.seed)
        task = Task(task.columns, table.labelled(task.rows))
        if not (task.columns and spec.iterations):
            return AdaBoostM1Parameters((), np.empty(0), table.priors(task.rows))
        weights = table.weights[task.rows]
        if self._resamples:
            weights /= sum_in_order(weights)
        trainer = Trainer(self._base)
        members, votes = list[Parameters](), list[float]()
        for _ in range(spec.iterations):
            self.workers.check()
            member, error, is_wrong = self._round(trainer, task, weights, random)
            if 0.5 - error < NEGLIGIBLE or abs(error) < NEGLIGIBLE:
                if not members:
                    members, votes = [member], [0.0]
                break
            odds, before = (1 - error) / error, sum_in_order(weights)
            members.append(member)
            votes.append(logarithm(table.math, odds))
            weights = np.where(is_wrong, weights * odds, weights)
            weights = weights * before / sum_in_order(weights)
        return AdaBoostM1Parameters(tuple(members), np.array(votes))

    def _round(self, trainer: Trainer, task: Task, weights: Floats, random: Ints) -> _Round:
        kept = _heaviest(weights, self.spec.weight_percent)
        rows = task.rows[kept]
        if not self._resamples:
            seed = draw_int(random, 0) if self._base.spec.takes_seed else None
            member = trainer.on_weights(Task(task.columns, rows, seed), weights[kept])
            return self._tested(member, task, weights)
        if len(rows) and not (weights[kept].min() >= 0 and weights[kept].sum() > 0):
            raise TrainingError("AdaBoostM1 cannot sample by weights that are negative or all 0.")
        rejected = None
        for _ in range(_MOST_SAMPLES):
            sample = Task(task.columns, rows[draw_by_weight(weights[kept], random)])
            tested = self._tested(trainer.on_sample(sample, rejected), task, weights)
            if not abs(tested.error) < NEGLIGIBLE:
                break
            rejected = tested.member
        return tested

    def _tested(self, member: Parameters, task: Task, weights: Floats) -> _Round:
        """WEKA predicts the rows twice: for the error, and then to see which are wrong."""
        table, classes = self.table, self.table.classes[task.rows]
        answers = predict(member, table, task)
        error = Measures(answers, classes, weights).error_rate()
        settled = after_predicting(member, table, task)
        labels = classify(settled, table, task, answers if settled is member else None)
        return _Round(settled, error, labels != classes)

    @staticmethod
    def predict(parameters: AdaBoostM1Parameters, table: Table, task: Task) -> Floats:
        if parameters.priors is not None:
            return np.tile(parameters.priors, (len(task.rows), 1))
        if len(parameters.members) == 1:
            return predict(parameters.members[0], table, task)
        scores, places = np.zeros((len(task.rows), table.class_count)), np.arange(len(task.rows))
        for member, vote in zip(parameters.members, parameters.votes, strict=True):
            # A member that names no class votes for the first.
            scores[places, classify(member, table, task).clip(min=0)] += vote
        if np.isnan(scores).any():
            raise TrainingError("AdaBoostM1 cannot predict, since its training rows had no weight.")
        scores = exponentials(table.math, scores - scores.max(axis=1, keepdims=True))
        return scores / sums_in_order(scores, axis=1)[:, None]


def _heaviest(weights: Floats, percent: int) -> Ints:
    """Return the positions of the rows that hold a share of the weight, and of any that tie."""
    if percent >= 100:
        return np.arange(len(weights))
    order = sort_order(weights)[::-1]
    ordered = weights[order]
    is_enough = ordered.cumsum() > sum_in_order(weights) * (percent / 100)
    ends = np.flatnonzero(is_enough[:-1] & (ordered[:-1] != ordered[1:]))
    return order[: ends[0] + 1] if len(ends) else order
