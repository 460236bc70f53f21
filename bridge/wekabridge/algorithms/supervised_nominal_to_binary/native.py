"""The supervised NominalToBinary, which ranks labels by the mean of a numeric class."""

import numpy as np

from wekabridge.algorithms.nominal_to_binary.parameters import NominalToBinaryParameters
from wekabridge.algorithms.supervised_nominal_to_binary.spec import NominalToBinarySpec
from wekabridge.numerics import Floats, Ints
from wekabridge.numerics.arithmetic import sum_in_order
from wekabridge.numerics.compile import kernel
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
            ends = np.cumsum(sizes)
            starts, (sums, totals) = ends - sizes, np.zeros((2, ends[-1]))
            _add_up(batch.values, batch.class_index, batch.weights, columns, starts, sums, totals)
            rankings = tuple(
                _ranking(sums[start:end], totals[start:end])
                for start, end in zip(starts.tolist(), ends.tolist(), strict=True)
            )
        return NominalToBinaryParameters(columns, spec.keep_nominal, spec.split_pairs, rankings)


def _ranking(sums: Floats, totals: Floats) -> Ints:
    """Return the labels by ascending mean. One with next to no weight takes the mean of all."""
    if (total := sum_in_order(totals)) > 1e-6:
        sums = np.where(totals > 1e-6, sums / totals, sum_in_order(sums) / total)
    order = sums.argsort()
    # Only ties need WEKA's own sort.
    return order if (np.diff(sums[order]) > 0).all() else sort_order(sums)


@kernel
def _add_up(
    values: Floats,
    class_index: int,
    weights: Floats,
    columns: Ints,
    starts: Ints,
    sums: Floats,
    totals: Floats,
) -> None:
    """Sum the class and the weight by label. Each column's labels begin at its ``starts``."""
    for row in range(len(values)):
        target = values[row, class_index]
        for position in range(0 if np.isnan(target) else len(columns)):
            label = values[row, columns[position]]
            if not np.isnan(label):
                sums[starts[position] + int(label)] += weights[row] * target
                totals[starts[position] + int(label)] += weights[row]
