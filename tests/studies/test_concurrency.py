from threading import Barrier, Event

import pytest

from wekabridge import Progress
from wekabridge.studies.concurrency import side_by_side


def test_items_run_at_once_and_return_in_order():
    together = Barrier(3, timeout=10)

    def work(item, watcher):
        together.wait()
        return item * 2

    assert side_by_side(work, [1, 2, 3], 3, print) == [2, 4, 6]


def test_an_error_stops_the_others():
    started, stopped = Event(), Event()

    def work(item, watcher):
        if item == "fails":
            started.wait(10)
            raise KeyError(item)
        started.set()
        try:
            for done in range(1000):
                watcher(Progress("steps", done))
                stopped.wait(0.01)
        finally:
            stopped.set()

    with pytest.raises(KeyError):
        side_by_side(work, ["runs on", "fails"], 2, lambda _: None)
    assert stopped.wait(5)
