"""The sums behind WEKA's Evaluation, row by row in the order tested."""

import numpy as np

from wekabridge.numerics import Floats, Ints
from wekabridge.numerics.compile import kernel


@kernel
def normalize(scores: Floats, fallback: Floats) -> bool:
    """Divide each row by its sum, or use ``fallback`` for 0. Say if every sum was positive."""
    all_positive = True
    for row in range(len(scores)):
        total = 0.0
        for label in range(scores.shape[1]):
            total += scores[row, label]
        for label in range(scores.shape[1]):
            scores[row, label] = fallback[label] if total <= 0 else scores[row, label] / total
        all_positive &= total > 0
    return all_positive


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
    """Return a point for each distinct score, ascending.

    A point is the weight of true positives, false positives, false negatives and true negatives.
    """
    point, tied = np.zeros(4), np.zeros(2)
    for row in range(len(scores)):
        point[int(actual[row] != positive)] += weights[row]
    curve, count, threshold = np.zeros((len(scores) + 1, 4)), 0, 0.0
    for row in order:
        if count == 0 or scores[row] > threshold:
            for side in range(2):
                point[side] -= tied[side]
                point[side + 2] += tied[side]
                curve[count, side], curve[count, side + 2] = point[side], point[side + 2]
                tied[side] = 0.0
            count, threshold = count + 1, scores[row]
        tied[int(actual[row] != positive)] += weights[row]
    if point[2] == curve[0, 0] and point[3] == curve[0, 1]:
        return curve[:count]
    # The curve closes with a point at which nothing is called positive.
    curve[count, 2], curve[count, 3] = curve[0, 0], curve[0, 1]
    return curve[: count + 1]


@kernel
def count_classes(classes: Ints, weights: Floats, rows: Ints, counts: Floats) -> float:
    """Add up weights by class, starting from one of each, and return their total."""
    counts.fill(1.0)
    total = float(len(counts))
    for row in rows:
        counts[classes[row]] += weights[row]
        total += weights[row]
    return total
