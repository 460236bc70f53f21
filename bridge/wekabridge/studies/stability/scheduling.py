"""Spreading splits over cores or a cluster."""

import os
import signal
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager

from joblib import Parallel, cpu_count, delayed, parallel_config

from wekabridge.errors import EngineError, SpecError
from wekabridge.studies.stability.design import Design, Outcome
from wekabridge.system import end_with

_CONNECT_SECONDS = 10


def outcomes(
    design: Design, seeds: Sequence[int], jobs: int | None, scheduler: str | None
) -> Iterator[Outcome]:
    """Yield each seed's outcome as it finishes. A split has one core unless cores are spare."""
    if not seeds:
        return
    cores = min(jobs or cpu_count(), cpu_count())
    workers = min(cores, len(seeds))
    threads = cores // workers
    with ExitStack() as stack:
        if scheduler is not None:
            stack.enter_context(_cluster(scheduler))
            workers, threads = -1, 1
        # The data travels inside the bound method. As an argument joblib would scatter it over
        # a cluster, and Dask cannot recompute scattered data when its worker dies.
        tasks = (delayed(design.outcome)(seed, threads) for seed in seeds)
        yield from Parallel(
            workers, return_as="generator_unordered", initializer=_follow, initargs=(os.getpid(),)
        )(tasks)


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
