"""Following WEKA's searches as they run, and recovering the subsets that they visited."""

import math
import re
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, cached_property
from typing import TypeAlias

import jpype

from wekabridge.engines.protocol import Progress, Watcher
from wekabridge.engines.weka.jvm import runtime
from wekabridge.engines.weka.jvm.java import (
    JavaObject,
    class_name,
    deep_copy,
    field,
    is_a,
    java,
    set_flag,
)
from wekabridge.engines.weka.jvm.per_thread import PerThread
from wekabridge.errors import TrainingError

Subset: TypeAlias = tuple[int, ...]

#: CFS scores a subset faster than WEKA prints one, so only a detailed run traces beyond this many.
MOST_CFS_STEPS = 10_000

_POLL_SECONDS = 0.1
_VISIT = re.compile(rb"Group: ([\d ]*)\r?\nMerit: (\S+)\r?\n")
_redirecting = threading.Lock()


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
        self._is_cfs = class_name(evaluator) == "weka.attributeSelection.CfsSubsetEval"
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
        return _evaluate(self.evaluator if self._is_cfs else self._second_evaluator, subset)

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


class _BestFirstWatch(SearchWatch):
    """Reads what BestFirst prints under -Z: every subset but the start, with its merit."""

    @contextmanager
    def watching(self) -> Iterator[None]:
        self._printed = java("java.io.ByteArrayOutputStream")()
        self._unread = b""
        self._visited: dict[Subset, float] = {}
        set_flag(self.search, "m_debug", True)
        with _printing_to(self._printed), _polling(self._read):
            yield
        set_flag(self.search, "m_debug", False)
        self._read()

    def trace(self, selection: JavaObject) -> dict[Subset, float]:
        if self._is_too_long:
            return {}
        start = self._start()
        merit = self._visited[start] if start in self._visited else self._merit(start)
        return {start: merit} | self._visited

    @property
    def _is_too_long(self) -> bool:
        return self._is_cfs and not self._detailed and len(self._visited) > MOST_CFS_STEPS

    def _is_backward(self) -> bool:
        return bool(field(self.search, "m_searchDirection") == 0)

    def _read(self) -> None:
        if self._is_too_long:
            return
        with jpype.synchronized(self._printed):
            text = self._unread + bytes(self._printed.toByteArray())
            self._printed.reset()
        known, end = len(self._visited), 0
        for visit in _VISIT.finditer(text):
            subset = tuple([int(number) - 1 for number in visit[1].split()])
            self._visited.setdefault(subset, float(visit[2]))
            end = visit.end()
        self._unread = text[end:]
        if len(self._visited) > known:
            count = len(self._visited) + (self._start() not in self._visited)
            self._progress(Progress("subsets", count))
        if self._is_too_long:
            set_flag(self.search, "m_debug", False)


class _GreedyWatch(SearchWatch):
    """GreedyStepwise records only its moves, from which the subsets that it tried follow."""

    @contextmanager
    def watching(self) -> Iterator[None]:
        self._thread = java("java.lang.Thread").currentThread()
        self._started = self._moved = time.monotonic()
        self._moves, self._is_stuck = 0, False
        try:
            with _polling(self._look):
                yield
        except jpype.JException:
            if not self._is_stuck:
                raise
            java("java.lang.Thread").interrupted()
            raise TrainingError(
                "GreedyStepwise -R cannot finish its ranking, because every next subset has a "
                "merit of NaN. Choose another measure, or leave out -R."
            ) from None

    def trace(self, selection: JavaObject) -> dict[Subset, float]:
        if not self._detailed:
            return {}
        if self.search.getGenerateRanking():
            moves = selection.rankedAttributes()
        else:
            moves = field(self.search, "m_rankedAtts")[: int(field(self.search, "m_rankedSoFar"))]
        current = self._start()
        visited = [current, *self._neighbours(current)]
        for move in moves:
            current = _toggled(current, int(move[0]))
            visited += self._neighbours(current)
        return {subset: self._merit(subset) for subset in visited}

    def _neighbours(self, subset: Subset) -> list[Subset]:
        backward = self._is_backward()
        return [_toggled(subset, i) for i in self._predictors() if (i in subset) == backward]

    def _look(self) -> None:
        now, moves = time.monotonic(), int(field(self.search, "m_rankedSoFar"))
        if moves > self._moves:
            self._moves, self._moved = moves, now
            self._progress(Progress("steps", moves))
        elif not field(self.search, "m_doRank"):
            self._moved = now
        elif now - self._moved > 2 * (self._moved - self._started):
            self._moved = now
            self._stop_if_stuck()

    def _stop_if_stuck(self) -> None:
        """A ranking insists on a move, and looks for ever if no neighbour has a merit."""
        group = field(self.search, "m_best_group")
        if group is None:
            return
        neighbours = self._neighbours(tuple(group.stream().toArray()[:]))
        if neighbours and all(math.isnan(_evaluate(self._second_evaluator, n)) for n in neighbours):
            self._is_stuck = True
            self._thread.interrupt()


def watch_search(
    evaluator: JavaObject,
    search: JavaObject,
    rows: Callable[[], JavaObject],
    detailed: bool,
    progress: Watcher,
) -> SearchWatch:
    watches = {
        "weka.attributeSelection.BestFirst": _BestFirstWatch,
        "weka.attributeSelection.GreedyStepwise": _GreedyWatch,
    }
    scores_subsets = is_a(evaluator, "weka.attributeSelection.SubsetEvaluator")
    watch = watches.get(class_name(search), SearchWatch) if scores_subsets else SearchWatch
    return watch(evaluator, search, rows, detailed, progress)


def _toggled(subset: Subset, index: int) -> Subset:
    return tuple(sorted(set(subset) ^ {index}))


def _evaluate(evaluator: JavaObject, subset: Subset) -> float:
    bits = java("java.util.BitSet")()
    for index in subset:
        bits.set(index)
    return float(evaluator.evaluateSubset(bits))


@contextmanager
def _polling(look: Callable[[], None]) -> Iterator[None]:
    finished = threading.Event()

    def poll() -> None:
        while not finished.wait(_POLL_SECONDS):
            look()

    poller = runtime.threads.submit(poll)
    try:
        yield
    finally:
        finished.set()
        poller.result()


@contextmanager
def _printing_to(stream: JavaObject) -> Iterator[None]:
    """Collect what this thread prints to Java's standard output."""
    with _redirecting:
        output = _standard_output()
    with output.using(java("java.nio.channels.Channels").newChannel(stream)):
        yield


@cache
def _standard_output() -> PerThread:
    channels = java("java.nio.channels.Channels")
    nowhere = channels.newChannel(java("java.io.OutputStream").nullOutputStream())
    output = PerThread("java.nio.channels.WritableByteChannel", "write", nowhere)
    stream = java("java.io.PrintStream")(channels.newOutputStream(output.proxy))
    java("java.lang.System").setOut(stream)
    return output
