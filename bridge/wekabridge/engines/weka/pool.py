"""This process's workers: started on first use, shared by its threads, and ended with it."""

import atexit
import os
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from wekabridge.engines.weka.installation import Installation
from wekabridge.engines.weka.worker import Worker

#: Each math and set of jars needs its own JVM. Beyond this many, the longest unused one ends.
MOST_WORKERS = 3


class _Pool:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._current: dict[Installation, Worker] = {}
        self._borrowers: Counter[Worker] = Counter()

    @contextmanager
    def borrow(self, installation: Installation) -> Iterator[Worker]:
        """Lend a worker. An exception retires it, as it may still be at the abandoned call."""
        with self._lock:
            worker = self._current.pop(installation, None)
            if worker is None or not worker.is_alive:
                worker = Worker(installation)
            self._current[installation] = worker
            self._borrowers[worker] += 1
            if len(self._current) > MOST_WORKERS:
                del self._current[next(iter(self._current))]
        try:
            yield worker
        except BaseException:
            with self._lock:
                if self._current.get(installation) is worker:
                    del self._current[installation]
            raise
        finally:
            with self._lock:
                self._borrowers[worker] -= 1
                self._stop_retired()

    def retire(self) -> None:
        """End each worker once it is idle. Later calls get new ones."""
        with self._lock:
            self._current.clear()
            self._stop_retired()

    def stop(self) -> None:
        for worker in list(self._borrowers):
            worker.stop()

    def disown(self) -> None:
        for worker in self._borrowers:
            worker.disown()
        self._lock, self._current, self._borrowers = threading.Lock(), {}, Counter()

    def _stop_retired(self) -> None:
        for worker, borrowers in list(self._borrowers.items()):
            if not borrowers and worker not in self._current.values():
                worker.stop()
                del self._borrowers[worker]


workers = _Pool()
atexit.register(workers.stop)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=workers.disown)
