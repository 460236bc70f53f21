from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from wekabridge.numerics import Floats, Ints
from wekabridge.results.filter_parameters import (
    NUMBERS,
    FilterParameters,
    checked_scaling,
    columns_from_json,
)
from wekabridge.results.json_values import Field
from wekabridge_arff import Attribute


@dataclass(frozen=True, eq=False)
class StandardizeParameters(FilterParameters):
    """A column whose standard deviation is not above 0 is only centred."""

    tag = "standardize"

    columns: Ints
    means: Floats
    deviations: Floats

    @classmethod
    def from_json(cls, field: Field, attributes: Sequence[Attribute]) -> Self:
        columns = columns_from_json(field["columns"], attributes, NUMBERS)
        return cls(columns, *(field[name].vector(len(columns)) for name in ("means", "deviations")))

    def convert(self, attributes: Sequence[Attribute], values: Floats) -> Floats:
        centres, divisors = np.zeros(len(attributes)), np.ones(len(attributes))
        centres[self.columns] = self.means
        divisors[self.columns] = np.where(self.deviations > 0, self.deviations, 1.0)
        scaled = values - centres
        scaled /= divisors
        return checked_scaling(attributes, values, scaled, "standardize")
