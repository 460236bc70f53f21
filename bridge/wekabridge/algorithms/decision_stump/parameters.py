import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from wekabridge.algorithms.stored_numbers import whole_number
from wekabridge.algorithms.zero_r.parameters import ZeroRParameters, fallback_text
from wekabridge.numerics import Floats
from wekabridge.numerics.java_text import double_text
from wekabridge.results import Parameters
from wekabridge.results.json_values import Field
from wekabridge_arff import Attribute, Dataset


@dataclass(frozen=True, eq=False)
class DecisionStumpParameters(Parameters):
    """One test, of the attribute at this position against a threshold or a label's index.

    ``answers`` has the prediction for a row that passes, one that fails, and one with no value.
    With no attributes at all, ``attribute`` is None and ZeroR's is the only answer.
    """

    attribute: int | None
    cut: float
    answers: Floats

    @classmethod
    def from_json(cls, field: Field, attributes: Sequence[Attribute], target: Attribute) -> Self:
        cut, width = field["cut"].number(), len(target.labels) or 1
        if field.optional("attribute") is None:
            return cls(None, cut, field["answers"].matrix(1, width))
        position = whole_number(field["attribute"], len(attributes) - 1)
        if labels := attributes[position].labels:
            whole_number(field["cut"], len(labels) - 1)
        return cls(position, cut, field["answers"].matrix(3, width))

    def text(self, header: Dataset) -> str:
        if self.attribute is None:
            return fallback_text("DecisionStump", ZeroRParameters(self.answers[0]).text(header))
        labels = header.labels
        cases = list(zip(self._tests(header.attributes[self.attribute]), self.answers, strict=True))
        lines = ["Decision Stump", "", "Classifications", ""]
        for test, answer in cases:
            lines.append(
                f"{test} : {labels[answer.argmax()] if labels else double_text(answer[0])}"
            )
        if labels:
            lines += ["", "Class distributions", ""]
            for test, answer in cases:
                shares = map(double_text, answer.tolist())
                lines += [test, "\t".join([*labels, ""]), "\t".join([*shares, ""])]
        return "\n".join([*lines, ""])

    def path(self, header: Dataset, values: Sequence[float]) -> list[str]:
        if self.attribute is None:
            return []
        attribute, value = header.attributes[self.attribute], values[self.attribute]
        passed, failed, missing = self._tests(attribute)
        passes = value == self.cut if attribute.labels else value <= self.cut
        return [missing if math.isnan(value) else passed if passes else failed]

    def _tests(self, attribute: Attribute) -> list[str]:
        signs = ("=", "!=") if attribute.labels else ("<=", ">")
        cut = attribute.labels[int(self.cut)] if attribute.labels else double_text(self.cut)
        return [
            f"{attribute.name} {test}" for test in (*(f"{x} {cut}" for x in signs), "is missing")
        ]
