from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from wekabridge.numerics import Floats
from wekabridge.results.filter_parameters import FilterParameters
from wekabridge.results.json_values import Field
from wekabridge_arff import Attribute


@dataclass(frozen=True, eq=False)
class ResampleParameters(FilterParameters):
    """Only the training rows are sampled, so there is nothing to keep for later ones."""

    tag = "resample"

    @classmethod
    def from_json(cls, field: Field, attributes: Sequence[Attribute]) -> Self:
        return cls()

    def convert(self, attributes: Sequence[Attribute], values: Floats) -> Floats:
        return values
