import math
import time
from collections.abc import Iterator
from contextlib import contextmanager

import jpype

from wekabridge.errors import TrainingError
from wekabridge.java.objects import JavaObject, field, java
from wekabridge.java.search_watch import SearchWatch, Subset, merit_of, polling
from wekabridge.results import Progress


class Watch(SearchWatch):
    """GreedyStepwise records only its moves, from which the subsets that it tried follow."""

    @contextmanager
    def watching(self) -> Iterator[None]:
        self._thread = java("java.lang.Thread").currentThread()
        self._started = self._moved = time.monotonic()
        self._moves, self._is_stuck = 0, False
        try:
            with polling(self._look):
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
        """A ranking insists on a move, and looks for ever if no neighbour has a merit.

        That is common under -E f-meas, which is NaN whenever a class is never predicted.
        """
        group = field(self.search, "m_best_group")
        if group is None:
            return
        neighbours = self._neighbours(tuple(group.stream().toArray()[:]))
        if neighbours and all(math.isnan(merit_of(self._second_evaluator, n)) for n in neighbours):
            self._is_stuck = True
            self._thread.interrupt()


def _toggled(subset: Subset, index: int) -> Subset:
    return tuple(sorted(set(subset) ^ {index}))
