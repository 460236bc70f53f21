from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from wekabridge.numerics import Floats
from wekabridge.results import Parameters
from wekabridge.results.json_values import Field
from wekabridge_arff import Attribute


@dataclass(frozen=True, eq=False)
class ZeroRParameters(Parameters):
    priors: Floats

    @classmethod
    def from_json(cls, field: Field, attributes: Sequence[Attribute], target: Attribute) -> Self:
        return cls(field["priors"].vector(len(target.labels)))
