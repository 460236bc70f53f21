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
class NormalizeParameters(FilterParameters):
    """The training extremes of the ``columns``, which are NaN where no value was known."""

    tag = "normalize"

    columns: Ints
    minima: Floats
    maxima: Floats
    scale: float
    translation: float

    @classmethod
    def from_json(cls, field: Field, attributes: Sequence[Attribute]) -> Self:
        columns = columns_from_json(field["columns"], attributes, NUMBERS)
        minima, maxima = (field[name].vector(len(columns)) for name in ("minima", "maxima"))
        return cls(columns, minima, maxima, field["scale"].number(), field["translation"].number())

    def convert(self, attributes: Sequence[Attribute], values: Floats) -> Floats:
        # Whole rows are far quicker than chosen columns, so the others get steps that keep them.
        lows, spans, scales, shifts = np.tile([[0.0], [1.0], [1.0], [-0.0]], len(attributes))
        lows[self.columns], spans[self.columns] = self.minima, self.maxima - self.minima
        scales[self.columns], shifts[self.columns] = self.scale, self.translation
        scaled = values - lows
        scaled /= spans
        scaled *= scales
        scaled += shifts
        flat = self.columns[np.isnan(self.minima) | (self.minima == self.maxima)]
        scaled[:, flat] = np.where(np.isnan(values[:, flat]), np.nan, 0.0)
        return checked_scaling(attributes, values, scaled, "normalize")
