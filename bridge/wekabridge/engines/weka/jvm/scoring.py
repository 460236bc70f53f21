"""Scoring answers with WEKA's Evaluation."""

from typing import Any

import jpype
import numpy as np

from wekabridge.engines.weka.jvm.folds import Division
from wekabridge.java.objects import JavaObject, floats, java
from wekabridge.numerics import Floats, Ints
from wekabridge.results import (
    ClassMeasures,
    Evaluation,
    Fold,
    NumericPredictions,
    Predictions,
    Provenance,
    Regression,
    RegressionSummary,
    Summary,
    Tested,
    class_indices,
)
from wekabridge_arff import Dataset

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


class Scorer:
    """Pools the folds that are added to it. ``data`` has the rows that are tested."""

    def __init__(
        self, data: Dataset, header: JavaObject, costs: Floats | None, provenance: Provenance
    ) -> None:
        self._data, self._provenance = data, provenance
        self._figures = _ERRORS | _COUNTS | ({} if costs is None else _COSTS)
        self._pooled = java("weka.classifiers.evaluation.Evaluation")(header, _cost_matrix(costs))
        self._rows: list[Ints] = []
        self._answers: list[Floats] = []

    def add(self, division: Division, answers: JavaObject) -> None:
        self._pooled.setPriors(division.train)
        self._pooled.evaluateModel(_replaying(answers), division.test)
        self._rows.append(division.test_rows)
        self._answers.append(floats(answers).reshape(-1, len(self._data.labels) or 1))

    def result(self, folds: tuple[Fold, ...], seconds: float) -> Tested:
        data, pooled, order = self._data, self._pooled, np.argsort(np.concatenate(self._rows))
        rows, answers = np.concatenate(self._rows)[order], np.concatenate(self._answers)[order]
        actual, weights = data.column(data.class_index)[rows], data.weights[rows]
        run: dict[str, Any] = {"folds": folds, "seconds": seconds, "provenance": self._provenance}
        if not data.labels:
            summary = RegressionSummary(
                float(pooled.correlationCoefficient()), **_figures(pooled, _ERRORS)
            )
            return Regression(
                summary, NumericPredictions(rows, actual, answers[:, 0], weights), **run
            )
        return Evaluation(
            labels=data.labels,
            confusion=floats(pooled.confusionMatrix()),
            summary=Summary(**_figures(pooled, self._figures)),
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
