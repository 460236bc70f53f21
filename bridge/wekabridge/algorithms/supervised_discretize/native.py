"""The supervised Discretize, which cuts where that tells the classes apart."""

from dataclasses import replace

import numpy as np

from wekabridge.algorithms.discretize.parameters import DiscretizeParameters
from wekabridge.algorithms.supervised_discretize.cuts import find_cuts
from wekabridge.algorithms.supervised_discretize.spec import DiscretizeSpec
from wekabridge.results.filter_parameters import NUMBERS, Batch
from wekabridge.training import Table, Task
from wekabridge.training.filters import Filter, in_range


class Discretize(Filter[DiscretizeSpec]):
    takes_missing_classes = False

    def fit(self, batch: Batch) -> DiscretizeParameters:
        spec = self.spec
        columns = in_range(batch.columns_of(NUMBERS), spec.columns, spec.invert, batch)
        table = Table(replace(batch, is_sparse=False).to_dataset(), self.math)
        task = Task(tuple(columns.tolist()), np.arange(len(table)))
        found = find_cuts(
            table, task, better_encoding=spec.better_encoding, kononenko=spec.kononenko
        )
        cuts = tuple(found[column] for column in task.columns)
        return DiscretizeParameters(
            columns, cuts, spec.make_binary, spec.bin_numbers, max(spec.precision, 0)
        )
