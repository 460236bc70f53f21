"""A scikit-learn estimator as the candidate, on the rows that WEKA trained and tested on."""

from collections.abc import Callable
from typing import Any

import numpy as np
from sklearn.base import clone

from wekabridge.diff.answers import compare_answers
from wekabridge.diff.comparison import Comparison
from wekabridge.diff.tally import Check
from wekabridge.errors import TrainingError
from wekabridge.numerics import Floats, Ints
from wekabridge.results import Evaluation, Regression, Selection, label_index
from wekabridge_arff import Dataset, to_frame


def compare_classifier(
    reference: Evaluation | Regression,
    estimator: Any,
    train: Dataset,
    test: Dataset,
    tolerance: float,
) -> Comparison:
    """Fit a fresh copy on each of WEKA's folds, and compare its predictions."""
    parts = [
        answers_of(_fitted(estimator, train.take(fold.train_rows)), test.take(fold.test_rows))
        for fold in reference.folds
    ]
    order = np.argsort(np.concatenate([fold.test_rows for fold in reference.folds]))
    predicted, probabilities = (
        None if each[0] is None else np.concatenate(each)[order]
        for each in zip(*parts, strict=True)
    )
    return compare_answers(reference, predicted, probabilities, type(estimator).__name__, tolerance)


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


def answers_of(model: Any, data: Dataset) -> tuple[Any, Floats | None]:
    """Return a fitted estimator's values or class indices, and any probabilities."""
    predicted = _on_features(data, model.predict, hasattr(model, "feature_names_in_"))
    if not data.labels:
        return np.asarray(predicted, dtype=np.float64), None
    probabilities = None
    if hasattr(model, "predict_proba"):
        # A class that the training rows lack keeps probability 0.
        probabilities = np.zeros((len(data), len(data.labels)))
        scores = _on_features(data, model.predict_proba, hasattr(model, "feature_names_in_"))
        probabilities[:, _class_indices(model.classes_, data)] = scores
    return _class_indices(predicted, data), probabilities


def _class_indices(classes: Any, data: Dataset) -> Ints:
    """An estimator that its owner fitted may answer with the labels themselves."""
    distinct, places = np.unique(classes, return_inverse=True)
    if distinct.dtype.kind in "OUS":
        distinct = np.array([label_index(data.labels, label) for label in distinct.tolist()])
    indices: Ints = distinct.astype(np.int64)[places]
    return indices


def _fitted(estimator: Any, data: Dataset) -> Any:
    data = data.take(np.flatnonzero(~np.isnan(data.column(data.class_index))))
    y = data.column(data.class_index).astype(np.int64 if data.labels else np.float64)
    weights = {"sample_weight": data.weights} if data.is_weighted else {}
    model = clone(estimator)
    _on_features(data, lambda X: model.fit(X, y, **weights), False)
    return model


def _on_features(data: Dataset, use: Callable[[Any], Any], has_names: bool) -> Any:
    """Give the predictors as an array, or as a frame to code that needs their names."""
    features = data.keep(data.predictors)
    failures = []
    for form in (_frame,) if has_names else (Dataset.dense, _frame):
        try:
            return use(form(features))
        except (AttributeError, LookupError, TypeError, ValueError) as error:
            failures.append(error)
    raise TrainingError(" With a frame: ".join(dict.fromkeys(map(str, failures)))) from failures[-1]


def _frame(features: Dataset) -> Any:
    return to_frame(features)[list(features.names)]
