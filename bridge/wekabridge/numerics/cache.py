"""Keeping compiled kernels between runs. Whatever goes wrong here only costs a compilation."""

import hashlib
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys

from wekabridge.system import cache_folder

#: Another release may share the cache, so its folder goes only after this long unused.
_SECONDS_KEPT_UNUSED = 7 * 24 * 3600


class KernelCache:
    """One function's compiled versions, by the types of its arguments."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._files = None
        # numba reads its setting only here, so the user's own functions are not affected.
        folder, users_folder = str(_folder()), numba.config.CACHE_DIR
        numba.config.CACHE_DIR = folder
        try:
            with suppress(OSError, RuntimeError):
                files = FunctionCache(function)
                # Where it cannot write, numba turns to a folder in which old code could linger.
                self._files = files if files.cache_path.startswith(folder) else None
        finally:
            numba.config.CACHE_DIR = users_folder

    def load(self, types: tuple[Any, ...], context: Any) -> Any:
        if self._files is None:
            return None
        rtsys.initialize(context)
        try:
            loaded = self._files.load_overload(types, _WithoutCompiler(context))
        except Exception:
            # Unpickling a damaged file can raise anything. Saving needs a sound index.
            with suppress(OSError):
                self._files.flush()
            return None
        # Two processes that save at once can leave one signature pointing at another's code.
        if loaded is None or loaded.signature.args != types:
            return None
        return loaded._replace(target_context=context)

    def save(self, types: tuple[Any, ...], compiled: Any) -> None:
        if self._files is not None:
            with suppress(Exception):
                self._files.save_overload(types, compiled)


class _WithoutCompiler:
    """numba's context, less the step that imports its whole compiler: a third of a second."""

    def __init__(self, context: Any) -> None:
        self._context = context

    def __getattr__(self, name: str) -> Any:
        return getattr(self._context, name)

    def refresh(self) -> None:
        pass


@cache
def _folder() -> Path:
    """Name the folder after every kernel's source, since numba misses a change in a callee."""
    package = Path(__file__).parents[1]
    folders = (package / name for name in ("numerics", "training", "algorithms"))
    texts = (path.read_bytes() for folder in folders for path in sorted(folder.rglob("*.py")))
    sources = b"".join(text for text in texts if b"numba" in text or b"numerics.compile" in text)
    checks_bounds = b"checked" if numba.config.BOUNDSCHECK else b""
    root = Path(numba.config.CACHE_DIR or cache_folder())
    folder = root / f"kernels-{hashlib.sha256(sources + checks_bounds).hexdigest()[:16]}"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        folder.touch()
        for other in root.glob("kernels-" + "[0-9a-f]" * 16):
            if time.time() - other.stat().st_mtime > _SECONDS_KEPT_UNUSED:
                shutil.rmtree(other, ignore_errors=True)
    return folder
