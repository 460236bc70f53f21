from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

from wekabridge.numerics import Floats
from wekabridge.numerics.java_text import double_text
from wekabridge.results import Parameters
from wekabridge.results.json_values import Field
from wekabridge_arff import Attribute, Dataset


@dataclass(frozen=True, eq=False)
class MultilayerPerceptronParameters(Parameters):
    """A network. Each layer is units by (1 + inputs), with the bias first; the last is the output.

    ``bases`` and ``ranges`` scale each input after nominal attributes are encoded, and are
    None when inputs are not normalised. ``priors`` is the answer when every output is zero.
    A numeric class has one linear output, and ``class_scaling``, the base and range that it spans.
    """

    nominal_to_binary: bool
    bases: Floats | None
    ranges: Floats | None
    layers: tuple[Floats, ...]
    priors: Floats
    class_scaling: Floats | None = None

    def to_json(self) -> dict[str, Any]:
        stored = super().to_json()
        if self.class_scaling is None:
            del stored["class_scaling"]
        scaling = {name: stored.pop(name) for name in ("bases", "ranges")}
        return stored | {"scaling": None if self.bases is None else scaling}

    @classmethod
    def from_json(cls, field: Field, attributes: Sequence[Attribute], target: Attribute) -> Self:
        encodes, classes = field["nominal_to_binary"].flag(), len(target.labels) or 1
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
        priors = field["priors"].vector(classes)
        class_scaling = None if target.labels else field["class_scaling"].vector(2)
        return cls(encodes, bases, ranges, tuple(layers), priors, class_scaling)

    def text(self, header: Dataset) -> str:
        """WEKA numbers and prints the output units first, and then the hidden ones in order."""
        sources = [f"Attrib {name}" for name in self._input_names(header.attributes[:-1])]
        layer_texts, first_hidden = list[str](), len(self.priors)
        for layer in self.layers:
            is_output = len(layer_texts) == len(self.layers) - 1
            kind = "Linear" if is_output and self.class_scaling is not None else "Sigmoid"
            names = [
                f"Node {unit + (0 if is_output else first_hidden)}" for unit in range(len(layer))
            ]
            lines = []
            for name, weights in zip(names, layer.tolist(), strict=True):
                lines.append(f"{kind} {name}\n    Inputs    Weights\n")
                for source, weight in zip(["Threshold", *sources], weights, strict=True):
                    lines.append(f"    {source}    {double_text(weight)}\n")
            layer_texts.append("".join(lines))
            sources, first_hidden = names, first_hidden + len(layer)
        labels = enumerate(header.labels or [""])
        ends = [f"Class {label}\n    Input\n    Node {unit}\n" for unit, label in labels]
        return "".join([layer_texts[-1], *layer_texts[:-1], *ends])

    def _input_names(self, attributes: Sequence[Attribute]) -> Iterator[str]:
        for each in attributes:
            if not self.nominal_to_binary or len(each.labels) < 2:
                yield each.name
            else:
                indicated = each.labels[1:] if len(each.labels) == 2 else each.labels
                yield from (f"{each.name}={label}" for label in indicated)
