"""Ridge regressions on any subset of one table's columns, which share their sums of products."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from wekabridge.algorithms.linear_regression import kernels
from wekabridge.errors import TrainingError
from wekabridge.numerics import Floats, Ints
from wekabridge.training.statistics import deviations, means


class Line(NamedTuple):
    columns: Ints
    coefficients: Floats
    intercept: float


class LeastSquares:
    """``values`` has no gaps, and the class as its last column."""

    def __init__(self, values: Floats, weights: Floats, ridge: float) -> None:
        self._values, self._ridge = values, ridge
        self._means, self.deviations = means(values, weights), deviations(values, weights)
        # The class is neither centred nor scaled.
        centres, divisors = np.append(self._means[:-1], 0.0), np.append(self.deviations[:-1], 1.0)
        self._products, self._upper = np.zeros((2, len(centres), len(centres)))
        kernels.add_products(values, weights, centres, divisors, self._products)

    def fit(self, columns: Ints) -> Line:
        if not kernels.factor(self._products, columns, self._ridge, self._upper):
            raise TrainingError(
                "LinearRegression cannot solve for attributes that depend so closely on each "
                "other. Raise the ridge, -R."
            )
        coefficients = self._products[columns, -1]
        kernels.solve(self._upper, coefficients)
        coefficients /= self.deviations[columns]
        terms = coefficients * self._means[columns]
        return Line(
            columns, coefficients, float(np.subtract.reduce(terms, initial=self._means[-1]))
        )

    def sizes(self, line: Line) -> Floats:
        """Return the size that each coefficient would have, were all columns standardised."""
        sizes: Floats = abs(line.coefficients * self.deviations[line.columns] / self.deviations[-1])
        return sizes

    def error(self, line: Line) -> np.float64:
        """Return the sum of squared errors, in which WEKA ignores the row weights."""
        predictions = np.empty(len(self._values))
        kernels.evaluate(self._columns, *line, predictions)
        return np.float64(kernels.squared_error(predictions, self._columns[-1]))

    @cached_property
    def _columns(self) -> Floats:
        return by_column(self._values)


def by_column(values: Floats) -> Floats:
    return values.T.copy()
