"""The supervised NominalToBinary, which ranks labels by the mean of a numeric class."""

import numpy as np

from wekabridge.algorithms.nominal_to_binary.parameters import NominalToBinaryParameters
from wekabridge.algorithms.supervised_nominal_to_binary.spec import NominalToBinarySpec
from wekabridge.numerics import Floats, Ints
from wekabridge.numerics.arithmetic import sum_in_order
from wekabridge.numerics.sort import sort_order
from wekabridge.results.filter_parameters import Batch
from wekabridge.training.filters import Filter


class NominalToBinary(Filter[NominalToBinarySpec]):
    def fit(self, batch: Batch) -> NominalToBinaryParameters:
        assert batch.class_index is not None
        spec, columns, rankings = self.spec, batch.columns_of(["nominal"]), None
        sizes = [len(batch.attributes[column].labels) for column in columns]
        # With nothing to split and nothing to make numeric, WEKA leaves even the names alone.
        changes = not spec.keep_nominal or spec.split_pairs or max(sizes, default=0) > 2
        if batch.attributes[batch.class_index].kind != "nominal" and changes and sizes:
            targets = batch.values[:, batch.class_index]
            rankings = tuple(
                _ranking(batch.values[:, column], size, targets, batch.weights)
                for column, size in zip(columns, sizes, strict=True)
            )
        return NominalToBinaryParameters(columns, spec.keep_nominal, spec.split_pairs, rankings)


def _ranking(cells: Floats, label_count: int, targets: Floats, weights: Floats) -> Ints:
    """Return the labels by ascending mean. One with next to no weight takes the mean of all."""
    labels = np.fmin(cells, label_count).astype(np.int64)
    labels[np.isnan(targets)] = label_count
    # bincount adds row by row, as WEKA does.
    sums, totals = (
        np.bincount(labels, terms, label_count)[:label_count].astype(np.float64)
        for terms in (weights * targets, weights)
    )
    if (total := sum_in_order(totals)) > 1e-6:
        sums = np.where(totals > 1e-6, sums / totals, sum_in_order(sums) / total)
    return sort_order(sums)
