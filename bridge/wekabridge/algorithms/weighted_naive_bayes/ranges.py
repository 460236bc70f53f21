"""Ranges of a numeric attribute, as an expert writes them."""

import math
import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from wekabridge_arff.numbers import format_number

EXAMPLES = "4, 1 to 3, <= 2.5, > 2.5 and <= 7, or any"

# A decimal comma is accepted unless it could separate thousands.
_NUMBER = r"([+-]?(?:\d+,(?!\d{3}(?!\d))\d+|\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?)"
_SPAN = re.compile(rf"{_NUMBER}(?: ?(?:to|-) ?{_NUMBER})?")
_BOUND = re.compile(rf"([<>]=?) ?{_NUMBER}")
_TYPOGRAPHY = str.maketrans({"\u2264": "<=", "\u2265": ">=", "\u2013": "-", "\u2212": "-"})


class Range(NamedTuple):
    """The least and the greatest double within a range. An open end is its neighbour."""

    low: float = -math.inf
    high: float = math.inf


def parse_number(text: str) -> float | None:
    return float(text.replace(",", ".")) if re.fullmatch(_NUMBER, text.strip().lower()) else None


def parse_range(text: str) -> Range | None:
    """Return None for text that is no range."""
    text = " ".join(text.lower().translate(_TYPOGRAPHY).replace("..", " to ").split())
    if text == "any":
        return Range()
    if span := _SPAN.fullmatch(text):
        return Range(*(float(end.replace(",", ".")) for end in (span[1], span[2] or span[1])))
    ends: dict[str, float] = {}
    for part in text.split(" and "):
        bound = _BOUND.fullmatch(part)
        if bound is None:
            return None
        end, inward = ("low", math.inf) if bound[1][0] == ">" else ("high", -math.inf)
        if end in ends:
            return None
        limit = float(bound[2].replace(",", "."))
        ends[end] = limit if "=" in bound[1] else math.nextafter(limit, inward)
    return Range(**ends)


def cut_between(lower: Range, upper: Range) -> float:
    """Return the greatest value that goes with the lower range: halfway across any gap."""
    halfway = lower.high / 2 + upper.low / 2
    return halfway if halfway < upper.low else lower.high


def ranges_at(cuts: Sequence[float]) -> list[str]:
    """Spell the bins of ascending cuts, in a way that spreadsheets do not take for dates."""
    ends = [format_number(cut) for cut in cuts]
    if not ends:
        return ["any"]
    middle = [f"> {low} and <= {high}" for low, high in pairwise(ends)]
    return [f"<= {ends[0]}", *middle, f"> {ends[-1]}"]
