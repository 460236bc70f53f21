"""Teaching numba the types that ``lanes.py`` computes with.

numba compiles a call in two steps. *Typing* gives the result's type from the operands' types, or
None if the rule does not apply. *Lowering* then emits LLVM instructions through a ``builder``.
Each type here is one LLVM value: a vector of doubles, a vector of flags, or a pointer to vectors.
"""

from collections.abc import Callable
from functools import cache
from inspect import signature as python_signature
from typing import Any, TypeAlias, TypeVar, cast

import numba
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.codegen import get_host_cpu_features
from numba.extending import lower_builtin, models, register_model, type_callable

#: Takes a builder and the operands as LLVM vectors of one width, and returns the result.
Emitter: TypeAlias = Callable[..., Any]

Function = TypeVar("Function")

DOUBLE, INT64, INT32 = ir.DoubleType(), ir.IntType(64), ir.IntType(32)


class _WideType(types.Type):  # type: ignore[misc]
    def __init__(self, width: int) -> None:
        self.width = width
        super().__init__(f"{type(self).__name__}{width}")


class LanesType(_WideType):
    def llvm(self) -> Any:
        return ir.VectorType(DOUBLE, self.width)


class MaskType(_WideType):
    def llvm(self) -> Any:
        return ir.VectorType(ir.IntType(1), self.width)


class ViewType(_WideType):
    def llvm(self) -> Any:
        return LanesType(self.width).llvm().as_pointer()


for _type in (LanesType, MaskType, ViewType):
    register_model(_type)(lambda manager, kind: models.PrimitiveModel(manager, kind, kind.llvm()))


def define(function: Any, typing: Callable[..., Any], lowering: Any, *operands: Any) -> None:
    """Give ``function`` a meaning in kernels, for operands of these classes of type."""
    type_callable(function)(lambda _: typing)
    lower_builtin(function, *operands)(lowering)


def lanewise(emit: Emitter, result: Any = LanesType) -> Callable[[Function], Function]:
    """Return a decorator that defines a function on vectors, where a number fills every lane."""

    def result_type(*operands: Any) -> Any:
        widths = [kind.width for kind in operands if isinstance(kind, LanesType | MaskType)]
        return result(max(widths)) if widths and set(widths) <= {1, max(widths)} else None

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        width = max(getattr(kind, "width", 0) for kind in signature.args)
        operands = [
            value if isinstance(kind, _WideType) else context.cast(builder, value, kind, types.f8)
            for value, kind in zip(values, signature.args, strict=True)
        ]
        return emit(builder, *(broadcast(builder, operand, width) for operand in operands))

    def register(function: Function) -> Function:
        # numba reads the number of operands from the typing function's signature.
        count = len(python_signature(cast(Any, function)).parameters)
        typing: Any = {
            1: lambda a: result_type(a),
            2: lambda a, b: result_type(a, b),
            3: lambda a, b, c: result_type(a, b, c),
        }[count]
        define(function, typing, lower, _WideType, *[types.Any] * (count - 1))
        if count > 1:
            lower_builtin(function, types.Number, _WideType, *[types.Any] * (count - 2))(lower)
        return function

    return register


def broadcast(builder: Any, value: Any, width: int) -> Any:
    """Fill ``width`` lanes from a double or a single lane. A wider vector stays as it is."""
    if isinstance(value.type, ir.VectorType):
        if value.type.count == width:
            return value
        value = builder.extract_element(value, INT32(0))
    vector = ir.Constant(LanesType(width).llvm(), ir.Undefined)
    first = builder.insert_element(vector, value, INT32(0))
    return builder.shuffle_vector(first, vector, ir.Constant(ir.VectorType(INT32, width), None))


def llvm_function(name: str) -> Emitter:
    """Return the emitter of a call to one of LLVM's own functions, such as ``floor``."""

    def emit(builder: Any, *vectors: Any) -> Any:
        kind = vectors[0].type
        signature = ir.FunctionType(kind, [kind] * len(vectors))
        full_name = f"llvm.{name}.v{kind.count}f64"
        declared = cgutils.get_or_insert_function(builder.module, signature, full_name)
        return builder.call(declared, vectors)

    return emit


@cache
def doubles_per_register() -> int:
    """Return 8 with AVX-512. Otherwise 4, which LLVM splits further where it must."""
    features = numba.config.CPU_FEATURES
    return 8 if "+avx512f" in (get_host_cpu_features() if features is None else features) else 4
