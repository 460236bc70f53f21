"""The decorators that compile kernels."""

import logging
from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar, cast

import numba
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher
from numba.core.sigutils import normalize_signature

from wekabridge.numerics.cache import KernelCache

Function = TypeVar("Function", bound=Callable[..., Any])

_log = logging.getLogger("wekabridge")

# Division by zero gives infinity or NaN, as in Java.
_OPTIONS = {"nopython": True, "error_model": "numpy", "no_cfunc_wrapper": True}


class _Kernel(CPUDispatcher):  # type: ignore[misc]
    """A compiled function with our cache, since numba's own ends the run at a damaged file."""

    @cached_property
    def stored(self) -> KernelCache:
        return KernelCache(self.py_func)

    def compile(self, signature: Any) -> Any:
        types = tuple(normalize_signature(signature)[0])
        with global_compiler_lock:
            if types in self.overloads:
                pass
            elif loaded := self.stored.load(types, self.targetctx):
                context = self.targetctx
                context.insert_user_function(loaded.entry_point, loaded.fndesc, [loaded.library])
                self.add_overload(loaded)
            else:
                _log.info("Compiling the native engine for this machine. Later runs reuse it.")
                super().compile(signature)
                self.stored.save(types, self.overloads[types])
            return self.overloads[types].entry_point


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It releases the GIL and is cached between runs."""
    return cast(Function, _Kernel(function, {}, {"nogil": True, **_OPTIONS}))


def inlined(function: Function) -> Function:
    """Compile a function that only kernels call, into each caller."""
    compiler = numba.jit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)
    return cast(Function, compiler(function))


def lean_kernel(function: Function) -> Function:
    """Like :func:`kernel`, for a function that makes no array.

    numba then counts no references to its arrays, which can cost more than a small job itself.
    """
    return cast(Function, _Kernel(function, {}, {"nogil": True, "_nrt": False, **_OPTIONS}))


def subroutine(function: Function) -> Function:
    """Compile a function that only kernels call, and that makes no array. LLVM may inline it."""
    compiler = numba.jit(_nrt=False, no_cpython_wrapper=True, **_OPTIONS)
    return cast(Function, compiler(function))
