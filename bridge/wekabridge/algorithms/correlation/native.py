"""CorrelationAttributeEval: Pearson's correlation of each attribute with the class."""

import numpy as np

from wekabridge.algorithms.correlation.kernels import (
    LANES,
    Vectors,
    add_up,
    has_no_variance,
    sum_products,
)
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
        stand_ins = self._stand_ins(rows)
        found, sums = self._correlations(rows, columns, labels, stand_ins)
        is_label = labels >= 0
        found = np.where(is_label | (not table.is_regression), abs(found), found)
        found[:, is_label & ((sums == 0) | (sums == len(rows)))] = 0
        for place in np.flatnonzero((found == 1).any(axis=0) & ~is_label):
            values = table.values[rows, columns[place]]
            if has_no_variance(np.where(np.isnan(values), stand_ins[columns[place]], values)):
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

    def _correlations(
        self, rows: Ints, columns: Ints, labels: Ints, stand_ins: Floats
    ) -> tuple[Floats, Floats]:
        """Return each of the class's variables' correlation with all variables, and their sums."""
        table, values = self.table, self.table.values
        if (lacking := LANES - values.shape[1]) > 0:
            values = np.pad(values, ((0, 0), (0, lacking)))
            stand_ins = np.pad(stand_ins, (0, lacking))
        vectors, places = _in_vectors(columns, labels, stand_ins)
        sums, of_class = np.zeros(vectors.labels.size), places[: table.class_count]
        add_up(values, rows, vectors, sums)
        means, classes = sums / len(rows), (table.targets, not table.is_regression)
        squares, products = sum_products(values, rows, vectors, means, classes, means[of_class])
        both = squares[places] * squares[of_class, None]
        # As in WEKA, an undefined correlation is 1.
        is_undefined = (both == 0) | (len(rows) <= 1)
        return np.where(is_undefined, 1.0, products[:, places] / np.sqrt(both)), sums[places]

    def _variables(self) -> tuple[Ints, Ints]:
        """Return the column of each variable, and its label or -1. The class's come first."""
        order = (self.table.data.class_index, *self.table.predictors)
        attributes = [self.table.attributes[column] for column in order]
        is_number = np.array([each.kind in NUMBERS for each in attributes])
        counts = np.where(
            is_number, 1, [len(each.labels) * (each.kind == "nominal") for each in attributes]
        )
        labels = np.arange(counts.sum()) - np.repeat(counts.cumsum() - counts + is_number, counts)
        return np.repeat(order, counts), labels

    def _stand_ins(self, rows: Ints) -> Floats:
        table = self.table
        batch = Batch(table.attributes, table.values, table.weights, None, table.data.is_sparse)
        if not np.isnan(table.values).any():
            return np.zeros(len(table.attributes))
        replacing = ReplaceMissingValues(ReplaceMissingValuesSpec(), table.math)
        return replacing.fit(batch.take(rows)).replacements


def _in_vectors(columns: Ints, labels: Ints, stand_ins: Floats) -> tuple[Vectors, Ints]:
    """Return vectors that hold all the variables, and each one's place among their lanes."""
    is_label, lanes = labels >= 0, np.arange(LANES)
    # The last numbers' vector starts early enough to end within the row.
    firsts = np.where(
        is_label, columns, np.minimum(columns - columns % LANES, len(stand_ins) - LANES)
    )
    first_labels = np.where(is_label, labels - labels % LANES, -1)
    keys = (first_labels + 1) * len(stand_ins) + firsts
    _, examples, numbers = np.unique(keys, return_index=True, return_inverse=True)
    starts, indicates = firsts[examples], is_label[examples]
    vectors = Vectors(
        starts,
        indicates,
        (first_labels[examples, None] + lanes).astype(np.float64),
        stand_ins[starts[:, None] + lanes * ~indicates[:, None]],
    )
    return vectors, numbers * LANES + np.where(is_label, labels % LANES, columns - firsts)
