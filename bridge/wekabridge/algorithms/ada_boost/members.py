"""Training and asking the classifiers that are boosted."""

from functools import cached_property
from typing import Any

import numpy as np

from wekabridge.algorithms.catalogue import owner, predict
from wekabridge.algorithms.decision_stump.native import DecisionStump
from wekabridge.algorithms.decision_stump.parameters import DecisionStumpParameters
from wekabridge.errors import UnsupportedError
from wekabridge.numerics import Floats, Ints
from wekabridge.results import Parameters, most_probable
from wekabridge.training import Learner, Table, Task


class Trainer:
    """Trains one classifier again and again, for one boosted model."""

    def __init__(self, base: Learner[Any]) -> None:
        self._base, self._table = base, base.table
        self._sorted: list[Ints] = []

    def on_weights(self, task: Task, weights: Floats) -> Parameters:
        """``weights`` has one for each of the task's rows. A row's copies weigh the same."""
        by_row = np.zeros(len(self._table))
        by_row[task.rows] = weights
        learner = self._learner(by_row)
        if not isinstance(learner, DecisionStump):
            member: Parameters = learner.fit([task])[0]
            return member
        if not (self._sorted and np.array_equal(self._sorted[0], task.rows)):
            self._sorted = learner.sorted_rows(task)
        return learner.fit_sorted(task, self._sorted)

    def on_sample(self, task: Task, rejected: Parameters | None) -> Parameters:
        """WEKA trains the ``rejected`` object again, and a stump may keep its cut."""
        learner = self._unweighted
        if isinstance(rejected, DecisionStumpParameters):
            member: Parameters = learner.fit_sorted(task, learner.sorted_rows(task), rejected.cut)
        else:
            member = learner.fit([task])[0]
        return member

    @cached_property
    def _unweighted(self) -> Any:
        return self._learner(np.ones(len(self._table)))

    def _learner(self, weights: Floats) -> Any:
        base = self._base
        return type(base)(base.spec, self._table.with_weights(weights), base.workers)


def classify(member: Parameters, table: Table, task: Task, answers: Floats | None = None) -> Ints:
    """Return WEKA's ``classifyInstance``, for which a learner may have a rule of its own."""
    if own_rule := getattr(owner(member).native, "classify", None):
        return np.asarray(own_rule(member, table, task))
    return most_probable(predict(member, table, task) if answers is None else answers)


def after_predicting(member: Parameters, table: Table, task: Task) -> Parameters:
    """Return a classifier as predictions leave it in WEKA, where they widen IBk's ranges."""
    if not member.predicts_in_order:
        return member
    if not hasattr(native := owner(member).native, "after_predicting"):
        raise UnsupportedError(
            f"The native AdaBoostM1 cannot boost a {owner(member).name} whose predictions "
            "depend on earlier ones. Use the weka engine."
        )
    changed: Parameters = native.after_predicting(member, table, task)
    return changed
