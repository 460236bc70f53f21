"""Explicit SIMD for numba: a vector of doubles that behaves like one double.

Each lane gets the IEEE result of the same operation on its own values, so code over lanes has
the bits of scalar code. LLVM splits a vector to fit whatever the CPU has.

The stubs here have bodies only in compiled code (``lane_types.py``). A *width* is a tuple with one
item per lane, because a tuple's length is part of its type and so selects the compiled version.
"""

import math
import operator
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import types

from wekabridge.numerics import Floats
from wekabridge.numerics.compile import inlined
from wekabridge.numerics.lane_types import (
    INT32,
    INT64,
    LanesType,
    MaskType,
    ViewType,
    broadcast,
    define,
    lanewise,
    llvm_function,
)

Lanes: TypeAlias = Any
Mask: TypeAlias = Any
View: TypeAlias = Any
Width: TypeAlias = tuple[int, ...]

#: Adding this rounds a double to a whole number, and leaves that number in the sum's low bits.
ROUNDER = 1.5 * 2**52


def width_of(lanes: int) -> Width:
    return (0,) * lanes


ONE, EIGHT = width_of(1), width_of(8)

_CACHE_LINE = 64


def aligned_zeros(*shape: int) -> Floats:
    """Return zeros that start on a cache line, so that no vector straddles two."""
    size = math.prod(shape)
    spare = np.zeros(size + _CACHE_LINE // 8)
    start = -spare.ctypes.data % _CACHE_LINE // 8
    return spare[start : start + size].reshape(shape)


def view(array: Floats | View, width: Width) -> View:
    """See contiguous doubles as vectors. ``view[i]`` is one, and ``view + i`` starts at it.

    The view checks no bounds and does not keep the array alive.
    """
    raise NotImplementedError


def splat(value: float, width: Width) -> Lanes:
    """Put one value in every lane."""
    raise NotImplementedError


def first_lane(value: Lanes) -> float:
    raise NotImplementedError


def lane_bits(mask: Mask) -> int:
    """Return a bit for each lane of a comparison, the first lane's lowest."""
    raise NotImplementedError


@lanewise(ir.IRBuilder.select)
def where(mask: Mask, chosen: Lanes, otherwise: Lanes) -> Lanes:
    raise NotImplementedError


@lanewise(llvm_function("copysign"))
def copysign(magnitude: float, sign: Lanes) -> Lanes:
    raise NotImplementedError


@lanewise(llvm_function("trunc"))
def trunc(value: Lanes) -> Lanes:
    raise NotImplementedError


@lanewise(llvm_function("floor"))
def floor(value: Lanes) -> Lanes:
    raise NotImplementedError


@lanewise(llvm_function("fmuladd"))
def exact_multiply_add(first: Lanes, second: float, addend: Lanes) -> Lanes:
    """The product must be exact, so that a processor may fuse the two steps and change no bit."""
    raise NotImplementedError


def _emit_add_shifted_bits(builder: Any, value: Any, addend: Any, places: Any) -> Any:
    integers = ir.VectorType(INT64, value.type.count)
    shifted = builder.shl(builder.bitcast(addend, integers), builder.fptoui(places, integers))
    return builder.bitcast(builder.add(builder.bitcast(value, integers), shifted), value.type)


@lanewise(_emit_add_shifted_bits)
def add_shifted_bits(value: Lanes, addend: Lanes, places: int) -> Lanes:
    """Take both doubles' bits as integers, and return ``value + (addend << places)``."""
    raise NotImplementedError


@inlined
def add_to_exponent(value: Lanes, amount: Lanes) -> Lanes:
    """Multiply by two to a whole ``amount``. The result must be a normal number."""
    return add_shifted_bits(value, amount + ROUNDER, 52)


@inlined
def horner(x: Lanes, coefficients: tuple[float, ...]) -> Lanes:
    """Evaluate a polynomial whose coefficients start from the highest power."""
    total = coefficients[0] * x + coefficients[1]
    for coefficient in coefficients[2:]:
        total = total * x + coefficient
    return total


# Python's operators. A comparison with NaN is false, as it is for one double.
for _operators, _emit in {
    (operator.add, operator.iadd): ir.IRBuilder.fadd,
    (operator.sub, operator.isub): ir.IRBuilder.fsub,
    (operator.mul, operator.imul): ir.IRBuilder.fmul,
    (operator.truediv, operator.itruediv): ir.IRBuilder.fdiv,
    (operator.neg,): ir.IRBuilder.fneg,
    (abs,): llvm_function("fabs"),
}.items():
    for _operator in _operators:
        lanewise(_emit)(_operator)
lanewise(lambda builder, a, b: builder.fcmp_ordered("<", a, b), MaskType)(operator.lt)
lanewise(lambda builder, a, b: builder.fcmp_ordered(">", a, b), MaskType)(operator.gt)
lanewise(ir.IRBuilder.and_, MaskType)(operator.and_)


# A view is the address of its first vector, and these are its operations.
def _type_view(array: Any, width: Any) -> Any:
    is_contiguous = isinstance(array, ViewType) or (array.dtype, array.layout) == (types.f8, "C")
    return ViewType(len(width)) if is_contiguous else None


def _lower_view(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    kind, start = signature.args[0], values[0]
    if isinstance(kind, types.Array):
        start = context.make_array(kind)(context, builder, start).data
    return builder.bitcast(start, signature.return_type.llvm())


def _type_offset(view: Any, index: Any) -> Any:
    return view if isinstance(view, ViewType) else None


def _lower_offset(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.gep(values[0], [values[1]], inbounds=True)


def _type_load(view: Any, index: Any) -> Any:
    return LanesType(view.width) if isinstance(view, ViewType) else None


def _lower_load(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.load(_lower_offset(context, builder, signature, values), align=8)


def _type_store(view: Any, index: Any, value: Any) -> Any:
    return types.none if isinstance(view, ViewType) and value == LanesType(view.width) else None


def _lower_store(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    builder.store(values[2], _lower_offset(context, builder, signature, values), align=8)
    return context.get_dummy_value()


def _lower_splat(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return broadcast(builder, values[0], signature.return_type.width)


def _lower_first_lane(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.extract_element(values[0], INT32(0))


def _lower_lane_bits(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.zext(builder.bitcast(values[0], ir.IntType(signature.args[0].width)), INT64)


define(lane_bits, lambda _: types.i8, _lower_lane_bits, MaskType)
define(first_lane, lambda _: types.f8, _lower_first_lane, LanesType)
define(view, _type_view, _lower_view, types.Any, types.BaseTuple)
define(operator.add, _type_offset, _lower_offset, ViewType, types.Integer)
define(operator.getitem, _type_load, _lower_load, ViewType, types.Integer)
define(operator.setitem, _type_store, _lower_store, ViewType, types.Integer, LanesType)
define(splat, lambda _, width: LanesType(len(width)), _lower_splat, types.f8, types.BaseTuple)
