"""Names and numbers as text."""

import math
from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Context, Decimal

_CONTROL = {code: repr(chr(code))[1:-1] for code in (*range(0x20), *range(0x7F, 0xA0))}


def printable(text: str) -> str:
    """Spell out control characters, so that a name cannot command the terminal."""
    return text if text.isprintable() else text.translate(_CONTROL)


def fixed(value: float, decimals: int) -> str:
    """Round as WEKA's details by class do: the shortest digits, halves up, "?" if undefined."""
    return _rounded(Decimal(repr(float(value))), decimals)


def trimmed(value: float, decimals: int = 4) -> str:
    """Round as WEKA's summary does: the exact binary value, halves up, no trailing zeros."""
    return _rounded(Decimal(float(value)), decimals).rstrip("0").rstrip(".")


def _rounded(value: Decimal, decimals: int) -> str:
    if not value.is_finite():
        return "?" if value.is_nan() else str(value)
    return f"{value.quantize(Decimal(1).scaleb(-decimals), ROUND_HALF_UP, Context(prec=400)):f}"


def percent(fraction: float) -> str:
    return "?" if math.isnan(fraction) else f"{fixed(100 * fraction, 2)}%"


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds < 10 else f"{seconds:.1f} s"


def listed(names: Iterable[str]) -> str:
    return ", ".join(names) or "none"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
