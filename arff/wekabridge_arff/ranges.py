"""Choosing columns by name, or by WEKA's ranges."""

import re
from collections.abc import Sequence

from wekabridge_arff.errors import DataError, shown, suggest
from wekabridge_arff.options import Names, names_in

_PLACE = r"\s*(first|last|[0-9]{1,9})\s*"
_RANGE = re.compile(rf"{_PLACE}(?:-{_PLACE})?")


def resolve_columns(chosen: Names, names: Sequence[str]) -> tuple[str, ...]:
    """Return the names that ``chosen`` picks from a header's ``names``, in the header's order.

    Each choice is a name or else a range, which counts from 1: ``first-last``, ``2,5-7``.

    >>> resolve_columns(["id", "3-last"], ["id", "age", "size", "class"])
    ('id', 'size', 'class')
    """
    known, picked = set(names), set()
    for choice in names_in(chosen):
        picked.update([choice] if choice in known else _in_ranges(str(choice), names))
    return tuple(name for name in names if name in picked)


def _in_ranges(choice: str, names: Sequence[str]) -> list[str]:
    ends, picked = {"first": 1, "last": len(names)}, list[str]()
    for part in choice.split(","):
        if (found := _RANGE.fullmatch(part.lower())) is None:
            raise DataError(f"There is no attribute named {choice!r}.{suggest(choice, names)}")
        low, high = (int(ends.get(place, place)) for place in found.groups(found[1]))
        if not 1 <= low <= high <= len(names):
            raise DataError(
                f"{shown(choice)} is neither an attribute's name nor a rising range "
                f"within 1-{len(names)}."
            )
        picked += names[low - 1 : high]
    return picked
