"""Choosing an engine."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from os import PathLike
from typing import Any, Literal, TypeAlias, TypedDict, cast

from wekabridge.engines.protocol import Engine
from wekabridge.errors import SpecError, UnsupportedError
from wekabridge.results import Watcher, ignore_progress
from wekabridge.specs import Math, exact_math

EngineChoice: TypeAlias = Literal["weka", "native", "auto"]


class EngineOptions(TypedDict, total=False):
    """The keywords of :func:`open_engine`, which every function here accepts."""

    engine: EngineChoice
    math: Math | None
    jobs: int | None
    jars: Sequence[str | PathLike[str]]
    weka: str | PathLike[str] | None
    progress: Watcher


def open_engine(
    *,
    engine: EngineChoice = "weka",
    math: Math | None = None,
    jobs: int | None = None,
    jars: Sequence[str | PathLike[str]] = (),
    weka: str | PathLike[str] | None = None,
    progress: Watcher = ignore_progress,
) -> Engine:
    """Return an engine. Nothing starts until it is used.

    Parameters
    ----------
    engine
        "weka" for real WEKA in a worker process, "native", or "auto" for the native engine
        if it covers the whole job and WEKA otherwise.
    math
        Whose ``exp`` and ``log`` to use. The default, "platform", is the stock JVM's on this
        machine, and so the Explorer's: "x86" on Intel and AMD processors, "portable" elsewhere.
    jobs
        The most cores to use; all of them by default. Results do not depend on it.
    jars
        Plug-in schemes for the WEKA engine.
    weka
        The ``weka.jar`` of another release, to run in place of the bundled one.
    progress
        Called with a :class:`Progress` as subsets and folds finish.
    """
    math = exact_math(math)
    if jobs is not None and jobs < 1:
        raise SpecError(f"jobs must be at least 1, got {jobs}.")
    if weka:
        from wekabridge.engines.weka.installation import with_release

        jars = with_release(jars, weka)
    if engine == "auto" and not jars:
        return cast(
            Engine, _NativeIfPossible(partial(open_engine, math=math, jobs=jobs, progress=progress))
        )
    # Each engine is imported on demand, so that neither pays for the other's libraries.
    if engine in ("weka", "auto"):
        from wekabridge.engines.weka import WekaEngine

        return WekaEngine(math=math, jobs=jobs, jars=jars, progress=progress)
    if engine != "native":
        raise SpecError(f"engine is 'weka', 'native' or 'auto', got {engine!r}.")
    if jars:
        raise SpecError("Plug-in jars and other releases need the weka engine.")
    from wekabridge.engines.native import NativeEngine

    return NativeEngine(math=math, jobs=jobs, progress=progress)


class _NativeIfPossible:
    """Gives each call to the native engine, and to WEKA if that one lacks any part of it."""

    def __init__(self, opener: Callable[..., Engine]) -> None:
        self._open = opener

    def __getattr__(self, method: str) -> Callable[..., Any]:
        if method.startswith("_"):
            raise AttributeError(method)

        def call(*arguments: Any, **keywords: Any) -> Any:
            with suppress(UnsupportedError):
                return getattr(self._open(engine="native"), method)(*arguments, **keywords)
            return getattr(self._open(engine="weka"), method)(*arguments, **keywords)

        return call
