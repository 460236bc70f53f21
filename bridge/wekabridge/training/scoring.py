"""From answers to a result."""

from collections.abc import Callable
from functools import partial

import numpy as np

from wekabridge.numerics import Floats, Ints
from wekabridge.results import Evaluation, NumericPredictions, Predictions, Regression, Tested
from wekabridge.training.measures import Measures
from wekabridge.training.regression_measures import RegressionMeasures
from wekabridge.training.table import Table


def scored(
    table: Table, rows: Ints, answers: Floats, priors: Floats, costs: Floats | None
) -> Callable[..., Tested]:
    """Return a result that lacks only its folds, time and provenance."""
    weights, order = table.weights[rows], np.argsort(rows)
    if table.is_regression:
        actual, predicted = table.targets[rows], answers[:, 0]
        numbers = NumericPredictions(rows[order], actual[order], predicted[order], weights[order])
        return partial(
            Regression,
            RegressionMeasures(predicted, actual, weights).summary(priors[:, 0]),
            numbers,
        )
    labels, classes = table.data.labels, table.classes[rows]
    measures = Measures(answers, classes, weights)
    predictions = Predictions(labels, rows[order], classes[order], answers[order], weights[order])
    summary = measures.summary(priors, costs)
    return partial(
        Evaluation, labels, measures.confusion, summary, *measures.class_details(), predictions
    )
