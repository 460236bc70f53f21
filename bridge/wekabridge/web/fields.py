"""What a model asks of a case, and what is wrong with an answer."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.results import Model
from wekabridge_arff import Attribute, DataError
from wekabridge_arff.convert.arrays import label_text
from wekabridge_arff.dates.iso import format_iso
from wekabridge_arff.errors import listed
from wekabridge_arff.numbers import format_number
from wekabridge_arff.recode import text_column
from wekabridge_arff.tables.inference import interpret


class Answer(NamedTuple):
    """A value in the model's encoding, or NaN, and what is wrong with it, if anything."""

    value: float = math.nan
    problem: str | None = None
    is_outside: bool = False

    def is_usable(self, *, extrapolate: bool) -> bool:
        return self.problem is None or (self.is_outside and extrapolate)


@dataclass(frozen=True)
class Field:
    """An attribute that the model reads. ``limits`` are its extremes in the training data."""

    attribute: Attribute
    limits: tuple[float, float] | None

    @property
    def name(self) -> str:
        return self.attribute.name

    @property
    def range_text(self) -> str:
        return " to ".join(map(self.spell, self.limits or ()))

    def spell(self, value: float) -> str:
        if self.attribute.kind == "nominal":
            return self.attribute.labels[int(value)]
        if self.attribute.kind == "date":
            return format_iso(np.array([value]))[0]
        return format_number(value)

    def outside(self, values: Floats) -> Ints:
        """Return the positions of the values that lie beyond the training data's."""
        low, high = self.limits or (-math.inf, math.inf)
        return np.flatnonzero((values < low) | (values > high))

    def read_entry(self, entry: str) -> Answer:
        """Read a form's entry. A menu sends a position, since forms alter some labels' spacing."""
        if self.attribute.kind != "nominal" or not entry:
            return self.read(entry or None)
        by_position = {str(place): label for place, label in enumerate(self.attribute.labels)}
        return self._read_label(by_position.get(entry))

    def read(self, given: object) -> Answer:
        """Read a label, number or date. None and empty text are unknown."""
        if given is None or (given == "" and "" not in self.attribute.labels):
            return Answer()
        if self.attribute.kind == "nominal":
            return self._read_label(given)
        answer = self._read_quantity(given)
        if len(self.outside(np.array([answer.value]))):
            return Answer(answer.value, f"Outside the training range, {self.range_text}.", True)
        return answer

    def _read_label(self, given: object) -> Answer:
        labels = self.attribute.labels
        text = label_text(given) if isinstance(given, str | int | float) else None
        if text in labels:
            return Answer(float(labels.index(text)))
        return Answer(problem=f"Choose one of {listed(labels)}.")

    def _read_quantity(self, given: object) -> Answer:
        try:
            _, (value,) = interpret(text_column(self.name, [str(given)]), self.attribute, None)
        except DataError:
            value = math.inf
        if not math.isinf(value):
            return Answer(float(value))
        if self.attribute.kind == "date":
            return Answer(problem="Enter a date, such as 2024-03-31.")
        return Answer(problem="Enter a number, such as 4 or 1250.5.")


def fields_of(model: Model) -> list[Field]:
    """Return a field for each attribute that the model reads, in the model's order."""
    attributes = (model.header.attributes[column] for column in model.selected)
    return [Field(attribute, model.ranges.get(attribute.name)) for attribute in attributes]
