"""The ``exp`` and ``log`` of the stock JVM on Intel and AMD processors, on any processor.

Both take the argument's leading bits to a table, and cover the small rest with a polynomial.
"""

import math
import struct
from decimal import Context, Decimal
from fractions import Fraction
from functools import cache
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, overload

from wekabridge.numerics.compile import inlined
from wekabridge.numerics.lane_tables import ENTRIES, pair_table
from wekabridge.numerics.lanes import (
    ROUNDER,
    Lanes,
    add_shifted_bits,
    add_to_exponent,
    exact_multiply_add,
    floor,
    where,
)


def _doubles(bit_patterns: str) -> tuple[float, ...]:
    return tuple(struct.unpack(">d", bytes.fromhex(bits))[0] for bits in bit_patterns.split())


#: exp counts its argument in steps of ln 2 / 64.
_STEPS_PER_UNIT, _STEP_HIGH, _STEP_LOW = _doubles(
    "40571547652b82fe 3f862e42fefa0000 3d1cf79abc9e3b3a"
)
_EXP2, _EXP3, _EXP4, _EXP5, _EXP6 = _doubles(
    "3fdffffffffffffe 3fc5555555548ba1 3fa55555555b9e25 3f811115c090cf0f 3f56c15ce3289860"
)
_LOG3, _LOG5, _LOG6, _LOG7 = _doubles(
    "3fd5555555555555 3fc999999999999a bfc5555e3d6fb175 3fc2492492492492"
)
#: Shifted left by this, a count of steps has its whole powers of two in a double's exponent.
_STEP_SHIFT = 46
_PRECISE = Context(prec=50)


@cache
def _powers_of_two() -> list[tuple[float, float]]:
    """Return 2^(step / 64) rounded down, and the share of it that the rounding lost.

    The step is taken off the power's bits, since adding a whole count of steps puts it back.
    """
    pairs = []
    for step in range(ENTRIES):
        exact = Fraction(_PRECISE.power(2, Decimal(step / ENTRIES)))
        bits = math.floor(exact * 2**52)
        stored = np.float64(bits / 2**52).view(np.int64) - (step << _STEP_SHIFT)
        pairs.append((float(stored.view(np.float64)), float(exact * 2**52 / bits - 1)))
    return pairs


_look_up_power = pair_table(_powers_of_two)


@inlined
def exp_reduce(x: Lanes) -> tuple[Lanes, Lanes]:
    """Return the nearest number of steps, in the low bits of a double, and the rest of x."""
    key = x * _STEPS_PER_UNIT + ROUNDER
    steps = key - ROUNDER
    # There are fewer than 2^17 steps, and the high part ends in 17 zero bits.
    return key, exact_multiply_add(steps, -_STEP_HIGH, x) - steps * _STEP_LOW


@inlined
def _power_and_excess(key: Lanes, rest: Lanes) -> tuple[Lanes, Lanes]:
    """Return two numbers such that the result is power * (1 + excess)."""
    stored, lost = _look_up_power(key)
    square = rest * rest
    cube = rest * square
    excess = (rest + lost) + (cube * square) * (_EXP5 + _EXP6 * rest)
    excess = (cube * (_EXP3 + _EXP4 * rest) + excess) + square * _EXP2
    return add_shifted_bits(stored, key, _STEP_SHIFT), excess


@inlined
def exp_finish(key: Lanes, rest: Lanes) -> Lanes:
    """Complete :func:`exp_reduce`, for an x between -600 and 600."""
    power, excess = _power_and_excess(key, rest)
    return excess * power + power


@inlined
def exp(x: Lanes) -> Lanes:
    """Return exp(x) for an x between -750 and 710."""
    key, rest = exp_reduce(x)
    twos = floor((key - ROUNDER) * (1 / ENTRIES))
    power, excess = _power_and_excess(key - twos * ENTRIES, rest)
    significand = excess * power + power
    # A subnormal result is a whole number of 2^-1074, and the JVM rounds to that only once.
    is_subnormal = (twos < where(significand < 1.0, -1021.0, -1022.0)) & (twos > -1075.0)
    units = add_to_exponent(power, where(is_subnormal, twos + 1074.0, 0.0))
    whole = floor(units)
    units = whole + (((excess * units + (units - whole)) + ROUNDER) - ROUNDER)
    significand, twos = where(is_subnormal, units, significand), where(is_subnormal, -1074.0, twos)
    half = floor(twos * 0.5)
    return add_to_exponent(significand, twos - half) * add_to_exponent(1.0, half)


def _logarithm(index: int) -> tuple[float, float]:
    """Return -ln((128 + index) / 256) as a multiple of 2^-42, and what that leaves of it."""
    raise NotImplementedError


@overload(_logarithm, jit_options={"forceinline": True})
def _tabulate_logarithms(index):  # type: ignore[no-untyped-def]
    """Work the table out only when a kernel is compiled."""
    exact = [-Fraction(_PRECISE.ln(Decimal(count / 256))) for count in range(128, 257)]
    highs = [Fraction(round(value * 2**42), 2**42) for value in exact]
    table = np.array(
        [(high, value - high) for value, high in zip(exact, highs, strict=True)], float
    )
    return lambda index: (table[np.uint64(index), 0], table[np.uint64(index), 1])


def _emit_reciprocal(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    if not builder.module.triple.startswith("x86_64"):
        return builder.fdiv(ir.FloatType()(1), values[0])
    four, first = ir.VectorType(ir.FloatType(), 4), ir.IntType(32)(0)
    name, operand = "llvm.x86.sse.rcp.ps", builder.insert_element(four(None), values[0], first)
    rcpps = cgutils.get_or_insert_function(builder.module, ir.FunctionType(four, [four]), name)
    return builder.extract_element(builder.call(rcpps, [operand]), first)


@intrinsic  # type: ignore[untyped-decorator]
def _rough_reciprocal(_: Any, value: Any) -> Any:
    """The processor's own estimate, as the JVM uses, or the exact reciprocal if it has none."""
    return types.float32(types.float32), _emit_reciprocal


@inlined
def _without_low_bits(value: float, count: int) -> float:
    return float(np.int64(np.float64(value).view(np.int64) >> count << count).view(np.float64))


@inlined
def log(x: float) -> float:
    """Return ln(x) for a positive, finite x."""
    scale = 128 if x < 2.0**-1022 else 0
    bits = np.float64(x * 2.0**128 if scale else x).view(np.int64)
    twos = float((bits >> 52) - 1023 - scale)
    fraction = float(np.int64(bits & (2**52 - 1) | 1023 << 52).view(np.float64))
    return float(log_finish(twos, fraction, _without_low_bits(fraction, 45), log_entry(fraction)))


@inlined
def log_entry(fraction: float) -> tuple[float, float, float]:
    """Return a short reciprocal of a number from 1 to below 2, and its two tabulated parts."""
    count = int(_rough_reciprocal(np.float32(_without_low_bits(fraction, 29))) * 256.0 + 0.5)
    high, low = _logarithm(count - 128)
    return count / 256, high, low


@inlined
def log_finish(twos: Lanes, fraction: Lanes, top: Lanes, entry: tuple[Lanes, ...]) -> Lanes:
    """Return ln(fraction * 2^twos). ``top`` is the fraction cut off after 7 binary places."""
    (reciprocal, table_high, table_low), (ln2_high, ln2_low) = entry, _logarithm(0)
    rest = (fraction - top) * reciprocal + (top * reciprocal - 1.0)
    square = rest * rest
    coarse = table_high + twos * ln2_high
    total = coarse + rest
    low_terms = ((_LOG6 * rest + _LOG5) * rest + (_LOG7 * rest) * square) * (square * square)
    high_terms = ((_LOG3 * rest - 0.5) - 0.25 * square) * square
    lost = (rest + (coarse - total)) + (twos * ln2_low + table_low)
    return total + ((lost + low_terms) + high_terms)
