"""Explicit SIMD for numba: a vector of doubles that behaves like one double.

Each lane gets the IEEE result of the same operation on its own values, so code over lanes has
the bits of scalar code. LLVM splits a vector to fit whatever the CPU has.

The stubs here have bodies only inside compiled code. A *width* is a tuple with one item per
lane, because a tuple's length is part of its type and so selects the compiled version.
"""

import math
import operator
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

from wekabridge.arrays import Floats
from wekabridge.engines.native.kernels.compile import inlined

Lanes: TypeAlias = Any
Mask: TypeAlias = Any
View: TypeAlias = Any
Width: TypeAlias = tuple[int, ...]

#: Adding this rounds a double to a whole number, and leaves that number in the sum's low bits.
ROUNDER = 1.5 * 2**52


def width_of(lanes: int) -> Width:
    return (0,) * lanes


EIGHT = width_of(8)

_CACHE_LINE = 64
_DOUBLE, _INT64, _INT32 = ir.DoubleType(), ir.IntType(64), ir.IntType(32)


def aligned_zeros(*shape: int) -> Floats:
    """Return zeros that start on a cache line, so that no vector straddles two."""
    size = math.prod(shape)
    spare = np.zeros(size + _CACHE_LINE // 8)
    start = -spare.ctypes.data % _CACHE_LINE // 8
    return spare[start : start + size].reshape(shape)


class _WideType(types.Type):  # type: ignore[misc]
    def __init__(self, width: int) -> None:
        self.width = width
        super().__init__(f"{type(self).__name__}{width}")


class LanesType(_WideType):
    def llvm(self) -> Any:
        return ir.VectorType(_DOUBLE, self.width)


class MaskType(_WideType):
    def llvm(self) -> Any:
        return ir.VectorType(ir.IntType(1), self.width)


class ViewType(_WideType):
    def llvm(self) -> Any:
        return LanesType(self.width).llvm().as_pointer()


for _type in (LanesType, MaskType, ViewType):
    register_model(_type)(lambda manager, kind: models.PrimitiveModel(manager, kind, kind.llvm()))


def view(array: Floats | View, width: Width) -> View:
    """See contiguous doubles as vectors. ``view[i]`` is one, and ``view + i`` starts at it.

    The view checks no bounds and does not keep the array alive.
    """
    raise NotImplementedError


def splat(value: float, width: Width) -> Lanes:
    """Put one value in every lane."""
    raise NotImplementedError


def where(mask: Mask, chosen: Lanes, otherwise: Lanes) -> Lanes:
    raise NotImplementedError


def copysign(magnitude: float, sign: Lanes) -> Lanes:
    raise NotImplementedError


def trunc(value: Lanes) -> Lanes:
    raise NotImplementedError


def floor(value: Lanes) -> Lanes:
    raise NotImplementedError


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


def _broadcast(builder: Any, value: Any, width: int) -> Any:
    """Fill ``width`` lanes from a double or a single lane. A wider vector stays as it is."""
    if isinstance(value.type, ir.VectorType):
        if value.type.count == width:
            return value
        value = builder.extract_element(value, _INT32(0))
    vector = ir.Constant(LanesType(width).llvm(), ir.Undefined)
    first = builder.insert_element(vector, value, _INT32(0))
    return builder.shuffle_vector(first, vector, ir.Constant(ir.VectorType(_INT32, width), None))


def _lanewise(function: Any, emit: Callable[..., Any], arity: int, result: Any = LanesType) -> None:
    """Define ``function`` on vectors and masks. A number or single lane goes to every lane."""

    def result_type(*operands: Any) -> Any:
        widths = [kind.width for kind in operands if isinstance(kind, LanesType | MaskType)]
        return result(max(widths)) if widths and set(widths) <= {1, max(widths)} else None

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        width = max(getattr(kind, "width", 0) for kind in signature.args)
        operands = [
            value if isinstance(kind, _WideType) else context.cast(builder, value, kind, types.f8)
            for value, kind in zip(values, signature.args, strict=True)
        ]
        return emit(builder, *(_broadcast(builder, operand, width) for operand in operands))

    # numba reads the number of operands from the signature.
    typers = {
        1: lambda a: result_type(a),
        2: lambda a, b: result_type(a, b),
        3: lambda a, b, c: result_type(a, b, c),
    }
    type_callable(function)(lambda _: typers[arity])
    lower_builtin(function, _WideType, *[types.Any] * (arity - 1))(lower)
    if arity > 1:
        lower_builtin(function, types.Number, _WideType, *[types.Any] * (arity - 2))(lower)


def _llvm_function(name: str) -> Callable[..., Any]:
    def emit(builder: Any, *vectors: Any) -> Any:
        kind = vectors[0].type
        signature = ir.FunctionType(kind, [kind] * len(vectors))
        full_name = f"llvm.{name}.v{kind.count}f64"
        declared = cgutils.get_or_insert_function(builder.module, signature, full_name)
        return builder.call(declared, vectors)

    return emit


def _comparison(symbol: str) -> Callable[..., Any]:
    return lambda builder, left, right: builder.fcmp_ordered(symbol, left, right)


def _emit_add_shifted_bits(builder: Any, value: Any, addend: Any, places: Any) -> Any:
    integers = ir.VectorType(_INT64, value.type.count)
    shifted = builder.shl(builder.bitcast(addend, integers), builder.fptoui(places, integers))
    return builder.bitcast(builder.add(builder.bitcast(value, integers), shifted), value.type)


for _operators, _emit in {
    (operator.add, operator.iadd): ir.IRBuilder.fadd,
    (operator.sub, operator.isub): ir.IRBuilder.fsub,
    (operator.mul, operator.imul): ir.IRBuilder.fmul,
    (operator.truediv, operator.itruediv): ir.IRBuilder.fdiv,
}.items():
    for _operator in _operators:
        _lanewise(_operator, _emit, 2)
_lanewise(operator.lt, _comparison("<"), 2, MaskType)
_lanewise(operator.gt, _comparison(">"), 2, MaskType)
_lanewise(operator.neg, ir.IRBuilder.fneg, 1)
_lanewise(abs, _llvm_function("fabs"), 1)
_lanewise(trunc, _llvm_function("trunc"), 1)
_lanewise(copysign, _llvm_function("copysign"), 2)
_lanewise(floor, _llvm_function("floor"), 1)
_lanewise(add_shifted_bits, _emit_add_shifted_bits, 3)
_lanewise(operator.and_, ir.IRBuilder.and_, 2, MaskType)
_lanewise(where, ir.IRBuilder.select, 3)


def _of_view(result: Callable[[Any], Any]) -> Callable[[Any, Any], Any]:
    return lambda view, index: result(view) if isinstance(view, ViewType) else None


def _lower_view(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    kind, start = signature.args[0], values[0]
    if isinstance(kind, types.Array):
        start = context.make_array(kind)(context, builder, start).data
    return builder.bitcast(start, signature.return_type.llvm())


def _lower_splat(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return _broadcast(builder, values[0], signature.return_type.width)


def _lower_offset(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.gep(values[0], [values[1]], inbounds=True)


def _lower_load(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.load(_lower_offset(context, builder, signature, values), align=8)


def _lower_store(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    builder.store(values[2], _lower_offset(context, builder, signature, values), align=8)
    return context.get_dummy_value()


def _type_view(array: Any, width: Any) -> Any:
    is_contiguous = isinstance(array, ViewType) or (array.dtype, array.layout) == (types.f8, "C")
    return ViewType(len(width)) if is_contiguous else None


def _type_store(view: Any, index: Any, value: Any) -> Any:
    return types.none if isinstance(view, ViewType) and value == LanesType(view.width) else None


type_callable(view)(lambda _: _type_view)
type_callable(splat)(lambda _: lambda value, width: LanesType(len(width)))
type_callable(operator.add)(lambda _: _of_view(lambda view: view))
type_callable(operator.getitem)(lambda _: _of_view(lambda view: LanesType(view.width)))
type_callable(operator.setitem)(lambda _: _type_store)
lower_builtin(view, types.Any, types.BaseTuple)(_lower_view)
lower_builtin(splat, types.float64, types.BaseTuple)(_lower_splat)
lower_builtin(operator.add, ViewType, types.Integer)(_lower_offset)
lower_builtin(operator.getitem, ViewType, types.Integer)(_lower_load)
lower_builtin(operator.setitem, ViewType, types.Integer, LanesType)(_lower_store)
