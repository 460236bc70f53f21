"""The threads of one call to the engine."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from typing import Self, TypeVar

import numba
import numpy as np

Item = TypeVar("Item")
Result = TypeVar("Result")

# With fewer rows, threads spend longer passing the GIL than computing.
_ROWS_WORTH_A_THREAD = 4000


def _awaited(future: Future[Result]) -> Result:
    # On Windows, Ctrl-C cannot end a wait that has no time limit.
    while not future.done():
        wait([future], 0.2)
    return future.result()


class Workers:
    """Runs kernels side by side. Leaving the context, as on Ctrl-C, stops them promptly."""

    def __init__(self, jobs: int | None) -> None:
        # numba's count honours CPU affinity, and the limit that joblib sets in its workers.
        cores = numba.config.NUMBA_NUM_THREADS
        self.count: int = min(jobs or cores, cores)
        self._executor = ThreadPoolExecutor(self.count, "wekabridge", self._start_thread)
        self._local = threading.local()
        self._stopped = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stopped = True
        self._executor.shutdown(wait=False, cancel_futures=True)

    def map(
        self, work: Callable[[Item], Result], items: Sequence[Item], size: int | None = None
    ) -> list[Result]:
        """Apply ``work`` to each item. ``size`` is the rows per item, if it may be few.

        A call from one of the threads stays in that thread, since the others are busy too.
        """
        is_small = size is not None and size < _ROWS_WORTH_A_THREAD
        if self.count == 1 or len(items) <= 1 or is_small or hasattr(self._local, "is_worker"):
            return [work(item) for item in items]
        return list(map(_awaited, [self._executor.submit(work, item) for item in items]))

    def _start_thread(self) -> None:
        self._local.is_worker = True
        np.seterr(all="ignore")

    def check(self) -> None:
        """End a long task whose result nobody is waiting for."""
        if self._stopped:
            raise CancelledError
