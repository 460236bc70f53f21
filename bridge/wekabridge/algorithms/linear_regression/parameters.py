from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from wekabridge.algorithms.nominal_to_binary.parameters import NominalToBinaryParameters
from wekabridge.algorithms.stored_numbers import whole_number
from wekabridge.numerics import Floats, Ints
from wekabridge.numerics.java_text import aligned
from wekabridge.results import Parameters
from wekabridge.results.json_values import Field
from wekabridge_arff import Attribute, Dataset

#: Beyond this, a number is no longer lined up with the others.
_WIDTH = 12
MOST_DECIMALS = 50


@dataclass(frozen=True, eq=False)
class LinearRegressionParameters(Parameters):
    """A sum over some ``columns`` of what ``indicators`` makes of the attributes.

    Each column has a coefficient, and a replacement for its missing values. A model of a single
    row has no ``indicators``. ``decimals`` is for the printed model.
    """

    indicators: NominalToBinaryParameters | None
    columns: Ints
    replacements: Floats
    coefficients: Floats
    intercept: float
    decimals: int

    @classmethod
    def from_json(cls, field: Field, attributes: Sequence[Attribute], target: Attribute) -> Self:
        stored = field.optional("indicators")
        indicators = NominalToBinaryParameters.from_json(stored, attributes) if stored else None
        columns = field["columns"].indices(len(indicators.outputs(attributes)) if indicators else 0)
        return cls(
            indicators,
            columns,
            field["replacements"].vector(len(columns)),
            field["coefficients"].vector(len(columns)),
            field["intercept"].number(),
            whole_number(field["decimals"], MOST_DECIMALS),
        )

    def text(self, header: Dataset) -> str:
        if self.indicators is None:
            return "Linear Regression: No model built yet."
        names = [each.name for _, each in self.indicators.outputs(header.attributes[:-1])]
        terms = " +\n".join(
            f"{aligned(coefficient, _WIDTH, self.decimals)} * {names[column]}"
            for column, coefficient in zip(self.columns, self.coefficients.tolist(), strict=True)
        )
        return (
            f"\nLinear Regression Model\n\n{header.class_attribute.name} =\n\n"
            f"{terms} +\n{aligned(self.intercept, _WIDTH, self.decimals)}"
        )
