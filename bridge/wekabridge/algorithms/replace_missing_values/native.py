"""ReplaceMissingValues, which fills gaps with the training rows' means and modes."""

from dataclasses import replace

import numpy as np

from wekabridge.algorithms.replace_missing_values.parameters import ReplaceMissingValuesParameters
from wekabridge.algorithms.replace_missing_values.spec import ReplaceMissingValuesSpec
from wekabridge.numerics import Floats
from wekabridge.numerics.arithmetic import sum_in_order
from wekabridge.numerics.compile import kernel
from wekabridge.results.filter_parameters import NUMBERS, Batch
from wekabridge.training.filters import Filter


class ReplaceMissingValues(Filter[ReplaceMissingValuesSpec]):
    def fit(self, batch: Batch) -> ReplaceMissingValuesParameters:
        values, weights, class_too = batch.values, batch.weights, self.spec.include_class
        total, width = float(sum_in_order(weights)), len(batch.attributes)
        replacements, sums, known = np.full(width, np.nan), np.zeros(width), np.full(width, total)
        _add_up(values, weights, sums, known)
        numeric = batch.columns_of(NUMBERS, class_too=class_too)
        replacements[numeric] = np.where(known > 1e-6, sums / known, 0.0)[numeric]
        for column in batch.columns_of(["nominal"], class_too=class_too).tolist():
            if label_count := len(batch.attributes[column].labels):
                counts = np.zeros(label_count)
                counts[0] = total
                _count_labels(values, column, weights, batch.is_sparse, counts)
                replacements[column] = counts.argmax()
        return ReplaceMissingValuesParameters(replacements)

    def fit_apply(self, batch: Batch) -> tuple[ReplaceMissingValuesParameters, Batch]:
        fitted = self.fit(batch)
        return fitted, replace(batch, values=fitted.convert(batch.attributes, batch.values))


# WEKA counts down from the weight of all rows, as suits sparse ones. That decides the last bits.
@kernel
def _add_up(values: Floats, weights: Floats, sums: Floats, known: Floats) -> None:
    for row in range(len(values)):
        weight = weights[row]
        for column in range(len(sums)):
            value = values[row, column]
            sums[column] += 0.0 if np.isnan(value) else weight * value
            known[column] -= weight if np.isnan(value) else 0.0


@kernel
def _count_labels(
    values: Floats, column: int, weights: Floats, is_sparse: bool, counts: Floats
) -> None:
    for row in range(len(values)):
        value = values[row, column]
        if not (is_sparse and value == 0):
            if not np.isnan(value):
                counts[int(value)] += weights[row]
            counts[0] -= weights[row]
