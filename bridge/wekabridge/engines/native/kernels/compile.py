"""The decorators that compile kernels, and where the compiled code is kept."""

import hashlib
import logging
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import sigutils
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys
from platformdirs import user_cache_path

Function = TypeVar("Function", bound=Callable[..., Any])

_log = logging.getLogger("wekabridge")

# Division by zero gives infinity or NaN, as in Java.
_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True}


def _cache_folder() -> str:
    """Name the cache after every kernel's source: numba alone misses a change in a callee."""
    sources = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    root = Path(numba.config.CACHE_DIR or user_cache_path("wekabridge"))
    return str(root / f"kernels-{hashlib.sha256(sources).hexdigest()[:16]}")


_CACHE_FOLDER = _cache_folder()


class _QuickCache(FunctionCache):  # type: ignore[misc]
    def load_overload(self, signature: Any, context: Any) -> Any:
        """Load without first importing numba's whole compiler, a third of a second unused."""
        rtsys.initialize(context)
        with self._guard_against_spurious_io_errors():
            loaded = self._load_overload(signature, context)
            # Two processes that save at once can leave one signature pointing at another's code.
            if loaded and loaded.signature.args == sigutils.normalize_signature(signature)[0]:
                return loaded
        _log.info("Compiling the native engine for this machine. Later runs reuse the result.")
        return None


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It releases the GIL and is cached between runs."""
    compiled = numba.njit(nogil=True, **_OPTIONS)(function)
    # numba reads its setting only here, so the user's own functions are not affected.
    users_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, _CACHE_FOLDER
    try:
        compiled._cache = _QuickCache(function)
    finally:
        numba.config.CACHE_DIR = users_folder
    return cast(Function, compiled)


def inlined(function: Function) -> Function:
    """Compile a function that only kernels call, into each caller."""
    return cast(
        Function, numba.njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)(function)
    )
