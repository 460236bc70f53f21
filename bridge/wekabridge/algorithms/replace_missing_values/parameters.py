from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from wekabridge.numerics import Floats
from wekabridge.results.filter_parameters import Batch, FilterParameters
from wekabridge.results.json_values import Field
from wekabridge_arff import Attribute


@dataclass(frozen=True, eq=False)
class ReplaceMissingValuesParameters(FilterParameters):
    """``replacements`` has each column's mean or mode, or NaN where gaps are left."""

    tag = "replace_missing_values"

    replacements: Floats

    @classmethod
    def from_json(cls, field: Field, attributes: Sequence[Attribute]) -> Self:
        replacements = field["replacements"].vector(len(attributes))
        for attribute, value in zip(attributes, replacements.tolist(), strict=True):
            is_label = value in range(len(attribute.labels))
            if attribute.is_coded and not is_label and not np.isnan(value):
                field["replacements"].refuse(f"has no label's index for {attribute.name!r}")
        return cls(replacements)

    def apply(self, batch: Batch) -> Batch:
        """After training, WEKA passes over a row whose only gap is its class."""
        filled, place = super().apply(batch), batch.class_index
        if place is not None and not np.isnan(self.replacements[place]):
            missing = np.isnan(batch.values)
            filled.values[missing[:, place] & (missing.sum(axis=1) == 1), place] = np.nan
        return filled

    def convert(self, attributes: Sequence[Attribute], values: Floats) -> Floats:
        missing = np.isnan(values)
        return np.where(missing, self.replacements, values) if missing.any() else values
