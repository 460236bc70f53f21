"""The native engine's entry points."""

import time
from collections.abc import Sequence
from functools import partial
from typing import Any

import numba
import numpy as np

from wekabridge.algorithms.attribute_selected.native import select
from wekabridge.algorithms.attribute_selected.parameters import (
    AttributeSelectedClassifierParameters,
)
from wekabridge.algorithms.catalogue import in_full, make_native, predict
from wekabridge.algorithms.filtered_classifier.parameters import (
    FilteredClassifierParameters,
    without_removals,
)
from wekabridge.algorithms.headers import class_last
from wekabridge.algorithms.pipelines import as_classifier, as_pipeline
from wekabridge.engines import provenance
from wekabridge.errors import UnsupportedError
from wekabridge.numerics import Floats, Ints
from wekabridge.numerics.arithmetic import quietly
from wekabridge.numerics.java_math import MATH_CODES
from wekabridge.results import (
    Fold,
    Model,
    Parameters,
    Progress,
    Provenance,
    Selection,
    Watcher,
    ignore_progress,
)
from wekabridge.specs import (
    GivenFolds,
    Math,
    Mode,
    Pipeline,
    Role,
    Selector,
    SuppliedTest,
    exact_math,
)
from wekabridge.training import Table, Task, Workers
from wekabridge.training.folds import partitions
from wekabridge.training.scoring import scored
from wekabridge_arff import Dataset

_ROWS_PER_BLOCK = 2**16
_CELLS_WORTH_SHARING = 2**16
_SELECTING: tuple[Role, ...] = ("evaluator", "search")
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
        selector = Selector(*(in_full(getattr(selector, role), role) for role in _SELECTING))
        with quietly(), Workers(self._jobs) as workers:
            found = select(selector, self._table(data), workers, self._progress, sample=sample)
        return found.selection(self._record(data, selector))

    def training_rows(self, data: Dataset, mode: Mode) -> list[Ints]:
        return [part.train_rows for part in partitions(data, mode)]

    def evaluate(
        self,
        data: Dataset,
        pipeline: Pipeline,
        mode: Mode,
        *,
        detailed: bool = False,
        costs: Floats | None = None,
    ) -> Any:
        started = time.perf_counter()
        record = self._record(data, _in_full(pipeline), mode)
        table, parts = self._table(data), partitions(data, mode)
        test_table = self._table(mode.data) if isinstance(mode, SuppliedTest) else table
        train_rows, test_rows = zip(*parts, strict=True)
        with quietly(), Workers(self._jobs) as workers:
            models = self._fit(table, pipeline, train_rows, record, workers)
            answers = _predict(list(zip(models, test_rows, strict=True)), test_table, workers)
            priors = np.repeat(
                list(map(table.priors, train_rows)), list(map(len, test_rows)), axis=0
            )
            pooled = scored(test_table, np.concatenate(test_rows), answers, priors, costs)
            folds, start = [], 0
            for model, part in zip(models, parts, strict=True):
                span, scores = slice(start, start := start + len(part.test_rows)), None
                if isinstance(mode, GivenFolds):
                    alone = scored(table, part.test_rows, answers[span], priors[span], costs)
                    scores = alone(folds=(), seconds=0.0, provenance=record)
                folds.append(Fold(*part, model.selection, model if detailed else None, scores))
        return pooled(folds=tuple(folds), seconds=time.perf_counter() - started, provenance=record)

    def fit(self, data: Dataset, pipeline: Pipeline) -> Model:
        record, rows = self._record(data, _in_full(pipeline)), np.arange(len(data))
        with quietly(), Workers(self._jobs) as workers:
            return self._fit(self._table(data), pipeline, [rows], record, workers)[0]

    def predict(self, model: Model, data: Dataset) -> Floats:
        with quietly(), Workers(self._jobs) as workers:
            return _predict([(model, np.arange(len(data)))], self._table(data), workers)

    def _fit(
        self,
        table: Table,
        pipeline: Pipeline,
        train_rows: Sequence[Ints],
        record: Provenance,
        workers: Workers,
    ) -> list[Model]:
        """Train on all the sets of rows at once."""
        learner = make_native(as_classifier(pipeline), "classifier", table, workers)
        learner.progress = self._progress
        learner.check(table.predictors)
        fitted = learner.fit([Task(table.predictors, rows) for rows in train_rows])
        if len(train_rows) > 1:
            self._progress(Progress("folds", len(train_rows), len(train_rows)))
        header = table.data.take([])
        return [_model(header, parameters, record) for parameters in fitted]

    def _table(self, data: Dataset) -> Table:
        return Table(data, MATH_CODES[self._math])

    def _record(
        self, data: Dataset, job: Pipeline | Selector, mode: Mode | None = None
    ) -> Provenance:
        return provenance.record("native", self._math, _VERSIONS, data, job, mode)


def _model(header: Dataset, parameters: Parameters, record: Provenance) -> Model:
    """A first stage that only selects becomes the model's choice of input columns."""
    stage = parameters
    while isinstance(stage, FilteredClassifierParameters):
        stage = stage.inner
    report = getattr(stage, "report", None)
    selection = report.found.selection(record) if report else None
    selected, rest = header.predictors, parameters
    if isinstance(parameters, AttributeSelectedClassifierParameters):
        selected, rest = tuple(selected[each] for each in parameters.kept), parameters.inner
    selected, rest = without_removals(selected, rest)
    printer = None if rest is parameters else partial(_text, parameters, header)
    return Model(header, selected, rest, record, selection, make_text=printer)


def _text(parameters: Parameters, header: Dataset) -> str:
    """WEKA prints every stage, even those that the model no longer needs."""
    return parameters.text(class_last(header)) or ""


def _predict(tests: Sequence[tuple[Model, Ints]], table: Table, workers: Workers) -> Floats:
    """Return each model's answers for its rows, one after another."""
    blocks = []
    for model, rows in tests:
        if model.parameters is None:
            classifier = model.provenance.options.get("classifier", "this model's classifier")
            raise UnsupportedError(f"The native engine does not implement {classifier}.")
        count = -(-workers.count // len(tests)) + len(rows) // _ROWS_PER_BLOCK
        if (
            model.parameters.predicts_in_order
            or len(rows) * len(model.selected) < _CELLS_WORTH_SHARING
        ):
            count = 1
        blocks += [
            (model.parameters, Task(model.selected, part)) for part in np.array_split(rows, count)
        ]
    # Comparing a row with training rows, as IBk does, is worth a thread on far fewer of them.
    size = None if blocks[0][0].predicts_in_order else len(table)
    return np.concatenate(
        workers.map(lambda block: predict(block[0], table, block[1]), blocks, size)
    )


def _in_full(pipeline: Pipeline) -> Pipeline:
    """Refuse what is not implemented before any work starts, and spell out the class names."""
    return as_pipeline(in_full(as_classifier(pipeline), "classifier"))
