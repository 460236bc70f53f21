"""The ``exp`` and ``log`` of a JVM without its intrinsics, which follow fdlibm."""

import math

import numpy as np

from wekabridge.numerics.compile import inlined
from wekabridge.numerics.lanes import Lanes, add_to_exponent, copysign, horner, trunc, where

_LN2_HIGH = 6.93147180369123816490e-01
_LN2_LOW = 1.90821492927058770002e-10
_INVERSE_LN2 = 1.44269504088896338700
# fdlibm tests only the high 32 bits, so its "half of ln 2" is slightly more than that.
_HALF_LN2 = float.fromhex("0x1.62e43p-2")
EXP_SERIES = (
    4.13813679705723846039e-08,
    -1.65339022054652515390e-06,
    6.61375632143793436117e-05,
    -2.77777777770155933842e-03,
    1.66666666666666019037e-01,
)
_LOG_ODD_SERIES = (
    1.479819860511658591e-01,
    1.818357216161805012e-01,
    2.857142874366239149e-01,
    6.666666666666735130e-01,
)
_LOG_EVEN_SERIES = (1.531383769920937332e-01, 2.222219843214978396e-01, 3.999999999940941908e-01)


@inlined
def exp_reduce(x: Lanes) -> tuple[Lanes, Lanes]:
    """Return the power of two nearest to exp(x), and roughly what that leaves of x."""
    power = where(abs(x) < _HALF_LN2, 0.0, trunc(_INVERSE_LN2 * x + copysign(0.5, x)))
    return power, x - power * _LN2_HIGH


@inlined
def _significand(x: Lanes, power: Lanes, rest: Lanes) -> Lanes:
    """Return exp(x) divided by two to the power. A tiny x gets only the linear term."""
    remainder = rest - power * _LN2_LOW
    square = remainder * remainder
    series = remainder - square * horner(square, EXP_SERIES)
    correction = (where(abs(x) < 2.0**-28, 0.0, remainder) * series) / (2.0 - series)
    return 1.0 - ((power * _LN2_LOW - correction) - rest)


@inlined
def exp_finish(x: Lanes, power: Lanes, rest: Lanes) -> Lanes:
    """Complete :func:`exp_reduce`, for an x between -600 and 600."""
    return add_to_exponent(_significand(x, power, rest), power)


@inlined
def exp(x: Lanes) -> Lanes:
    """Return exp(x) for an x between -750 and 710."""
    power, rest = exp_reduce(x)
    # Scaling in two steps rounds a subnormal result once.
    half = trunc(power * 0.5)
    return add_to_exponent(_significand(x, power, rest), power - half) * add_to_exponent(1.0, half)


@inlined
def log(x: float) -> float:
    """Return ln(x) for a positive, finite x."""
    fraction, power = math.frexp(x)
    high_bits = (np.float64(fraction).view(np.int64) >> 32) & 0xFFFFF
    if high_bits < 0x6A09C:
        fraction, power = 2 * fraction, power - 1
    offset = fraction - 1.0
    high, low = power * _LN2_HIGH, power * _LN2_LOW
    if (high_bits + 2) & 0xFFFFF < 3:
        series = offset * offset * (0.5 - 0.33333333333333333 * offset)
        return high - ((series - low) - offset)
    ratio = offset / (2.0 + offset)
    square = ratio * ratio
    fourth = square * square
    odd, even = horner(fourth, _LOG_ODD_SERIES), horner(fourth, _LOG_EVEN_SERIES)
    series = float(square * odd + fourth * even)
    if 0x6147A <= high_bits <= 0x6B851:
        half_square = 0.5 * offset * offset
        return high - ((half_square - (ratio * (half_square + series) + low)) - offset)
    return high - ((ratio * (offset - series) - low) - offset)
