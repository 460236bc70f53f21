"""Spreading a study's work over cores or a cluster, and keeping what is finished."""

import os
import signal
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any, TypeVar

from joblib import Parallel, cpu_count, delayed, parallel_config

from wekabridge.errors import EngineError, SpecError
from wekabridge.studies.ledger import Ledger
from wekabridge.system import end_with

Entry = TypeVar("Entry")
#: A piece of work, which is told how many cores it may use.
Work = Callable[[int], Entry]

_CONNECT_SECONDS = 10


def complete(
    keys: Collection[Hashable],
    run: Callable[[list[Any]], Iterable[Entry]],
    ledger: Ledger[Entry] | None,
    engine: str,
    report: Callable[[int], None],
) -> dict[Hashable, Entry]:
    """Return an entry for each key: the ledger's, or else one that ``run`` makes and it keeps.

    An entry has a ``key`` and an ``engine``. Whoever asks for one engine gets that one's results.
    """
    saved: list[Any] = [] if ledger is None else ledger.recover()
    done = {e.key: e for e in saved if e.key in keys and engine in ("auto", e.engine)}
    report(len(done))
    entry: Any
    for entry in run([key for key in keys if key not in done]):
        if ledger is not None:
            ledger.add(entry)
        done[entry.key] = entry
        report(len(done))
    return done


def spread(
    works: Sequence[Work[Entry]], jobs: int | None, scheduler: str | None, *, on_weka: bool
) -> Iterator[Entry]:
    """Yield each work's result as it finishes.

    Native work gets a process and one core, unless cores are spare. Work on WEKA only waits for
    the JVM, so it gets a thread, and all of it shares one JVM and its cores.
    """
    if not works:
        return
    cores = min(jobs or cpu_count(), cpu_count())
    workers = min(cores, len(works))
    threads = cores if on_weka else cores // workers
    with ExitStack() as stack:
        if scheduler is not None:
            stack.enter_context(_cluster(scheduler))
            workers, threads = -1, 1
        # The data travels inside each work. As an argument joblib would scatter it over
        # a cluster, and Dask cannot recompute scattered data when its worker dies.
        yield from Parallel(
            workers,
            prefer="threads" if on_weka else None,
            return_as="generator_unordered",
            initializer=_follow,
            initargs=(os.getpid(),),
        )(delayed(work)(threads) for work in works)


def _follow(parent: int) -> None:
    """Make a local worker leave Ctrl-C to its parent, and end if the parent is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    end_with(parent)


@contextmanager
def _cluster(address: str) -> Iterator[None]:
    try:
        from distributed import Client
    except ImportError:
        raise SpecError("A scheduler needs Dask: install wekabridge[dask].") from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS)
    except ValueError as error:
        raise SpecError(f"{address!r} is not a scheduler's address: {error}") from None
    except OSError:
        raise EngineError(f"No Dask scheduler answers at {address}.") from None
    with client, parallel_config(backend="dask"):
        yield
