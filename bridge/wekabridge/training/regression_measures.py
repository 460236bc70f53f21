"""WEKA's measures for a numeric class, from predictions in the order they were made."""

import numpy as np

from wekabridge.numerics import Floats
from wekabridge.numerics.arithmetic import sum_in_order
from wekabridge.results import RegressionSummary


class RegressionMeasures:
    """A prediction of NaN leaves its row unclassified."""

    def __init__(self, predicted: Floats, actual: Floats, weights: Floats) -> None:
        has_class = ~np.isnan(actual)
        self._counted = has_class & ~np.isnan(predicted)
        self._predicted, self._actual = predicted[self._counted], actual[self._counted]
        self._weights = weights[self._counted]
        self._total, self._missing = (
            sum_in_order(weights[has_class]),
            sum_in_order(weights[~has_class]),
        )
        self._unclassified = sum_in_order(weights[has_class & ~self._counted])
        self._classified = self._total - self._unclassified

    def mean_errors(self) -> tuple[float, float]:
        """Return the mean absolute error and the root mean squared error."""
        return self._mean_errors(self._predicted, self._classified)

    def correlation(self) -> float:
        weighted = self._weights * self._actual, self._weights * self._predicted
        actual, predicted = map(sum_in_order, weighted)
        spread_actual = (
            sum_in_order(weighted[0] * self._actual) - actual * actual / self._classified
        )
        spread_predicted = (
            sum_in_order(weighted[1] * self._predicted) - predicted * predicted / self._classified
        )
        together = (
            sum_in_order(weighted[0] * self._predicted) - actual * predicted / self._classified
        )
        spreads = spread_actual * spread_predicted
        return 0.0 if spreads <= 0 else float(together / np.sqrt(spreads))

    def summary(self, priors: Floats) -> RegressionSummary:
        """``priors`` has, for each row, the mean class of the rows that it was trained on."""
        absolute, squared = self.mean_errors()
        prior_absolute, prior_squared = np.array(
            self._mean_errors(priors[self._counted], self._total)
        )
        return RegressionSummary(
            correlation=self.correlation(),
            mean_absolute_error=absolute,
            root_mean_squared_error=squared,
            relative_absolute_error=float(100 * absolute / prior_absolute),
            root_relative_squared_error=float(100 * squared / prior_squared),
            unclassified=float(self._unclassified),
            total=float(self._total),
            missing_class=float(self._missing),
        )

    def _mean_errors(self, predicted: Floats, weight: np.float64) -> tuple[float, float]:
        errors = predicted - self._actual
        absolute, squared = (
            sum_in_order(self._weights * each) for each in (abs(errors), errors * errors)
        )
        return float(absolute / weight), float(np.sqrt(squared / weight))
