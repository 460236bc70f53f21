"""Choosing an engine."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from operator import methodcaller
from typing import Any, Literal, TypeAlias, TypedDict, TypeVar, cast, get_args

from wekabridge.engines.protocol import Engine
from wekabridge.errors import SpecError, TrainingError, UnsupportedError
from wekabridge.results import Watcher, ignore_progress
from wekabridge.specs import EngineName, Math, exact_math
from wekabridge_arff import InputError
from wekabridge_arff.files import FilePath

EngineChoice: TypeAlias = Literal["weka", "native", "auto"]
Result = TypeVar("Result")


class WekaOptions(TypedDict, total=False):
    """The keywords of :func:`open_engine` that choose a JVM."""

    math: Math | None
    jars: Sequence[FilePath]
    weka: FilePath | None


class EngineOptions(WekaOptions, total=False):
    """All the keywords of :func:`open_engine`."""

    engine: EngineChoice
    jobs: int | None
    progress: Watcher


def open_engine(
    *,
    engine: EngineChoice = "weka",
    math: Math | None = None,
    jobs: int | None = None,
    jars: Sequence[FilePath] = (),
    weka: FilePath | None = None,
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
    jars = all_jars({"jars": jars, "weka": weka})
    engine = settled_choice(engine, jars)
    if engine == "auto":
        return cast(Engine, _Auto(partial(open_engine, math=math, jobs=jobs, progress=progress)))
    # Each engine is imported on demand, so that neither pays for the other's libraries.
    if engine == "weka":
        from wekabridge.engines.weka import WekaEngine

        return WekaEngine(math=math, jobs=jobs, jars=jars, progress=progress)
    from wekabridge.engines.native import NativeEngine

    return NativeEngine(math=math, jobs=jobs, progress=progress)


def all_jars(options: WekaOptions) -> list[FilePath]:
    """Return the plug-ins, and then the jar of any other release."""
    if not options.get("weka"):
        return list(options.get("jars", ()))
    from wekabridge.engines.weka.installation import with_release

    return with_release(options.get("jars", ()), options["weka"])


def settled_choice(engine: EngineChoice, jars: Sequence[FilePath]) -> EngineChoice:
    """Check a choice of engine. Only WEKA can run what is in a jar."""
    if engine not in get_args(EngineChoice):
        raise SpecError(f"engine is 'weka', 'native' or 'auto', got {engine!r}.")
    if jars and engine == "native":
        raise SpecError("Plug-in jars and other releases need the weka engine.")
    return "weka" if jars else engine


def on_engine(engine: EngineChoice, work: Callable[[EngineName], Result]) -> Result:
    """Do all of ``work`` on one engine. Under "auto", WEKA gets whatever the native one refuses."""
    if engine != "auto":
        return work(engine)
    try:
        return work("native")
    except UnsupportedError:
        pass
    except TrainingError:
        with suppress(InputError):
            return work("weka")
        # Neither can, and the native engine's reason is in plainer words.
        raise
    return work("weka")


class _Auto:
    """An engine that chooses between the two for each call."""

    def __init__(self, opener: Callable[..., Engine]) -> None:
        self._open = opener

    def __getattr__(self, method: str) -> Callable[..., Any]:
        if method.startswith("_"):
            raise AttributeError(method)

        def call(*arguments: Any, **keywords: Any) -> Any:
            invoke = methodcaller(method, *arguments, **keywords)
            return on_engine("auto", lambda name: invoke(self._open(engine=name)))

        return call
