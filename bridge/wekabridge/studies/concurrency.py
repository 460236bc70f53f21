"""Running a few engine calls at once."""

from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor, as_completed
from threading import Event
from typing import TypeVar

from wekabridge.engines.protocol import Progress, Watcher

Item = TypeVar("Item")
Result = TypeVar("Result")


def side_by_side(
    work: Callable[[Item, Watcher], Result], items: Sequence[Item], threads: int, watcher: Watcher
) -> list[Result]:
    """Map over threads. After an error or Ctrl-C, the rest stop at their next progress report."""
    abandoned = Event()

    def watch(progress: Progress) -> None:
        if abandoned.is_set():
            raise CancelledError
        watcher(progress)

    if threads == 1:
        return [work(item, watcher) for item in items]
    pool = ThreadPoolExecutor(threads)
    try:
        futures = [pool.submit(work, item, watch) for item in items]
        for future in as_completed(futures):
            future.result()
        return [future.result() for future in futures]
    finally:
        abandoned.set()
        pool.shutdown(wait=False, cancel_futures=True)
