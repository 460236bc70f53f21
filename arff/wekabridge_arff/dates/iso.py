"""ISO 8601, the spelling of dates outside ARFF."""

from typing import Literal

import numpy as np

from wekabridge_arff.dates.calendar import DAY
from wekabridge_arff.dates.pattern import DEFAULT_PATTERN
from wekabridge_arff.matrix import Doubles

Unit = Literal["D", "s", "ms"]
PATTERNS: dict[Unit, str] = {
    "D": "yyyy-MM-dd",
    "s": DEFAULT_PATTERN,
    "ms": DEFAULT_PATTERN + ".SSS",
}


def unit_of(instants: Doubles) -> Unit:
    """Return the coarsest unit that loses nothing."""
    if not (instants % DAY > 0).any():
        return "D"
    return "ms" if (instants % 1000 > 0).any() else "s"


def iso_pattern(instants: Doubles) -> str:
    return PATTERNS[unit_of(instants)]


def format_iso(instants: Doubles, unit: Unit | None = None) -> list[str]:
    moments = instants.astype(np.int64).astype("M8[ms]")
    texts: list[str] = np.datetime_as_string(moments, unit or unit_of(instants)).tolist()
    return texts
