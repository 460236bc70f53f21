"""Following WEKA's searches as they run, and recovering the subsets that they visited."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import TypeAlias

from wekabridge.java.objects import JavaObject, class_name, deep_copy, field, java
from wekabridge.java.threads import threads
from wekabridge.results import Watcher

Subset: TypeAlias = tuple[int, ...]

_POLL_SECONDS = 0.1


class SearchWatch:
    """Watches one run of a search that reveals nothing; the subclasses know theirs better.

    ``rows`` gives the rows that the evaluator is built on, for merits that WEKA does not print.
    """

    def __init__(
        self,
        evaluator: JavaObject,
        search: JavaObject,
        rows: Callable[[], JavaObject],
        detailed: bool,
        progress: Watcher,
    ) -> None:
        self.evaluator, self.search, self._detailed = evaluator, search, detailed
        self._is_quick = class_name(evaluator) == "weka.attributeSelection.CfsSubsetEval"
        self._untrained, self._rows, self._progress = deep_copy(evaluator), rows, progress

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Surround the call that runs the search in this thread."""
        yield

    def trace(self, selection: JavaObject) -> dict[Subset, float]:
        """Return each visited subset's merit, given the finished AttributeSelection."""
        return {}

    def _merit(self, subset: Subset) -> float:
        """Return the merit of a subset that the finished search has visited."""
        # CFS has kept every correlation that it needed; other evaluators drop their data.
        return merit_of(self.evaluator if self._is_quick else self._second_evaluator, subset)

    @cached_property
    def _second_evaluator(self) -> JavaObject:
        self._untrained.buildEvaluator(self._rows())
        return self._untrained

    def _predictors(self) -> Subset:
        count, class_index = field(self.search, "m_numAttribs"), field(self.search, "m_classIndex")
        return tuple(index for index in range(count) if index != class_index)

    def _is_backward(self) -> bool:
        return bool(self.search.getSearchBackwards())

    def _start(self) -> Subset:
        starting = field(self.search, "m_starting")
        if starting is None:
            return self._predictors() if self._is_backward() else ()
        return tuple(sorted(set(starting) & set(self._predictors())))


def merit_of(evaluator: JavaObject, subset: Subset) -> float:
    bits = java("java.util.BitSet")()
    for index in subset:
        bits.set(index)
    return float(evaluator.evaluateSubset(bits))


@contextmanager
def polling(look: Callable[[], None]) -> Iterator[None]:
    finished = threading.Event()

    def poll() -> None:
        while not finished.wait(_POLL_SECONDS):
            look()

    poller = threads.submit(poll)
    try:
        yield
    finally:
        finished.set()
        poller.result()
