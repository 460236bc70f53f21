"""Doubles to and from text."""

import math
import re
from collections.abc import Collection

_JAVA_ONLY = re.compile(
    r"([+-]?(?:\d++\.?\d*+|\.\d+)(?:e[+-]?\d+)?)[df]"
    r"|([+-]?0x(?:[\da-f]++\.?[\da-f]*+|\.[\da-f]+)p[+-]?\d+)[df]?",
    re.IGNORECASE,
)
_WHOLE_WITH_POINT = re.compile(r"(-?\d+)\.0+")
_DECIMALS = re.compile(r"(?:-?[0-9]++(?:\.[0-9]++)?+(?:e[+-]?[0-9]++)?+,)*+")


def are_decimals(texts: Collection[str]) -> bool:
    """Whether every text is a bare number such as -1.5e-7, in one test for a whole column."""
    joined = ",".join([*texts, ""])
    return _DECIMALS.fullmatch(joined) is not None and joined.count(",") == len(texts)


def is_plain(text: str) -> bool:
    """Whether ``text`` lacks what only Python allows in a number: 1_000, and other scripts."""
    return text.isascii() and "_" not in text


def parse_java_double(text: str) -> float:
    """Read a number as Java does, and also Python's inf and nan. Raise ValueError otherwise."""
    if not is_plain(text):
        raise ValueError(text)
    match = _JAVA_ONLY.fullmatch(text.strip())
    if match is None or match[1]:
        return float(match[1] if match else text)
    try:
        return float.fromhex(match[2])
    except OverflowError:
        return -math.inf if match[2][0] == "-" else math.inf


def without_point(label: str) -> str:
    """Return 2 for the label 2.0, and any other label as it is."""
    whole = _WHOLE_WITH_POINT.fullmatch(label)
    return whole[1] if whole else label


def format_number(number: float) -> str:
    """Return the shortest text that Java and Python read back as the same double."""
    return repr(float(number)).removesuffix(".0").replace("inf", "Infinity")
