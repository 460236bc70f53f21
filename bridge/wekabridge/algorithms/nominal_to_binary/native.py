"""The unsupervised NominalToBinary, which makes an indicator of each label."""

from wekabridge.algorithms.nominal_to_binary.parameters import NominalToBinaryParameters
from wekabridge.algorithms.nominal_to_binary.spec import NominalToBinarySpec
from wekabridge.results.filter_parameters import Batch
from wekabridge.training.filters import Filter, in_range


class NominalToBinary(Filter[NominalToBinarySpec]):
    reads_rows = False

    def fit(self, batch: Batch) -> NominalToBinaryParameters:
        spec = self.spec
        columns = in_range(batch.columns_of(["nominal"]), spec.columns, spec.invert, batch)
        return NominalToBinaryParameters(columns, spec.keep_nominal, spec.split_pairs)
