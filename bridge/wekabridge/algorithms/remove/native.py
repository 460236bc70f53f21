"""Remove, which drops attributes, or with -V keeps them in the order listed."""

import numpy as np

from wekabridge.algorithms.remove.parameters import RemoveParameters
from wekabridge.algorithms.remove.spec import RemoveSpec
from wekabridge.results.filter_parameters import Batch
from wekabridge.specs import kept_order
from wekabridge.specs.filters import listed_columns
from wekabridge.training.filters import Filter


class Remove(Filter[RemoveSpec]):
    reads_rows = False

    def fit(self, batch: Batch) -> RemoveParameters:
        count = len(batch.attributes)
        listed = listed_columns(self.spec.columns, count, invert=not self.spec.invert)
        return RemoveParameters(np.array(kept_order(tuple(range(count)), listed), dtype=np.int64))
