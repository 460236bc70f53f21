"""The sums behind WEKA's Evaluation, row by row in the order tested."""

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.engines.native.kernels.compile import kernel


@kernel
def normalize(scores: Floats, fallback: Floats) -> bool:
    """Divide each row by its sum, or use ``fallback`` if that is 0. Say if all are numbers."""
    all_numbers = True
    for row in range(len(scores)):
        total = 0.0
        for label in range(scores.shape[1]):
            total += scores[row, label]
        for label in range(scores.shape[1]):
            scores[row, label] = fallback[label] if total <= 0 else scores[row, label] / total
        all_numbers &= not np.isnan(scores[row, 0])
    return all_numbers


@kernel
def tally_predictions(
    probabilities: Floats, actual: Ints, weights: Floats, confusion: Floats, classified: Ints
) -> tuple[float, float, float, float]:
    """Fill ``confusion`` and flag the ``classified`` rows.

    Returns the weight that is correct, incorrect and unclassified, and their total.
    """
    correct = incorrect = unclassified = total = 0.0
    for row in range(len(actual)):
        if actual[row] < 0:
            continue
        predicted, best, weight = -1, 0.0, weights[row]
        for label in range(probabilities.shape[1]):
            is_better = probabilities[row, label] > best
            predicted = label if is_better else predicted
            best = probabilities[row, label] if is_better else best
        total += weight
        if predicted < 0:
            unclassified += weight
            continue
        classified[row] = 1
        confusion[actual[row], predicted] += weight
        correct += weight if predicted == actual[row] else 0.0
        incorrect += 0.0 if predicted == actual[row] else weight
    return correct, incorrect, unclassified, total


@kernel
def sum_errors(
    probabilities: Floats, actual: Ints, weights: Floats, included: Ints
) -> tuple[float, float]:
    """Return the weighted sums of absolute and of squared error, each averaged over classes."""
    absolute = squared = 0.0
    class_count = probabilities.shape[1]
    for row in range(len(actual)):
        if included[row]:
            row_absolute = row_squared = 0.0
            for label in range(class_count):
                error = probabilities[row, label] - (label == actual[row])
                row_absolute += abs(error)
                row_squared += error * error
            absolute += weights[row] * row_absolute / class_count
            squared += weights[row] * row_squared / class_count
    return absolute, squared


@kernel
def threshold_curve(
    scores: Floats, order: Ints, actual: Ints, weights: Floats, positive: int
) -> Floats:
    """Return the true and false positive weight at or above each distinct score, ascending."""
    remaining, tied, passed = np.zeros(2), np.zeros(2), np.zeros(2)
    for row in range(len(scores)):
        remaining[int(actual[row] != positive)] += weights[row]
    curve, points, threshold = np.zeros((len(scores) + 1, 2)), 0, 0.0
    for row in order:
        if points == 0 or scores[row] > threshold:
            for side in range(2):
                remaining[side] -= tied[side]
                passed[side] += tied[side]
                curve[points, side], tied[side] = remaining[side], 0.0
            points, threshold = points + 1, scores[row]
        tied[int(actual[row] != positive)] += weights[row]
    ends_at_zero = passed[0] == curve[0, 0] and passed[1] == curve[0, 1]
    return curve[: points if ends_at_zero else points + 1]
