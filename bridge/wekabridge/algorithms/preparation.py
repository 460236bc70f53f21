"""The filters that SMO and Logistic run inside, which leave only known numbers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from wekabridge.algorithms.nominal_to_binary.parameters import NominalToBinaryParameters
from wekabridge.algorithms.normalize.parameters import NormalizeParameters
from wekabridge.algorithms.replace_missing_values.parameters import ReplaceMissingValuesParameters
from wekabridge.algorithms.standardize.parameters import StandardizeParameters
from wekabridge.numerics import Floats, Ints
from wekabridge.results.filter_parameters import columns_from_json
from wekabridge.results.json_values import Field
from wekabridge_arff import Attribute

_SCALINGS = {kind.tag: kind for kind in (NormalizeParameters, StandardizeParameters)}


def indicators(attributes: Sequence[Attribute]) -> NominalToBinaryParameters:
    """Return NominalToBinary with its defaults, which learns nothing from rows."""
    nominal = [column for column, each in enumerate(attributes) if each.kind == "nominal"]
    return NominalToBinaryParameters(np.array(nominal, np.int64), False, False)


@dataclass(frozen=True, eq=False)
class Preparation:
    """Gaps are filled, the ``kept`` attributes become indicators if nominal, and all are scaled.

    Columns are counted without the class.
    """

    tag = "preparation"

    filling: ReplaceMissingValuesParameters
    kept: Ints
    scaling: NormalizeParameters | StandardizeParameters | None = None

    @classmethod
    def from_json(cls, field: Field, attributes: Sequence[Attribute]) -> Self:
        filling = ReplaceMissingValuesParameters.from_json(field["filling"], attributes)
        kept = columns_from_json(field["kept"], attributes, ("numeric", "nominal", "date"))
        if not (scaling := field.optional("scaling")):
            return cls(filling, kept)
        kind = _SCALINGS[scaling["type"].one_of(list(_SCALINGS))]
        return cls(filling, kept, kind.from_json(scaling, cls(filling, kept).outputs(attributes)))

    def outputs(self, attributes: Sequence[Attribute]) -> list[Attribute]:
        kept = [attributes[column] for column in self.kept.tolist()]
        return [attribute for _, attribute in indicators(kept).outputs(kept)]

    def convert(self, attributes: Sequence[Attribute], values: Floats) -> Floats:
        values = self.filling.convert(attributes, values)
        if len(self.kept) < len(attributes):
            values = values.take(self.kept, axis=1)
        kept = [attributes[column] for column in self.kept.tolist()]
        values = indicators(kept).convert(kept, values)
        return self.scaling.convert(self.outputs(attributes), values) if self.scaling else values
