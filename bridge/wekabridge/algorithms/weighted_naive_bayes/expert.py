"""An expert's table of weights, checked against the data that it is for."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from wekabridge.algorithms.weighted_naive_bayes.ranges import (
    EXAMPLES,
    Range,
    cut_between,
    parse_number,
    parse_range,
)
from wekabridge.algorithms.weighted_naive_bayes.values import (
    GREATEST,
    LEAST,
    ValueWeights,
    slots_of,
)
from wekabridge.errors import SpecError
from wekabridge.numerics import Floats
from wekabridge_arff import Attribute, Dataset
from wekabridge_arff.errors import shown, suggest
from wekabridge_arff.numbers import format_number

_UNNAMED = "The table of weights"


@dataclass(frozen=True)
class Entry:
    """The weight of one label or range. ``source`` and ``line`` say where it was written."""

    attribute: str
    value: str
    weight: float
    source: str = field(default=_UNNAMED, compare=False)
    line: int | None = field(default=None, compare=False)

    def fault(self, cause: str) -> SpecError:
        place = self.source if self.line is None else f"{self.source}, line {self.line}"
        return SpecError(f"{place} ({shown(self.attribute)}, {shown(self.value)}): {cause}")


def make_entry(
    attribute: str, value: str, weight: str, source: str = _UNNAMED, line: int | None = None
) -> Entry:
    number = parse_number(weight)
    entry = Entry(attribute, value, number or 0.0, source, line)
    if not LEAST <= entry.weight <= GREATEST:
        got = shown(weight) if weight.strip() else "nothing"
        raise entry.fault(f"a weight is a number from {LEAST:g} to {GREATEST:g}, got {got}.")
    return entry


def check_table(entries: Sequence[Entry], data: Dataset) -> None:
    """Refuse a table unless it weighs each value of each predictor once, and nothing else."""
    predictors = _Names([data.names[column] for column in data.predictors])
    for entry in entries:
        if predictors.find(entry.attribute) is None:
            if entry.attribute == data.class_attribute.name:
                raise entry.fault("this is the class, whose values take no weights.")
            hint = suggest(entry.attribute, predictors.names)
            raise entry.fault(f"the data has no such attribute.{hint}")
    expert_weights(entries, data)


def expert_weights(entries: Sequence[Entry], data: Dataset) -> list[ValueWeights]:
    """Return each predictor's weights. Entries for attributes outside the data are skipped."""
    predictors = _Names([data.names[column] for column in data.predictors])
    by_predictor = defaultdict(list)
    for entry in entries:
        by_predictor[predictors.find(entry.attribute)].append(entry)
    values, found = data.dense(), []
    for position, column in enumerate(data.predictors):
        attribute, own = data.attributes[column], by_predictor[position]
        if not own:
            raise _lacking(entries[0], f"the attribute {shown(attribute.name)}")
        if attribute.kind not in ("nominal", "numeric"):
            raise own[0].fault(f"a {attribute.kind} attribute takes no weights. Leave it out.")
        is_nominal = attribute.kind == "nominal"
        found.append(_by_label(own, attribute) if is_nominal else _by_range(own, values[:, column]))
    return found


def _by_label(entries: Sequence[Entry], attribute: Attribute) -> ValueWeights:
    labels, weights = _Names(attribute.labels), np.zeros(len(attribute.labels))
    for entry in entries:
        index = labels.find(entry.value)
        if index is None:
            hint = suggest(entry.value, attribute.labels)
            raise entry.fault(f"the attribute has no such label.{hint}")
        if weights[index]:
            raise entry.fault("this label already has a weight.")
        weights[index] = entry.weight
    if not weights.all():
        label = attribute.labels[int(weights.argmin())]
        raise _lacking(entries[0], f"the label {shown(label)} of {shown(attribute.name)}")
    return ValueWeights(weights)


def _by_range(entries: Sequence[Entry], values: Floats) -> ValueWeights:
    ordered = sorted(((_range_of(entry), entry) for entry in entries), key=lambda pair: pair[0])
    for (lower, other), (upper, entry) in pairwise(ordered):
        if upper.low <= lower.high:
            raise entry.fault(
                f"this overlaps {shown(other.value)}. "
                "To leave out an end of a range, write it like > 3 and <= 7."
            )
    ranges = [each for each, _ in ordered]
    cuts = np.array([cut_between(lower, upper) for lower, upper in pairwise(ranges)])
    known = values[~np.isnan(values)]
    lows, highs = np.array(ranges)[slots_of(known, cuts)].T
    if len(outside := known[(known < lows) | (known > highs)]):
        value = format_number(outside.min())
        raise _lacking(entries[0], f"the value {value} of {shown(entries[0].attribute)}")
    return ValueWeights(np.array([entry.weight for _, entry in ordered]), cuts)


def _range_of(entry: Entry) -> Range:
    parsed = parse_range(entry.value)
    if parsed is None:
        raise entry.fault(f"the attribute is numeric, and takes a range such as {EXAMPLES}.")
    if parsed.low > parsed.high:
        raise entry.fault("no number is in this range. Its lower end comes first.")
    return parsed


def _lacking(entry: Entry, what: str) -> SpecError:
    return SpecError(f"{entry.source} has no weight for {what}.")


class _Names:
    """Finds a name as written or, if no doubt is left, as a person or spreadsheet respelt it."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = names
        self._exact = {name: index for index, name in enumerate(names)}
        self._loose = defaultdict(list)
        for index, name in enumerate(names):
            self._loose[self._loosely(name)].append(index)

    def find(self, text: str) -> int | None:
        # The template guards a name that looks like a formula with an apostrophe.
        for spelling in (text, text.removeprefix("'")):
            if spelling in self._exact:
                return self._exact[spelling]
        matches = self._loose.get(self._loosely(text), [])
        return matches[0] if len(matches) == 1 else None

    @staticmethod
    def _loosely(text: str) -> str | float:
        number = parse_number(text)
        return text.strip().casefold() if number is None else number
