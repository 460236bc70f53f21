"""The native engine's entry points."""

import time
from collections.abc import Sequence
from dataclasses import replace

import numba
import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.engines import provenance
from wekabridge.engines.native.arithmetic import quietly
from wekabridge.engines.native.catalogue import LEARNERS, SEARCH_LEARNERS, predict
from wekabridge.engines.native.folds import bootstrap_by_weight, partitions
from wekabridge.engines.native.kernels.java_math import MATH_CODES
from wekabridge.engines.native.measures import Measures
from wekabridge.engines.native.searches import search
from wekabridge.engines.native.table import Table, Task
from wekabridge.engines.native.workers import Workers
from wekabridge.engines.native.wrapper import Wrapper, check_enough_rows
from wekabridge.engines.native.zero_r import priors
from wekabridge.engines.protocol import Progress, Watcher, ignore_progress
from wekabridge.errors import UnsupportedError
from wekabridge.results import (
    Evaluation,
    Fold,
    Model,
    Predictions,
    Provenance,
    Selection,
    class_indices,
)
from wekabridge.specs import (
    CLASSIFIERS,
    EVALUATORS,
    SEARCHES,
    Math,
    Mode,
    Pipeline,
    Selector,
    SuppliedTest,
    exact_math,
    typed,
)
from wekabridge_arff import Dataset

_ROWS_PER_BLOCK = 2**16
_CELLS_WORTH_SHARING = 2**16
_VERSIONS = {"numba": numba.__version__, "numpy": np.__version__}


class NativeEngine:
    def __init__(
        self,
        *,
        math: Math = "platform",
        jobs: int | None = None,
        progress: Watcher = ignore_progress,
    ) -> None:
        self._math, self._jobs, self._progress = exact_math(math), jobs, progress

    def select(
        self, data: Dataset, selector: Selector, *, detailed: bool = False, sample: bool = False
    ) -> Selection:
        selector = _in_full(selector)
        with quietly(), Workers(self._jobs) as workers:
            rows = _sampled(data, selector) if sample else data
            return self._select(rows, selector, workers, self._progress)

    def training_rows(self, data: Dataset, mode: Mode) -> list[Ints]:
        return [part.train_rows for part in partitions(data, mode)]

    def evaluate(
        self, data: Dataset, pipeline: Pipeline, mode: Mode, *, detailed: bool = False
    ) -> Evaluation:
        started = time.perf_counter()
        pipeline = _pipeline_in_full(pipeline)
        record = self._record(data, pipeline, mode)
        table, parts = self._table(data), partitions(data, mode)
        test_table = self._table(mode.data) if isinstance(mode, SuppliedTest) else table
        with quietly(), Workers(self._jobs) as workers:
            train_rows = [part.train_rows for part in parts]
            models = self._fit(data, table, pipeline, train_rows, record, workers)
            probabilities = np.concatenate(
                [
                    _predict(model, test_table, part.test_rows, workers)
                    for model, part in zip(models, parts, strict=True)
                ]
            )
            rows = np.concatenate([part.test_rows for part in parts])
            actual, weights = test_table.classes[rows], test_table.weights[rows]
            measures = Measures(probabilities, actual, weights)
            fold_priors = [priors(table, part.train_rows) for part in parts]
            fold_sizes = [len(part.test_rows) for part in parts]
            summary = measures.summary(np.repeat(fold_priors, fold_sizes, axis=0))
            by_class, weighted_average = measures.class_details()
        order = np.argsort(rows)
        return Evaluation(
            labels=data.labels,
            confusion=measures.confusion,
            summary=summary,
            by_class=by_class,
            weighted_average=weighted_average,
            predictions=Predictions(
                data.labels, rows[order], actual[order], probabilities[order], weights[order]
            ),
            folds=tuple(
                Fold(*part, model.selection, model if detailed else None)
                for model, part in zip(models, parts, strict=True)
            ),
            seconds=time.perf_counter() - started,
            provenance=record,
        )

    def fit(self, data: Dataset, pipeline: Pipeline) -> Model:
        pipeline = _pipeline_in_full(pipeline)
        record, rows = self._record(data, pipeline), np.arange(len(data))
        with quietly(), Workers(self._jobs) as workers:
            return self._fit(data, self._table(data), pipeline, [rows], record, workers)[0]

    def predict(self, model: Model, data: Dataset) -> Floats:
        with quietly(), Workers(self._jobs) as workers:
            return _predict(model, self._table(data), np.arange(len(data)), workers)

    def _fit(
        self,
        data: Dataset,
        table: Table,
        pipeline: Pipeline,
        train_rows: Sequence[Ints],
        record: Provenance,
        workers: Workers,
    ) -> list[Model]:
        """Select on each set of rows in turn, then train on all the sets at once."""
        spec = typed(pipeline.classifier, CLASSIFIERS)
        learner = LEARNERS[type(spec)](spec, table, workers)
        selections = self._select_on_each(data, pipeline.selector, train_rows, workers)
        tasks = [
            Task(_columns_used(data, selection), rows)
            for selection, rows in zip(selections, train_rows, strict=True)
        ]
        for columns in {task.columns for task in tasks}:
            learner.check(columns)
        fitted, header = learner.fit(tasks), data.take([])
        if len(train_rows) > 1:
            self._progress(Progress("folds", len(train_rows), len(train_rows)))
        return [
            Model(header, task.columns, parameters, record, selection)
            for task, parameters, selection in zip(tasks, fitted, selections, strict=True)
        ]

    def _select_on_each(
        self,
        data: Dataset,
        selector: Selector | None,
        train_rows: Sequence[Ints],
        workers: Workers,
    ) -> Sequence[Selection | None]:
        if selector is None:
            return [None] * len(train_rows)
        selections = []
        for done, rows in enumerate(train_rows):
            if len(train_rows) > 1:
                self._progress(Progress("folds", done, len(train_rows)))
            watcher = self._progress if len(train_rows) == 1 else ignore_progress
            selections.append(
                self._select(_sampled(data.take(rows), selector), selector, workers, watcher)
            )
        return selections

    def _select(
        self, data: Dataset, selector: Selector, workers: Workers, watcher: Watcher
    ) -> Selection:
        started = time.perf_counter()
        wrapper_spec = typed(selector.evaluator, EVALUATORS)
        spec = typed(wrapper_spec.classifier, CLASSIFIERS)
        learner = SEARCH_LEARNERS[type(spec)](spec, self._table(data), workers)
        learner.check(data.predictors)
        wrapper = Wrapper(wrapper_spec, learner, wrapper_spec.target_index(data.labels))
        found = search(typed(selector.search, SEARCHES), data.predictors, wrapper.merits, watcher)
        return found.selection(data, time.perf_counter() - started, self._record(data, selector))

    def _table(self, data: Dataset) -> Table:
        return Table(data, MATH_CODES[self._math])

    def _record(
        self, data: Dataset, job: Pipeline | Selector, mode: Mode | None = None
    ) -> Provenance:
        return provenance.record("native", self._math, _VERSIONS, data, job, mode)


def _sampled(data: Dataset, selector: Selector) -> Dataset:
    # WEKA checks the rows themselves, before it draws any sample of them.
    classes = class_indices(data.column(data.class_index))
    check_enough_rows(typed(selector.evaluator, EVALUATORS), classes)
    return bootstrap_by_weight(data)


def _predict(model: Model, table: Table, rows: Ints, workers: Workers) -> Floats:
    parameters = model.parameters
    if parameters is None:
        classifier = model.provenance.options.get("classifier", "this model's classifier")
        raise UnsupportedError(f"The native engine does not implement {classifier}.")
    is_shared = len(rows) * len(model.selected) > _CELLS_WORTH_SHARING
    count = workers.count * (1 + len(rows) // (workers.count * _ROWS_PER_BLOCK)) if is_shared else 1
    blocks = np.array_split(rows, count)
    return np.concatenate(
        workers.map(lambda block: predict(parameters, table, Task(model.selected, block)), blocks)
    )


def _columns_used(data: Dataset, selection: Selection | None) -> tuple[int, ...]:
    """A ranking reorders the attributes, unless it keeps them all."""
    if selection is None or len(selection.indices) == len(data.predictors):
        return data.predictors
    return selection.indices


def _in_full(selector: Selector) -> Selector:
    """Refuse what is not implemented before any work starts, and spell out the class names."""
    wrapper = typed(selector.evaluator, EVALUATORS)
    wrapper = replace(wrapper, classifier=typed(wrapper.classifier, CLASSIFIERS).to_scheme())
    return Selector(wrapper.to_scheme(), typed(selector.search, SEARCHES).to_scheme())


def _pipeline_in_full(pipeline: Pipeline) -> Pipeline:
    classifier = typed(pipeline.classifier, CLASSIFIERS).to_scheme()
    return Pipeline(classifier, pipeline.selector and _in_full(pipeline.selector))
