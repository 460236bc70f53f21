from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from wekabridge.numerics import Floats, Ints
from wekabridge.numerics.java_text import fixed
from wekabridge.results.filter_parameters import (
    NUMBERS,
    FilterParameters,
    columns_from_json,
    with_replacements,
)
from wekabridge.results.json_values import Field
from wekabridge_arff import Attribute
from wekabridge_arff.attribute import first_repeat
from wekabridge_arff.dates.bulk import format_dates


@dataclass(frozen=True, eq=False)
class NumericToNominalParameters(FilterParameters):
    """The ``labels`` of each of the ``columns``. A value whose text is not one becomes missing."""

    tag = "numeric_to_nominal"

    columns: Ints
    labels: tuple[tuple[str, ...], ...]

    @classmethod
    def from_json(cls, field: Field, attributes: Sequence[Attribute]) -> Self:
        columns = columns_from_json(field["columns"], attributes, NUMBERS)
        labels = tuple(each.texts() for each in field["labels"].items(len(columns)))
        if any(first_repeat(each) is not None for each in labels):
            field["labels"].refuse("lists a label twice")
        return cls(columns, labels)

    def outputs(self, attributes: Sequence[Attribute]) -> list[tuple[int, Attribute]]:
        made = {
            column: [replace(attributes[column], kind="nominal", labels=labels, date_format=None)]
            for column, labels in zip(self.columns.tolist(), self.labels, strict=True)
        }
        return with_replacements(attributes, made)

    def convert(self, attributes: Sequence[Attribute], values: Floats) -> Floats:
        converted = values.copy()
        for column, labels in zip(self.columns.tolist(), self.labels, strict=True):
            codes = {label: float(code) for code, label in enumerate(labels)}
            known = ~np.isnan(values[:, column])
            texts, places = distinct_texts(attributes[column], values[known, column])
            converted[known, column] = np.array([codes.get(text, np.nan) for text in texts])[places]
        return converted


def distinct_texts(attribute: Attribute, known: Floats) -> tuple[list[str], Ints]:
    """Return the text of each distinct value, ascending, and each value's place among those."""
    # These integers sort as the doubles do, and keep -0 apart from 0, as Java does.
    keys, places = np.unique(_flipped(known.view(np.int64)), return_inverse=True)
    distinct = _flipped(keys).view(np.float64)
    if attribute.date_format is not None:
        return list(format_dates(attribute.date_format, distinct)), places
    return [fixed(value, 6) for value in distinct.tolist()], places


def _flipped(bits: Ints) -> Ints:
    return bits ^ ((bits >> 63) & (2**63 - 1))
