"""Choosing date patterns that lose nothing."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from wekabridge_arff.dataset import Attribute, Dataset
from wekabridge_arff.dates.bulk import spells_exactly
from wekabridge_arff.dates.iso import iso_pattern
from wekabridge_arff.errors import DataError, shown


def exact_header(parts: Sequence[Dataset]) -> tuple[Attribute, ...]:
    """Return the parts' common attributes, with ISO 8601 for a pattern that would alter a date."""
    return _exact(parts[0].attributes, parts)


def _exact(attributes: Sequence[Attribute], parts: Sequence[Dataset]) -> tuple[Attribute, ...]:
    exact = list(attributes)
    for index, attribute in enumerate(attributes):
        if attribute.kind == "date":
            instants = np.concatenate([[], *(part.column(index) for part in parts)])
            pattern = _exact_pattern(attribute, instants[~np.isnan(instants)])
            exact[index] = replace(attribute, date_format=pattern)
        elif attribute.kind == "relational":
            bags = [bag for part in parts for bag in part.attributes[index].bags]
            inner = _exact(attribute.attributes, bags)
            exact[index] = replace(attribute, attributes=inner, bags=())
    return tuple(exact)


def _exact_pattern(attribute: Attribute, instants: np.ndarray) -> str:
    if (np.abs(instants) <= 2**53).all() and (instants == np.floor(instants)).all():
        iso = iso_pattern(instants)
        for pattern in (str(attribute.date_format), iso, f"{iso} G"):
            if spells_exactly(pattern, instants):
                return pattern
    raise DataError(
        f"The date attribute {shown(attribute.name)} holds a value that is not a whole number "
        "of milliseconds within 280,000 years of 1970."
    )
