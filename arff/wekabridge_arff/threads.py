"""Working on a file's blocks side by side. pyarrow and numpy release the interpreter's lock.

On two cores, reading or writing a tall ARFF file takes about 0.6 of the time on one.
"""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

# Past this, the part of the work that needs the lock sets the pace.
_MOST_THREADS = 4


def map_ahead(work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """Like ``map``, on threads, holding only a few items at a time.

    Before Python 3.14, Executor.map takes every item at once, which here would be the whole file.
    """
    threads = min(os.cpu_count() or 1, _MOST_THREADS)
    pending: deque[Future[Result]] = deque()
    with ThreadPoolExecutor(threads) as pool:
        for item in items:
            pending.append(pool.submit(work, item))
            if len(pending) > threads:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
