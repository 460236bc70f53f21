"""A scikit-learn estimator as the candidate, on the rows that WEKA trained and tested on."""

from typing import Any

import numpy as np
from sklearn.base import clone

from wekabridge.diff.comparison import Comparison
from wekabridge.diff.rows import DifferingRows
from wekabridge.diff.stages import check_probabilities
from wekabridge.diff.tally import Check
from wekabridge.errors import TrainingError
from wekabridge.numerics import Floats, Ints
from wekabridge.results import Evaluation, Selection
from wekabridge_arff import Dataset


def compare_classifier(
    reference: Evaluation, estimator: Any, train: Dataset, test: Dataset, tolerance: float
) -> Comparison:
    """Fit a fresh copy on each of WEKA's folds, and compare its labels and probabilities."""
    expected = reference.predictions
    predicted, probabilities = _predict_folds(reference, estimator, train, test)
    checks = []
    if probabilities is not None:
        checks.append(Check("probabilities"))
        check_probabilities(checks[-1], expected, probabilities, tolerance)
    names = np.array([*reference.labels, "?"], dtype=object)
    checks.append(Check("labels"))
    checks[-1].arrays(
        "predicted label",
        names[expected.predicted],
        names[predicted],
        lambda index: f"row {expected.rows[index] + 1}",
    )
    rows = DifferingRows.between(expected, predicted, probabilities, tolerance)
    return Comparison(tuple(checks), reference, None, rows, type(estimator).__name__, tolerance)


def compare_selector(
    reference: Selection, estimator: Any, data: Dataset, tolerance: float
) -> Comparison:
    """Compare the attributes that a selector keeps with WEKA's, in the data's order."""
    kept = np.asarray(data.predictors)[_fitted(estimator, data).get_support()]
    check = Check("selection")
    check.equal(
        "selected attributes",
        *(tuple(data.names[i] for i in sorted(indices)) for indices in (reference.indices, kept)),
    )
    return Comparison((check,), reference, None, None, type(estimator).__name__, tolerance)


def _predict_folds(
    reference: Evaluation, estimator: Any, train: Dataset, test: Dataset
) -> tuple[Ints, Floats | None]:
    predicted = np.zeros(len(test), dtype=np.int64)
    probabilities = np.zeros((len(test), len(reference.labels)))
    scored = hasattr(estimator, "predict_proba")
    for fold in reference.folds:
        model = _fitted(estimator, train.take(fold.train_rows))
        X = _features(test.take(fold.test_rows))
        try:
            predicted[fold.test_rows] = model.predict(X)
            if scored:
                # A class that the fold's training rows lack keeps probability 0.
                probabilities[np.ix_(fold.test_rows, model.classes_)] = model.predict_proba(X)
        except ValueError as error:
            raise TrainingError(str(error)) from error
    rows = reference.predictions.rows
    return predicted[rows], probabilities[rows] if scored else None


def _fitted(estimator: Any, data: Dataset) -> Any:
    data = data.take(np.flatnonzero(~np.isnan(data.column(data.class_index))))
    y = data.column(data.class_index).astype(np.int64)
    weights = {} if (data.weights == 1).all() else {"sample_weight": data.weights}
    model = clone(estimator)
    try:
        model.fit(_features(data), y, **weights)
    except (TypeError, ValueError) as error:
        raise TrainingError(str(error)) from error
    return model


def _features(data: Dataset) -> Floats:
    return data.keep(data.predictors).dense()
