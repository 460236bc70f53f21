"""WEKA's evaluation measures, from predictions in the order they were made."""

from functools import cached_property

import numpy as np

from wekabridge.errors import TrainingError
from wekabridge.numerics import Floats, Ints
from wekabridge.numerics.arithmetic import sum_in_order, sums_in_order
from wekabridge.numerics.sort import sort_order
from wekabridge.results import NO_CLASS, ClassMeasures, Summary, most_probable
from wekabridge.training.tallies import sum_errors, tally_predictions, threshold_curve


class Measures:
    """Each measure is computed when asked for, since a search asks for only one.

    Measures by class are arrays, and 0/0 is NaN throughout.
    """

    def __init__(self, probabilities: Floats, actual: Ints, weights: Floats) -> None:
        self._probabilities, self._actual, self._weights = probabilities, actual, weights
        if (probabilities < 0).any():
            _check_margins(probabilities, actual)
        self._labels = range(probabilities.shape[1])
        self.confusion: Floats = np.zeros((len(self._labels), len(self._labels)))
        self._classified = np.zeros(len(actual), dtype=np.int64)
        self._correct, self._incorrect, self._unclassified, self._total = np.array(
            tally_predictions(probabilities, actual, weights, self.confusion, self._classified)
        )
        self._classified_weight: np.float64 = self._total - self._unclassified

    def error_rate(self) -> float:
        return float(self._incorrect / self._total)

    def mean_errors(self) -> tuple[float, float]:
        """Return the mean absolute error and the root mean squared error."""
        return self._mean_errors(self._probabilities, self._classified_weight)

    def f_measure(self) -> Floats:
        precision, recall = self._precision(), self._recall()
        harmonic = 2 * precision * recall / (precision + recall)
        return np.where(precision + recall == 0, 0.0, harmonic)

    def roc_area(self) -> Floats:
        return np.array([_roc_area(curve) for curve in self._curves])

    def prc_area(self) -> Floats:
        return np.array([_prc_area(curve) for curve in self._curves])

    def average(self, by_class: Floats) -> float:
        """Weight a measure by the size of each class that occurs."""
        sizes = self._actual_totals
        return float(sum_in_order((by_class * sizes)[sizes > 0]) / self._classified_weight)

    def summary(self, priors: Floats, costs: Floats | None = None) -> Summary:
        """``priors`` has, for each row, the class shares of the rows that it was trained on."""
        absolute, squared = self.mean_errors()
        prior_absolute, prior_squared = np.array(self._mean_errors(priors, self._total))
        cost = None if costs is None else self._total_cost(costs)
        return Summary(
            correct=float(self._correct),
            incorrect=float(self._incorrect),
            unclassified=float(self._unclassified),
            total=float(self._total),
            kappa=self._kappa(),
            mean_absolute_error=absolute,
            root_mean_squared_error=squared,
            relative_absolute_error=float(100 * absolute / prior_absolute),
            root_relative_squared_error=float(100 * squared / prior_squared),
            missing_class=float(sum_in_order(self._weights[self._actual == NO_CLASS])),
            total_cost=cost,
            average_cost=None if cost is None else float(cost / self._total),
        )

    def class_details(self) -> tuple[tuple[ClassMeasures, ...], ClassMeasures]:
        """Return each class's measures, and their weighted average."""
        recall = self._recall()
        columns = (
            recall,
            self._false_alarms() / self._negatives(),
            self._precision(),
            recall,
            self.f_measure(),
            self._mcc(),
            self.roc_area(),
            self.prc_area(),
        )
        by_class = tuple(ClassMeasures(*line) for line in np.column_stack(columns).tolist())
        return by_class, ClassMeasures(*map(self.average, columns))

    def _total_cost(self, costs: Floats) -> float:
        """A row with no prediction costs the most that a row of its class can."""
        known = self._actual != NO_CLASS
        by_prediction = np.column_stack([costs, costs.max(axis=1)])
        paid = by_prediction[self._actual[known], most_probable(self._probabilities[known])]
        return float(sum_in_order(self._weights[known] * paid))

    def _mean_errors(self, probabilities: Floats, weight: np.float64) -> tuple[float, float]:
        absolute, squared = sum_errors(probabilities, self._actual, self._weights, self._classified)
        return float(absolute / weight), float(np.sqrt(squared / weight))

    @cached_property
    def _actual_totals(self) -> Floats:
        return sums_in_order(self.confusion, axis=1)

    @cached_property
    def _predicted_totals(self) -> Floats:
        return sums_in_order(self.confusion, axis=0)

    @cached_property
    def _curves(self) -> list[Floats]:
        by_class = np.ascontiguousarray(self._probabilities.T)
        return [
            threshold_curve(scores, sort_order(scores), self._actual, self._weights, label)
            for label, scores in enumerate(by_class)
        ]

    def _precision(self) -> Floats:
        return self.confusion.diagonal() / self._predicted_totals

    def _recall(self) -> Floats:
        return self.confusion.diagonal() / self._actual_totals

    def _false_alarms(self) -> Floats:
        return self._predicted_totals - self.confusion.diagonal()

    def _negatives(self) -> Floats:
        return self._classified_weight - self._actual_totals

    def _mcc(self) -> Floats:
        hits, false_alarms = self.confusion.diagonal(), self._false_alarms()
        misses, rejections = self._actual_totals - hits, self._negatives() - false_alarms
        spread = ((hits + false_alarms) * (hits + misses) * (rejections + false_alarms)) * (
            rejections + misses
        )
        return np.asarray((hits * rejections - false_alarms * misses) / np.sqrt(spread))

    def _kappa(self) -> float:
        total = sum_in_order(self.confusion)
        chance = sum_in_order(self._actual_totals * self._predicted_totals) / (total * total)
        observed = sum_in_order(self.confusion.diagonal()) / total
        return float((observed - chance) / (1 - chance)) if chance < 1 else 1.0


def _roc_area(curve: Floats) -> float:
    positives, negatives = -np.diff(curve[:, :2], axis=0, append=0.0).T
    negatives_passed = np.append(0.0, np.cumsum(negatives)[:-1])
    area = sum_in_order(positives * (negatives_passed + 0.5 * negatives))
    return float(area / (curve[0, 1] * curve[0, 0]))


def _prc_area(curve: Floats) -> float:
    hits, false_alarms, misses, _ = curve.T
    precision, recall = hits / (hits + false_alarms), hits / (hits + misses)
    area = sum_in_order((precision[:-1] * (recall[:-1] - recall[1:]))[::-1])
    return float(area) or np.nan


def _check_margins(probabilities: Floats, actual: Ints) -> None:
    """WEKA counts each row's lead over the next class in 501 bins, and fails outside of them."""
    is_own = actual[:, None] == np.arange(probabilities.shape[1])
    rivals = np.where(~is_own & (probabilities > 0), probabilities, 0).max(axis=1)
    bins = (probabilities[is_own] - rivals[actual != NO_CLASS] + 1) / 2 * 500
    if ((bins <= -1) | (bins >= 501)).any():
        raise TrainingError(
            "The classifier gives probabilities outside of 0 to 1, which WEKA cannot evaluate. "
            "IBk -F does so where a distance exceeds 1."
        )
