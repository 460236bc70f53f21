"""A selection on the training rows, and then a classifier on what it keeps."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from wekabridge.algorithms.attribute_selected.parameters import (
    AttributeSelectedClassifierParameters,
)
from wekabridge.algorithms.attribute_selected.printing import Report
from wekabridge.algorithms.attribute_selected.spec import AttributeSelectedClassifierSpec
from wekabridge.algorithms.catalogue import make_native, native_spec, owner, predict
from wekabridge.algorithms.ranker.spec import RankerSpec, check_pairing
from wekabridge.numerics import Floats, Ints
from wekabridge.results import Parameters, Progress, Watcher, ignore_progress
from wekabridge.specs import Selector, kept_order
from wekabridge.training import (
    Found,
    Learner,
    Search,
    Subset,
    SubsetEvaluator,
    Table,
    Task,
    Workers,
)
from wekabridge.training.folds import bootstrap_by_weight
from wekabridge.training.searches import Evaluator

_Maker = Callable[[Table], Evaluator[Any]]


class AttributeSelectedClassifier(Learner[AttributeSelectedClassifierSpec]):
    def check(self, columns: Subset) -> None:
        """The evaluator and the classifier each check what they are given."""

    def fit(self, tasks: Sequence[Task]) -> list[Parameters]:
        """Select for each task, and then train on them all at once."""
        searches = self._select_each(tasks)
        narrowed = [_narrowed(task, kept) for task, (kept, _) in zip(tasks, searches, strict=True)]
        inner = make_native(self.spec.classifier, "classifier", self.table, self.workers)
        for columns in {task.columns for task in narrowed}:
            inner.check(columns)
        return [
            AttributeSelectedClassifierParameters(kept, parameters, report)
            for (kept, report), parameters in zip(searches, inner.fit(narrowed), strict=True)
        ]

    @staticmethod
    def predict(
        parameters: AttributeSelectedClassifierParameters, table: Table, task: Task
    ) -> Floats:
        return predict(parameters.inner, table, _narrowed(task, parameters.kept))

    def _select_each(self, tasks: Sequence[Task]) -> list[tuple[Ints, Report]]:
        selector = Selector(self.spec.evaluator, self.spec.search)
        watcher = self.progress if len(tasks) == 1 else ignore_progress
        search, make_evaluator, needs_own_table = _parts(selector, self.workers, watcher)

        def select_one(task: Task) -> tuple[Ints, Report]:
            if needs_own_table or task.columns != self.table.predictors:
                evaluator = make_evaluator(Table(self.table.part(task), self.table.math))
            else:
                # The folds then share the table's sorts.
                evaluator = make_evaluator(self.table)
                evaluator.rows = task.rows
            table = evaluator.table
            # WEKA checks the rows themselves, before it draws any sample of them.
            evaluator.check()
            evaluator.check_weights()
            if needs_own_table:
                evaluator = _on_sample(evaluator, make_evaluator)
            found = search.run(evaluator, table.data)
            kept = kept_order(table.predictors, found.selected)
            report = Report(self.spec, found, table.data.class_index)
            return np.searchsorted(table.predictors, kept), report

        if len(tasks) == 1 or not needs_own_table:
            return self.workers.map(select_one, tasks)
        searches = []
        for done, task in enumerate(tasks):
            self.progress(Progress("folds", done, len(tasks)))
            searches.append(select_one(task))
        return searches


def _narrowed(task: Task, kept: Ints) -> Task:
    return Task(tuple(task.columns[position] for position in kept), task.rows)


def select(
    selector: Selector, table: Table, workers: Workers, progress: Watcher, *, sample: bool
) -> Found:
    """With ``sample``, draw the rows by their weights first, as WEKA does for a wrapper.

    Equal weights then become 1, for an evaluator that takes no others.
    """
    search, make_evaluator, _ = _parts(selector, workers, progress)
    evaluator = make_evaluator(table)
    if sample:
        evaluator = _on_sample(evaluator, make_evaluator)
        if evaluator.row_weights != "taken" and (evaluator.table.weights != 1).any():
            evaluator = make_evaluator(table.with_weights(np.ones(len(table))))
    return search.run(evaluator, table.data)


def _parts(
    selector: Selector, workers: Workers, progress: Watcher
) -> tuple[Search[Any], _Maker, bool]:
    """Return the search, a maker of its evaluator, and whether that needs its own table."""
    search = make_native(selector.search, "search", progress)
    spec = native_spec(selector.evaluator, "evaluator")
    kind = owner(spec).native
    check_pairing(
        spec.short_name(),
        search.spec.short_name(),
        scores_subsets=issubclass(kind, SubsetEvaluator),
        ranks=isinstance(search.spec, RankerSpec),
    )
    return search, partial(kind, spec, workers=workers), kind.needs_own_table


def _on_sample(evaluator: Evaluator[Any], make_evaluator: _Maker) -> Evaluator[Any]:
    table = evaluator.table
    if evaluator.spec.takes_row_weights or (drawn := bootstrap_by_weight(table.data)) is table.data:
        return evaluator
    return make_evaluator(Table(drawn, table.math))
