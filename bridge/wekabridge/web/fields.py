"""What a model asks of a case, and what is wrong with an answer."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wekabridge.numerics import Floats, Ints
from wekabridge.results import Model
from wekabridge_arff import Attribute, DataError
from wekabridge_arff.convert.arrays import label_text
from wekabridge_arff.dates.iso import format_iso
from wekabridge_arff.errors import listed
from wekabridge_arff.numbers import format_number
from wekabridge_arff.recode import text_column
from wekabridge_arff.tables.inference import interpret


class Answer(NamedTuple):
    """A value in the model's encoding, or NaN, and what is wrong with it, if anything.

    An unusual value is one that the model can take, but that is unlike its training data.
    """

    value: float = math.nan
    problem: str | None = None
    is_unusual: bool = False

    def is_usable(self, *, extrapolate: bool) -> bool:
        return self.problem is None or (self.is_unusual and extrapolate)


@dataclass(frozen=True)
class Field:
    """An attribute that the model reads.

    ``limits`` are its extremes in the training data, and ``is_whole`` says that it had only
    whole numbers there.
    """

    attribute: Attribute
    limits: tuple[float, float] | None
    is_whole: bool = False

    @property
    def name(self) -> str:
        return self.attribute.name

    @property
    def range_text(self) -> str:
        return " to ".join(map(self.spell, self.limits or ()))

    @property
    def _wanted(self) -> str:
        if self.attribute.kind == "date":
            return f"a date, such as {self.spell(self.limits[1]) if self.limits else '2024-03-31'}"
        return f"a number from {self.range_text}" if self.limits else "a number"

    def spell(self, value: float) -> str:
        if self.attribute.kind == "nominal":
            return self.attribute.labels[int(value)]
        if self.attribute.kind == "date":
            return format_iso(np.array([value]))[0]
        return format_number(value)

    def unusual(self, values: Floats) -> Ints:
        """Return the positions of the values that are unlike the training data's."""
        return np.flatnonzero(
            self._is_outside(values) | self.is_whole & (values > np.floor(values))
        )

    def doubt(self, value: float) -> str:
        """Say what makes an unusual value so."""
        if self._is_outside(np.array([value])):
            return f"outside the training range, {self.range_text}"
        return "a fraction, where every training value was whole"

    def _is_outside(self, values: Floats) -> NDArray[np.bool_]:
        low, high = self.limits or (-math.inf, math.inf)
        return (values < low) | (values > high)

    def read_entry(self, entry: str) -> Answer:
        """Read a form's entry. A menu sends a position, since forms alter some labels' spacing."""
        if self.attribute.kind != "nominal" or not entry:
            return self.read(entry or None)
        by_position = {str(place): label for place, label in enumerate(self.attribute.labels)}
        return self._read_label(by_position.get(entry))

    def read(self, given: object) -> Answer:
        """Read a label, number or date. Only None and blank text are unknown."""
        if given is None or (not str(given).strip() and given not in self.attribute.labels):
            return Answer()
        if self.attribute.kind == "nominal":
            return self._read_label(given)
        answer = self._read_quantity(given)
        if len(self.unusual(np.array([answer.value]))):
            doubt = self.doubt(answer.value)
            return Answer(answer.value, f"{doubt[0].upper()}{doubt[1:]}.", is_unusual=True)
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
            value = math.nan
        # A table's reader takes words such as "none" for gaps, and gives NaN.
        if not math.isfinite(value):
            return Answer(problem=f"Enter {self._wanted}, or leave it empty.")
        # A comma may stand before a fraction, but 1,0 is more likely a slip for 10.
        if self.attribute.kind == "numeric" and "," in str(given) and value.is_integer():
            return Answer(problem="Enter a whole number without a comma.")
        return Answer(float(value))


def fields_of(model: Model) -> list[Field]:
    """Return a field for each attribute that the model reads, in the model's order."""
    attributes = (model.header.attributes[column] for column in model.selected)
    return [
        Field(each, model.ranges.get(each.name), each.name in model.whole_numbers)
        for each in attributes
    ]
