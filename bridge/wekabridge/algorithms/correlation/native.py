"""CorrelationAttributeEval: Pearson's correlation of each attribute with the class."""

import numpy as np

from wekabridge.algorithms.correlation.kernels import correlations, has_no_variance
from wekabridge.algorithms.correlation.spec import CorrelationAttributeEvalSpec
from wekabridge.algorithms.replace_missing_values.native import ReplaceMissingValues
from wekabridge.algorithms.replace_missing_values.spec import ReplaceMissingValuesSpec
from wekabridge.errors import TrainingError
from wekabridge.numerics import Floats, Ints
from wekabridge.numerics.arithmetic import sum_in_order, sums_in_order
from wekabridge.results.filter_parameters import NUMBERS, Batch
from wekabridge.training import AttributeEvaluator


class CorrelationAttributeEval(AttributeEvaluator[CorrelationAttributeEvalSpec]):
    """A nominal attribute or class is an indicator for each label, averaged by their counts.

    Only the correlation of two numbers keeps its sign.
    """

    row_weights = "unchecked"

    def check(self) -> None:
        super().check()
        if (target := self.table.data.class_attribute).kind == "date":
            raise TrainingError(
                f"{self.spec.short_name()} cannot use the date class {target.name!r}."
            )

    def scores(self) -> Floats:
        table, targets = self.table, self.table.class_count
        rows = table.labelled(self.rows)
        columns, labels = self._variables()
        stand_ins = self._stand_ins(rows)[columns]
        found, sums = correlations(table.values, rows, (columns, labels, stand_ins), targets)
        is_label = labels >= 0
        found = np.where(is_label | (not table.is_regression), abs(found), found)
        found[:, is_label & ((sums == 0) | (sums == len(rows)))] = 0
        for place in np.flatnonzero((found == 1).any(axis=0) & ~is_label):
            values = table.values[rows, columns[place]]
            if has_no_variance(np.where(np.isnan(values), stand_ins[place], values)):
                found[found[:, place] == 1, place] = 0
        if table.is_regression:
            merged = found[0]
        else:
            merged = sums_in_order(sums[:targets, None] * found, 0) / sum_in_order(sums[:targets])
        scores = np.zeros(len(table.attributes))
        if len(rows):
            weighted = (sums * merged)[is_label]
            scores += np.bincount(columns[is_label], weighted, len(scores)) / len(rows)
        scores[columns[~is_label]] = merged[~is_label]
        return scores[list(table.predictors)]

    def _variables(self) -> tuple[Ints, Ints]:
        """Return the column of each variable, and its label or -1. The class's come first."""
        table, variables = self.table, list[tuple[int, int]]()
        for column in (table.data.class_index, *table.predictors):
            is_number = table.attributes[column].kind in NUMBERS
            labels = [-1] if is_number else range(table.label_count(column))
            variables += [(column, label) for label in labels]
        columns, indicated = np.array(variables, dtype=np.int64).T.copy()
        return columns, indicated

    def _stand_ins(self, rows: Ints) -> Floats:
        table = self.table
        batch = Batch(table.attributes, table.values, table.weights, None, table.data.is_sparse)
        if not np.isnan(table.values).any():
            return np.zeros(len(table.attributes))
        replacing = ReplaceMissingValues(ReplaceMissingValuesSpec(), table.math)
        return replacing.fit(batch.take(rows)).replacements
