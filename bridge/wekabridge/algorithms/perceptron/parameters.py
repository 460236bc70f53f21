from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from wekabridge.numerics import Floats
from wekabridge.results import Parameters
from wekabridge.results.json_values import Field
from wekabridge_arff import Attribute


@dataclass(frozen=True, eq=False)
class MultilayerPerceptronParameters(Parameters):
    """A network. Each layer is units by (1 + inputs), with the bias first; the last is the output.

    ``bases`` and ``ranges`` scale each input after nominal attributes are encoded, and are
    None when inputs are not normalised. ``priors`` is the answer when every output is zero.
    """

    nominal_to_binary: bool
    bases: Floats | None
    ranges: Floats | None
    layers: tuple[Floats, ...]
    priors: Floats

    def to_json(self) -> dict[str, Any]:
        stored = super().to_json()
        scaling = {name: stored.pop(name) for name in ("bases", "ranges")}
        return stored | {"scaling": None if self.bases is None else scaling}

    @classmethod
    def from_json(cls, field: Field, attributes: Sequence[Attribute], target: Attribute) -> Self:
        encodes, classes = field["nominal_to_binary"].flag(), len(target.labels)
        inputs = sum(
            len(each.labels) if encodes and len(each.labels) > 2 else 1 for each in attributes
        )
        bases = ranges = None
        if scaling := field.optional("scaling"):
            bases, ranges = scaling["bases"].vector(inputs), scaling["ranges"].vector(inputs)
        stored = field["layers"].items()
        if not stored or not inputs:
            field.refuse("needs at least one attribute and one layer")
        layers = []
        for layer in stored:
            layers.append(layer.matrix(classes if layer is stored[-1] else None, 1 + inputs))
            inputs = len(layers[-1])
        return cls(encodes, bases, ranges, tuple(layers), field["priors"].vector(classes))
