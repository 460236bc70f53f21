"""One fold of a search around the default NaiveBayes, prepared once for all subsets."""

from collections.abc import Sequence

import numpy as np

from wekabridge.algorithms.naive_bayes import distributions
from wekabridge.algorithms.naive_bayes.bound_kernels import bound_likelihoods, certain_labels
from wekabridge.algorithms.naive_bayes.distributions import normalized
from wekabridge.algorithms.naive_bayes.kernels import LEAST_LIKELIHOOD
from wekabridge.algorithms.naive_bayes.subset_kernels import Columns, PreparedFold, subset_products
from wekabridge.numerics import Flags, Floats, Ints
from wekabridge.numerics.lanes import EIGHT, aligned_zeros
from wekabridge.numerics.sort import tie_orders
from wekabridge.training import Partition, Subset, Table, Workers

# The natural logarithm of a product that is still finite.
_LARGEST_PRODUCT = 690.0
_ROWS_AT_ONCE = 64


class SearchFold:
    def __init__(self, table: Table, columns: Columns, rows: Partition) -> None:
        self._table, self._columns = table, columns
        train_rows, precisions = table.labelled(rows.train_rows), np.zeros(len(table.attributes))
        # Where the order does not matter, this one reads memory fastest.
        self._ascending = ascending = np.sort(train_rows)
        points = [np.empty(0)] * len(precisions)
        slots = np.empty((len(precisions), len(rows.test_rows)), dtype=np.int64)
        for column in table.predictors:
            values = table.columns[column]
            if table.is_nominal(column):
                points[column] = np.arange(float(table.label_count(column)))
                slots[column] = distributions.label_slots(values[rows.test_rows])
            else:
                precisions[column] = distributions.precision_of(table, column, ascending)
                points[column], slots[column] = distributions.grid_points(
                    values[rows.test_rows], precisions[column]
                )
        starts = np.cumsum([0, *map(len, points)])
        self.prepared = PreparedFold(train_rows, precisions, np.concatenate(points), starts, slots)
        self._bounds: tuple[Floats, Floats] | None = None

    def probabilities(self, subsets: Sequence[Subset]) -> Floats:
        """Return subsets by test rows by classes."""
        table, test_count = self._table, self.prepared.slots.shape[1]
        chains = [table.deciding_sorts(subset) for subset in subsets]
        # Sorted chains put the subsets that can share sorts next to each other.
        order = sorted(range(len(subsets)), key=chains.__getitem__)
        ordered = padded(subsets)[order], padded(chains)[order]
        products = np.empty((len(subsets), test_count, table.class_count))
        subset_products(self._columns, self.prepared, *ordered, tie_orders(), products)
        normalized(products.reshape(-1, table.class_count))
        return products[np.argsort(order)]

    def mark_winners(self, subsets: Ints, out: Floats, first_row: int) -> Flags:
        """Put a 1 at each predicted class, and say for which subsets that is certain."""
        self._bounds = self._bounds or self._find_bounds()
        bounds, gains = self._bounds
        is_certain = gains[subsets].sum(axis=1) < _LARGEST_PRODUCT
        sums = aligned_zeros(_ROWS_AT_ONCE, bounds.shape[1])
        certain_labels(self.prepared, bounds, subsets, sums, out, first_row, is_certain)
        return np.asarray(is_certain)

    def _find_bounds(self) -> tuple[Floats, Floats]:
        """Return the logarithms that ``certain_labels`` adds, and each attribute's greatest."""
        fold = self.prepared._replace(train_rows=self._ascending)
        class_count = self._table.class_count
        sides = np.empty((2, class_count, len(fold.points)))
        bound_likelihoods(self._columns, fold, *sides)
        logs = np.log(np.maximum(sides, LEAST_LIKELIHOOD, out=sides), out=sides)
        greatest = logs[1].max(axis=0)
        log_priors = np.log(self._table.priors(fold.train_rows))
        used = 2 * class_count + 1
        bounds = aligned_zeros(len(fold.points) + 2, used + -used % len(EIGHT))
        bounds[:-2, : used - 1], bounds[:-2, used - 1] = logs.reshape(used - 1, -1).T, greatest
        bounds[-1, :used] = *log_priors, *log_priors, log_priors.max()
        # The last gain is for the padding of subsets.
        gains = [np.fmax.reduce(part, initial=0) for part in np.split(greatest, fold.starts[1:])]
        return bounds, np.array(gains)


def columns_of(table: Table, workers: Workers) -> Columns:
    every = range(len(table.attributes))
    return Columns(
        table.columns,
        np.stack(workers.map(table.ranks, every, len(table))),
        np.array([table.label_count(column) for column in every]),
        table.classes,
        table.weights,
        table.whole_weights,
        table.math,
    )


def padded(subsets: Sequence[Subset]) -> Ints:
    width = max(map(len, subsets))
    rows = [subset + (-1,) * (width - len(subset)) for subset in subsets]
    return np.array(rows, dtype=np.int64).reshape(len(subsets), width)
