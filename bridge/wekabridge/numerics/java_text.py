"""Numbers and labels as Java and WEKA write them."""

import math
import re
from decimal import ROUND_HALF_UP, Context, Decimal

_EXACT = Context(prec=700, rounding=ROUND_HALF_UP)
_ESCAPES = {
    "\\": "\\\\",
    "'": "\\'",
    '"': '\\"',
    "%": "\\%",
    "\t": "\\t",
    "\n": "\\n",
    "\r": "\\r",
    "\x1e": "\\u001E",
}


def double_text(value: float) -> str:
    """Return ``Double.toString``: 50.0, and 1.0E7 or 5.0E-4 outside of the usual sizes."""
    if not math.isfinite(value):
        return "NaN" if math.isnan(value) else "-" * bool(value < 0) + "Infinity"
    if value == 0 or 1e-3 <= abs(value) < 1e7:
        return repr(float(value))
    digits, _, exponent = f"{Decimal(repr(float(value))).normalize():E}".partition("E")
    return f"{digits}{'' if '.' in digits else '.0'}E{int(exponent)}"


def fixed(value: float, decimals: int) -> str:
    """Return WEKA's ``Utils.doubleToString``: rounded, halves away from 0, with no final zeros."""
    if not math.isfinite(value):
        return double_text(value)
    if 2**53 <= abs(value) < 2**63:
        # Java writes these as integers, less the last digits that the double cannot tell apart.
        step = 10 ** (len(str(2 ** max(0, math.frexp(value)[1] - 55))) - 1)
        return "-" * bool(value < 0) + str((int(abs(value)) + step // 2) // step * step)
    if abs(value) < 10.0 ** (15 - decimals) and value * 2.0 ** (decimals + 1) % 2 != 1:
        # Python rounds alike, and far sooner, while all digits count and there is no exact half.
        text = f"{value:.{decimals}f}"
        return text.rstrip("0").removesuffix(".") if decimals else text
    # Java rounds the exact value, unless the shortest digits already fit.
    shortest, unit = _shortest(float(value)), Decimal(1).scaleb(-decimals)
    fits = shortest == shortest.quantize(unit, context=_EXACT)
    text = f"{(shortest if fits else Decimal(value)).quantize(unit, context=_EXACT):f}"
    return text.rstrip("0").removesuffix(".") if "." in text else text


def rounded_text(value: float) -> str:
    """Return Java's text of ``Utils.roundDouble(value, 2)``, which passes through a long."""
    hundredths = 0.0 if math.isnan(value) else min(max(float(value) * 100, -(2.0**63)), 2.0**63)
    return double_text(float(math.floor(hundredths) + (hundredths % 1 >= 0.5)) / 100)


def _shortest(value: float) -> Decimal:
    """Unlike Python, DecimalFormat takes no digits that lie midway to the next double."""
    digits, exact = Decimal(repr(value)), Decimal(value)
    length = len(digits.normalize().as_tuple().digits)
    while abs(value) >= 2**63 and 2 * abs(_EXACT.subtract(digits, exact)) == math.ulp(value):
        length += 1
        digits = Context(prec=length).plus(exact)
    return digits


def aligned(value: float, width: int, decimals: int) -> str:
    """Return :func:`fixed` in a column, with the points lined up, unless it does not fit."""
    text = fixed(value, decimals)
    whole, point, fraction = text.partition(".")
    room = width - decimals - (decimals > 0)
    if decimals >= width or len(whole) > room:
        return text
    return (whole.rjust(room) + point + fraction).ljust(width)


def quoted(label: str) -> str:
    """Return WEKA's ``Utils.quote``."""
    escaped = label.translate(str.maketrans(_ESCAPES))
    is_plain = escaped == label and label not in ("", "?") and not re.search("[ ,{}]", label)
    return label if is_plain else f"'{escaped}'"
