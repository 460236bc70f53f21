"""Normalize, which scales each numeric attribute by its range in the training rows."""

from wekabridge.algorithms.normalize.parameters import NormalizeParameters
from wekabridge.algorithms.normalize.spec import NormalizeSpec
from wekabridge.results.filter_parameters import NUMBERS, Batch
from wekabridge.training.filters import Filter
from wekabridge.training.statistics import extremes


class Normalize(Filter[NormalizeSpec]):
    def fit(self, batch: Batch) -> NormalizeParameters:
        columns = batch.columns_of(NUMBERS, class_too=self.spec.include_class)
        minima, maxima = extremes(batch.values)
        return NormalizeParameters(
            columns, minima[columns], maxima[columns], self.spec.scale, self.spec.translation
        )
