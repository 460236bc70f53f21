"""Comparing predictions, which are all that an estimator or a saved model has to show."""

from typing import Any

import numpy as np

from wekabridge.diff.comparison import Comparison
from wekabridge.diff.rows import DifferingRows
from wekabridge.diff.tally import Check
from wekabridge.numerics import Floats
from wekabridge.results import Evaluation, Predictions, Regression


def compare_answers(
    reference: Evaluation | Regression,
    predicted: Any,
    probabilities: Floats | None,
    name: str,
    tolerance: float | None,
) -> Comparison:
    """Compare WEKA's predictions with those of a candidate that has no other stages to show."""

    def row(index: int) -> str:
        return f"row {reference.predictions.rows[index] + 1}"

    if isinstance(reference, Regression):
        values = Check("predictions")
        values.arrays("prediction", reference.predictions.predicted, predicted, row, tolerance)
        return Comparison((values,), reference, None, None, name, tolerance)
    expected, checks = reference.predictions, []
    if probabilities is not None:
        checks.append(Check("probabilities"))
        check_probabilities(checks[-1], expected, probabilities, tolerance)
    names = np.array([*reference.labels, "?"], dtype=object)
    checks.append(Check("labels"))
    checks[-1].arrays("predicted label", names[expected.predicted], names[predicted], row)
    rows = DifferingRows.between(expected, predicted, probabilities, tolerance)
    return Comparison(tuple(checks), reference, None, rows, name, tolerance)


def check_probabilities(
    check: Check, reference: Predictions, candidate: Floats, tolerance: float | None = None
) -> None:
    check.arrays(
        "probability",
        reference.probabilities,
        candidate,
        lambda index, label: f"row {reference.rows[index] + 1}, class {reference.labels[label]}",
        tolerance,
    )
