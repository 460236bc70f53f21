"""Evaluation by WEKA's Evaluation, with the folds trained side by side."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, wait
from dataclasses import dataclass
from typing import TypeVar

import jpype
import numpy as np

from wekabridge.engines.weka.jvm.folds import Division, divide
from wekabridge.engines.weka.jvm.models import to_model
from wekabridge.engines.weka.jvm.training import Trainer, distributions
from wekabridge.errors import TrainingError
from wekabridge.java.instances import to_instances
from wekabridge.java.objects import JavaObject, floats, java, reported_as
from wekabridge.java.threads import threads
from wekabridge.numerics import Floats
from wekabridge.results import (
    ClassMeasures,
    Evaluation,
    Fold,
    Predictions,
    Progress,
    Summary,
    Watcher,
    class_indices,
    ignore_progress,
)
from wekabridge.specs import CrossValidation, Mode, SuppliedTest
from wekabridge_arff import Dataset

Item = TypeVar("Item")
Result = TypeVar("Result")

#: WEKA's methods for one class and for the weighted average, in the order of ClassMeasures.
_MEASURES = {
    "truePositiveRate": "weightedTruePositiveRate",
    "falsePositiveRate": "weightedFalsePositiveRate",
    "precision": "weightedPrecision",
    "recall": "weightedRecall",
    "fMeasure": "weightedFMeasure",
    "matthewsCorrelationCoefficient": "weightedMatthewsCorrelation",
    "areaUnderROC": "weightedAreaUnderROC",
    "areaUnderPRC": "weightedAreaUnderPRC",
}


@dataclass(frozen=True)
class _Tested:
    division: Division
    fold: Fold
    distributions: JavaObject


def evaluate(
    data: Dataset, trainer: Trainer, mode: Mode, jobs: int | None, progress: Watcher
) -> Evaluation:
    started, instances = time.perf_counter(), to_instances(data)
    count = mode.folds if isinstance(mode, CrossValidation) else 1

    def test(division: Division) -> _Tested:
        # Training may reorder its rows, from which WEKA has by then taken the priors.
        rows = java("weka.core.Instances")(division.train)
        trained = trainer.train(rows, progress if count == 1 else ignore_progress)
        model = to_model(trained, data, instances, trainer.provenance) if trainer.detailed else None
        fold = Fold(division.train_rows, division.test_rows, trained.selection, model)
        return _Tested(division, fold, distributions(trained.classifier, division.test))

    folds, probabilities = [], []
    with reported_as(TrainingError, "WEKA cannot evaluate on this data"):
        pooled = java("weka.classifiers.evaluation.Evaluation")(instances)
        for tested in _side_by_side(test, divide(data, instances, mode), jobs or _cores()):
            pooled.setPriors(tested.division.train)
            pooled.evaluateModel(_replaying(tested.distributions), tested.division.test)
            folds.append(tested.fold)
            probabilities.append(floats(tested.distributions).reshape(-1, len(data.labels)))
            if count > 1:
                progress(Progress("folds", len(folds), count))
        evaluated = mode.data if isinstance(mode, SuppliedTest) else data
        return Evaluation(
            labels=data.labels,
            confusion=floats(pooled.confusionMatrix()),
            summary=_summary(pooled),
            by_class=tuple(_class_measures(pooled, index) for index in range(len(data.labels))),
            weighted_average=ClassMeasures(
                *(float(getattr(pooled, m)()) for m in _MEASURES.values())
            ),
            predictions=_predictions(evaluated, folds, np.concatenate(probabilities)),
            folds=tuple(folds),
            seconds=time.perf_counter() - started,
            provenance=trainer.provenance,
        )


def _cores() -> int:
    return int(java("java.lang.Runtime").getRuntime().availableProcessors())


def _side_by_side(
    work: Callable[[Item], Result], items: Iterable[Item], jobs: int
) -> Iterator[Result]:
    """Map in order, drawing an item only when a job is free for it.

    An executor's own map draws them all at once, and leave-one-out has a fold for every row.
    """
    free = threading.Semaphore(jobs)
    running: deque[Future[Result]] = deque()
    try:
        for item in items:
            free.acquire()
            running.append(threads.submit(work, item))
            running[-1].add_done_callback(lambda _: free.release())
            while running and running[0].done():
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        wait(running)


def _replaying(answers: JavaObject) -> JavaObject:
    """Return a classifier that gives answers already made, for Evaluation to score in order."""
    return jpype.JProxy(
        ["weka.classifiers.Classifier", "weka.core.BatchPredictor"],
        {
            "implementsMoreEfficientBatchPrediction": lambda: True,
            "distributionsForInstances": lambda _: answers,
        },
    )


def _summary(pooled: JavaObject) -> Summary:
    return Summary(
        correct=float(pooled.correct()),
        incorrect=float(pooled.incorrect()),
        unclassified=float(pooled.unclassified()),
        total=float(pooled.numInstances()),
        kappa=float(pooled.kappa()),
        mean_absolute_error=float(pooled.meanAbsoluteError()),
        root_mean_squared_error=float(pooled.rootMeanSquaredError()),
        relative_absolute_error=float(pooled.relativeAbsoluteError()),
        root_relative_squared_error=float(pooled.rootRelativeSquaredError()),
        missing_class=float(pooled.missingClass()),
    )


def _class_measures(pooled: JavaObject, index: int) -> ClassMeasures:
    return ClassMeasures(*(float(getattr(pooled, measure)(index)) for measure in _MEASURES))


def _predictions(data: Dataset, folds: list[Fold], probabilities: Floats) -> Predictions:
    tested = np.concatenate([fold.test_rows for fold in folds])
    order = np.argsort(tested)
    rows = tested[order]
    actual = class_indices(data.column(data.class_index)[rows])
    return Predictions(data.labels, rows, actual, probabilities[order], data.weights[rows])
