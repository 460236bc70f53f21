"""Evaluation by WEKA's Evaluation, with the folds trained side by side."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, wait
from dataclasses import dataclass
from typing import Any, TypeVar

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
    NumericPredictions,
    Predictions,
    Progress,
    Regression,
    RegressionSummary,
    Summary,
    Tested,
    Watcher,
    class_indices,
    ignore_progress,
)
from wekabridge.specs import CrossValidation, Mode, SuppliedTest
from wekabridge_arff import Dataset

Item = TypeVar("Item")
Result = TypeVar("Result")

#: WEKA's method for each figure of a summary.
_ERRORS = {
    "mean_absolute_error": "meanAbsoluteError",
    "root_mean_squared_error": "rootMeanSquaredError",
    "relative_absolute_error": "relativeAbsoluteError",
    "root_relative_squared_error": "rootRelativeSquaredError",
    "unclassified": "unclassified",
    "total": "numInstances",
    "missing_class": "missingClass",
}
_COUNTS = {"correct": "correct", "incorrect": "incorrect", "kappa": "kappa"}
_COSTS = {"total_cost": "totalCost", "average_cost": "avgCost"}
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
class _TestedFold:
    division: Division
    fold: Fold
    distributions: JavaObject


def evaluate(
    data: Dataset,
    trainer: Trainer,
    mode: Mode,
    costs: Floats | None,
    jobs: int | None,
    progress: Watcher,
) -> Tested:
    started, instances = time.perf_counter(), to_instances(data)
    count = mode.folds if isinstance(mode, CrossValidation) else 1

    def test(division: Division) -> _TestedFold:
        # Training may reorder its rows, from which WEKA has by then taken the priors.
        rows = java("weka.core.Instances")(division.train)
        trained = trainer.train(rows, progress if count == 1 else ignore_progress)
        model = to_model(trained, data, instances, trainer.provenance) if trainer.detailed else None
        fold = Fold(division.train_rows, division.test_rows, trained.selection, model)
        return _TestedFold(division, fold, distributions(trained.classifier, division.test))

    folds, probabilities = [], []
    with reported_as(TrainingError, "WEKA cannot evaluate on this data"):
        pooled = java("weka.classifiers.evaluation.Evaluation")(instances, _cost_matrix(costs))
        for tested in _side_by_side(test, divide(data, instances, mode), jobs or _cores()):
            pooled.setPriors(tested.division.train)
            pooled.evaluateModel(_replaying(tested.distributions), tested.division.test)
            folds.append(tested.fold)
            probabilities.append(floats(tested.distributions).reshape(-1, len(data.labels) or 1))
            if count > 1:
                progress(Progress("folds", len(folds), count))
        evaluated = mode.data if isinstance(mode, SuppliedTest) else data
        tested_rows = np.concatenate([fold.test_rows for fold in folds])
        order = np.argsort(tested_rows)
        rows, answers = tested_rows[order], np.concatenate(probabilities)[order]
        actual, weights = evaluated.column(data.class_index)[rows], evaluated.weights[rows]
        seconds = time.perf_counter() - started
        run: dict[str, Any] = {
            "folds": tuple(folds),
            "seconds": seconds,
            "provenance": trainer.provenance,
        }
        if not data.labels:
            summary = RegressionSummary(
                float(pooled.correlationCoefficient()), **_figures(pooled, _ERRORS)
            )
            return Regression(
                summary, NumericPredictions(rows, actual, answers[:, 0], weights), **run
            )
        names = _ERRORS | _COUNTS | ({} if costs is None else _COSTS)
        return Evaluation(
            labels=data.labels,
            confusion=floats(pooled.confusionMatrix()),
            summary=Summary(**_figures(pooled, names)),
            by_class=tuple(_class_measures(pooled, index) for index in range(len(data.labels))),
            weighted_average=ClassMeasures(
                *(float(getattr(pooled, m)()) for m in _MEASURES.values())
            ),
            predictions=Predictions(data.labels, rows, class_indices(actual), answers, weights),
            **run,
        )


def _cost_matrix(costs: Floats | None) -> JavaObject:
    if costs is None:
        return None
    matrix = java("weka.classifiers.CostMatrix")(len(costs))
    for (actual, predicted), cost in np.ndenumerate(costs):
        matrix.setElement(actual, predicted, float(cost))
    return matrix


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


def _figures(pooled: JavaObject, methods: dict[str, str]) -> dict[str, float]:
    return {name: float(getattr(pooled, method)()) for name, method in methods.items()}


def _class_measures(pooled: JavaObject, index: int) -> ClassMeasures:
    return ClassMeasures(*(float(getattr(pooled, measure)(index)) for measure in _MEASURES))
