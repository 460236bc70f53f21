"""The native engine's entry points."""

import time
from collections.abc import Sequence

import numba
import numpy as np

from wekabridge.algorithms.attribute_selected.native import select
from wekabridge.algorithms.attribute_selected.parameters import (
    AttributeSelectedClassifierParameters,
)
from wekabridge.algorithms.catalogue import make_native, native_spec, predict
from wekabridge.algorithms.pipelines import as_classifier, as_pipeline
from wekabridge.engines import provenance
from wekabridge.errors import UnsupportedError
from wekabridge.numerics import Floats, Ints
from wekabridge.numerics.arithmetic import quietly
from wekabridge.numerics.java_math import MATH_CODES
from wekabridge.results import (
    Evaluation,
    Fold,
    Model,
    Parameters,
    Predictions,
    Progress,
    Provenance,
    Selection,
    Watcher,
    ignore_progress,
)
from wekabridge.specs import Math, Mode, Pipeline, Role, Selector, SuppliedTest, exact_math
from wekabridge.training import Table, Task, Workers
from wekabridge.training.folds import partitions
from wekabridge.training.measures import Measures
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
        selector = Selector(
            *(native_spec(getattr(selector, role), role).to_scheme() for role in _SELECTING)
        )
        with quietly(), Workers(self._jobs) as workers:
            found = select(selector, self._table(data), workers, self._progress, sample=sample)
        return found.selection(self._record(data, selector))

    def training_rows(self, data: Dataset, mode: Mode) -> list[Ints]:
        return [part.train_rows for part in partitions(data, mode)]

    def evaluate(
        self, data: Dataset, pipeline: Pipeline, mode: Mode, *, detailed: bool = False
    ) -> Evaluation:
        started = time.perf_counter()
        pipeline = _in_full(pipeline)
        record = self._record(data, pipeline, mode)
        table, parts = self._table(data), partitions(data, mode)
        test_table = self._table(mode.data) if isinstance(mode, SuppliedTest) else table
        with quietly(), Workers(self._jobs) as workers:
            train_rows = [part.train_rows for part in parts]
            models = self._fit(table, pipeline, train_rows, record, workers)
            probabilities = np.concatenate(
                [
                    _predict(model, test_table, part.test_rows, workers)
                    for model, part in zip(models, parts, strict=True)
                ]
            )
            rows = np.concatenate([part.test_rows for part in parts])
            actual, weights = test_table.classes[rows], test_table.weights[rows]
            measures = Measures(probabilities, actual, weights)
            fold_priors = [table.priors(part.train_rows) for part in parts]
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
        pipeline = _in_full(pipeline)
        record, rows = self._record(data, pipeline), np.arange(len(data))
        with quietly(), Workers(self._jobs) as workers:
            return self._fit(self._table(data), pipeline, [rows], record, workers)[0]

    def predict(self, model: Model, data: Dataset) -> Floats:
        with quietly(), Workers(self._jobs) as workers:
            return _predict(model, self._table(data), np.arange(len(data)), workers)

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
    if not isinstance(parameters, AttributeSelectedClassifierParameters):
        return Model(header, header.predictors, parameters, record)
    selected = tuple(header.predictors[position] for position in parameters.kept)
    selection = parameters.found.selection(record) if parameters.found else None
    return Model(header, selected, parameters.inner, record, selection)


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


def _in_full(pipeline: Pipeline) -> Pipeline:
    """Refuse what is not implemented before any work starts, and spell out the class names."""
    return as_pipeline(native_spec(as_classifier(pipeline), "classifier").to_scheme())
