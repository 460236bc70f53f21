from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from wekabridge.numerics import Floats
from wekabridge.numerics.java_text import double_text
from wekabridge.results import Parameters
from wekabridge.results.json_values import Field
from wekabridge_arff import Attribute, Dataset


@dataclass(frozen=True, eq=False)
class ZeroRParameters(Parameters):
    priors: Floats

    @classmethod
    def from_json(cls, field: Field, attributes: Sequence[Attribute], target: Attribute) -> Self:
        return cls(field["priors"].vector(len(target.labels) or 1))

    def text(self, header: Dataset) -> str:
        best = header.labels[self.priors.argmax()] if header.labels else double_text(self.priors[0])
        return f"ZeroR predicts class value: {best}"


def fallback_text(name: str, zero_r_text: str) -> str:
    """Return what one of WEKA's classes prints when it has put ZeroR in its own place."""
    warning = "Warning: No model could be built, hence ZeroR model is used:"
    return f"{name}\n{'=' * len(name)}\n\n{warning}\n\n{zero_r_text}"
