"""The ``pow`` of a JVM without its intrinsics, which follows fdlibm.

It raises 2 to the exponent times the base's binary logarithm. Numbers are carried as a *head* of
21 bits, whose products are exact, and a small *tail*.
"""

import math

import numpy as np

from wekabridge.numerics.compile import inlined, subroutine
from wekabridge.numerics.lanes import horner
from wekabridge.numerics.portable_math import EXP_SERIES


def _doubles(text: str) -> tuple[float, ...]:
    return tuple(map(float.fromhex, text.split()))


_LOG_SERIES = _doubles(
    "1.a7e284a454eefp-3 1.d864a93c9db65p-3 1.17460a91d4101p-2 "
    "1.55555518f264dp-2 1.b6db6db6fabffp-2 1.3333333333303p-1"
)
#: 2 / (3 ln 2), ln 2, and the binary logarithm of 1.5.
_SCALE, _SCALE_HEAD, _SCALE_TAIL = _doubles("1.ec709dc3a03fdp-1 1.ec709ep-1 -1.e2fe0145b01f5p-28")
_LN2, _LN2_HEAD, _LN2_TAIL = _doubles("1.62e42fefa39efp-1 1.62e43p-1 -1.05c610ca86c39p-29")
_MIDDLE_HEAD, _MIDDLE_TAIL = _doubles("1.2b8034p-1 1.cfdeb43cfd006p-27")


@inlined
def _high_word(value: float) -> int:
    return int(np.float64(value).view(np.int64) >> 32)


@inlined
def _from_high_word(word: int) -> float:
    return float(np.int64(word << 32).view(np.float64))


@inlined
def _head(value: float) -> float:
    return _from_high_word(_high_word(value))


@inlined
def _log2(x: float) -> tuple[float, float]:
    """Return a head and a tail, from the series in (x - c) / (x + c), where c is 1 or 1.5."""
    x, twos = math.frexp(x)
    bits = _high_word(x) & 0xFFFFF
    if bits < 0xBB67A:
        x, twos = 2 * x, twos - 1
    is_middle = 0x3988E < bits < 0xBB67A
    centre, base_head, base_tail = (
        (1.5, _MIDDLE_HEAD, _MIDDLE_TAIL) if is_middle else (1.0, 0.0, 0.0)
    )
    offset, reciprocal = x - centre, 1 / (x + centre)
    ratio = offset * reciprocal
    ratio_head, square = _head(ratio), ratio * ratio
    sum_head = _from_high_word((_high_word(x) >> 1 | 0x20000000) + 0x80000 + 0x40000 * is_middle)
    sum_tail = x - (sum_head - centre)
    ratio_tail = reciprocal * (offset - ratio_head * sum_head - ratio_head * sum_tail)
    rest = square * square * horner(square, _LOG_SERIES) + ratio_tail * (ratio_head + ratio)
    series_head = _head(3 + ratio_head * ratio_head + rest)
    series_tail = rest - (series_head - 3 - ratio_head * ratio_head)
    large, small = ratio_head * series_head, ratio_tail * series_head + series_tail * ratio
    head = _head(large + small)
    tail = small - (head - large)
    large, small = _SCALE_HEAD * head, _SCALE_TAIL * head + tail * _SCALE + base_tail
    head = _head(large + small + base_head + twos)
    return head, small - (head - twos - base_head - large)


@inlined
def _exp2(head: float, tail: float) -> float:
    total = tail + head
    if total > 1024 or (total == 1024 and tail + 8.0085662595372944372e-17 > total - head):
        return math.inf
    if total < -1075 or (total == -1075 and tail <= total - head):
        return 0.0
    twos = int(_head(total) + math.copysign(0.5, total)) if abs(_head(total)) > 0.5 else 0
    head -= twos
    short = _head(tail + head)
    large, small = short * _LN2_HEAD, (tail - (short - head)) * _LN2 + short * _LN2_TAIL
    x = large + small
    lost, series = small - (x - large), x - x * x * horner(x * x, EXP_SERIES)
    return math.ldexp(1 - (x * series / (series - 2) - (lost + x * lost) - x), twos)


@subroutine
def power(base: float, exponent: float) -> float:
    """The exponent's size must be at most 2^31."""
    size = abs(base)
    if exponent == 0 or exponent == 2:
        return base * base if exponent else 1.0
    if abs(exponent) == 1 or np.isnan(base):
        return base if exponent > 0 else 1 / base
    if base < 0 and size < math.inf and exponent % 1 != 0:
        return math.nan
    if size == 0 or size == math.inf:
        size = size if exponent > 0 else 1 / size
    elif exponent == 0.5:
        size = math.sqrt(size)
    else:
        (head, tail), short = _log2(size), _head(exponent)
        size = _exp2(short * head, (exponent - short) * head + exponent * tail)
    return math.copysign(size, base) if exponent % 2 == 1 else size
