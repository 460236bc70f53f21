from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Self

from wekabridge.algorithms.catalogue import parameters_from_json
from wekabridge.numerics import Ints
from wekabridge.results import Parameters
from wekabridge.results.json_values import Field
from wekabridge_arff import Attribute, Dataset

if TYPE_CHECKING:
    from wekabridge.training import Found


@dataclass(frozen=True, eq=False)
class AttributeSelectedClassifierParameters(Parameters):
    """``kept`` has the positions, among the attributes given, of those that ``inner`` reads."""

    kept: Ints
    inner: Parameters
    found: "Found | None" = field(default=None, compare=False)

    @property
    def predicts_in_order(self) -> bool:
        return self.inner.predicts_in_order

    def path(self, header: Dataset, values: Sequence[float]) -> list[str] | None:
        kept = self.kept.tolist()
        return self.inner.path(header.keep([*kept, header.class_index]), [values[i] for i in kept])

    @classmethod
    def from_json(cls, field: Field, attributes: Sequence[Attribute], target: Attribute) -> Self:
        kept = field["kept"].indices(len(attributes))
        return cls(
            kept, parameters_from_json(field["inner"], [attributes[i] for i in kept], target)
        )
