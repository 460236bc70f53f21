"""A selection on the training rows, and then a classifier on what it keeps."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from wekabridge.algorithms.attribute_selected.parameters import (
    AttributeSelectedClassifierParameters,
)
from wekabridge.algorithms.attribute_selected.spec import AttributeSelectedClassifierSpec
from wekabridge.algorithms.catalogue import make_native, predict
from wekabridge.numerics import Floats, Ints
from wekabridge.results import Parameters, Progress, Watcher, ignore_progress
from wekabridge.specs import Selector, kept_order
from wekabridge.training import Found, Learner, Search, Subset, Table, Task, Workers
from wekabridge.training.folds import bootstrap_by_weight


class AttributeSelectedClassifier(Learner[AttributeSelectedClassifierSpec]):
    def check(self, columns: Subset) -> None:
        """The evaluator and the classifier each check what they are given."""

    def fit(self, tasks: Sequence[Task]) -> list[Parameters]:
        """Select for each task in turn, and then train on them all at once."""
        searches, narrowed = [], []
        for done, task in enumerate(tasks):
            if len(tasks) > 1:
                self.progress(Progress("folds", done, len(tasks)))
            table, watcher = (
                Table(self.table.part(task), self.table.math),
                self.progress if len(tasks) == 1 else ignore_progress,
            )
            selector = Selector(self.spec.evaluator, self.spec.search)
            found = select(selector, table, self.workers, watcher, sample=True)
            kept = np.searchsorted(table.predictors, kept_order(table.predictors, found.selected))
            searches.append((kept, found))
            narrowed.append(_narrowed(task, kept))
        inner = make_native(self.spec.classifier, "classifier", self.table, self.workers)
        for columns in {task.columns for task in narrowed}:
            inner.check(columns)
        return [
            AttributeSelectedClassifierParameters(kept, parameters, found)
            for (kept, found), parameters in zip(searches, inner.fit(narrowed), strict=True)
        ]

    @staticmethod
    def predict(
        parameters: AttributeSelectedClassifierParameters, table: Table, task: Task
    ) -> Floats:
        return predict(parameters.inner, table, _narrowed(task, parameters.kept))


def _narrowed(task: Task, kept: Ints) -> Task:
    return task._replace(columns=tuple(task.columns[position] for position in kept))


def select(
    selector: Selector, table: Table, workers: Workers, progress: Watcher, *, sample: bool
) -> Found:
    """With ``sample``, draw the rows by their weights first, as WEKA does before a classifier."""
    # WEKA checks the rows themselves, before it draws any sample of them.
    evaluator = make_native(selector.evaluator, "evaluator", table, workers)
    sample = sample and not evaluator.spec.takes_row_weights
    if sample and (drawn := bootstrap_by_weight(table.data)) is not table.data:
        evaluator = make_native(selector.evaluator, "evaluator", Table(drawn, table.math), workers)
    search: Search[Any] = make_native(selector.search, "search", progress)
    return search.run(evaluator, table.data)
