"""Standardize, which gives each numeric attribute a mean of 0 and a deviation of 1."""

from wekabridge.algorithms.standardize.parameters import StandardizeParameters
from wekabridge.algorithms.standardize.spec import StandardizeSpec
from wekabridge.results.filter_parameters import NUMBERS, Batch
from wekabridge.training.filters import Filter
from wekabridge.training.statistics import deviations, means


class Standardize(Filter[StandardizeSpec]):
    def fit(self, batch: Batch) -> StandardizeParameters:
        columns = batch.columns_of(NUMBERS, class_too=self.spec.include_class)
        rows = batch.values, batch.weights
        return StandardizeParameters(columns, means(*rows)[columns], deviations(*rows)[columns])
