from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from wekabridge.numerics import Floats, Ints
from wekabridge.results.filter_parameters import FilterParameters
from wekabridge.results.json_values import Field
from wekabridge_arff import Attribute


@dataclass(frozen=True, eq=False)
class RemoveParameters(FilterParameters):
    """``kept`` has the columns that are passed on, in their new order."""

    tag = "remove"

    kept: Ints

    @classmethod
    def from_json(cls, field: Field, attributes: Sequence[Attribute]) -> Self:
        return cls(field["kept"].indices(len(attributes)))

    def outputs(self, attributes: Sequence[Attribute]) -> list[tuple[int, Attribute]]:
        return [(column, attributes[column]) for column in self.kept.tolist()]

    def convert(self, attributes: Sequence[Attribute], values: Floats) -> Floats:
        return values.take(self.kept, axis=1)
