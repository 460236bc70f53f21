"""What selection needs from an evaluator and a search, and what searches have in common."""

import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic

from wekabridge.errors import SpecError
from wekabridge.numerics import Floats
from wekabridge.results import Progress, Provenance, Selection, Step, Watcher
from wekabridge.training.learner import Settings
from wekabridge.training.table import Subset, Table
from wekabridge.training.workers import Workers
from wekabridge_arff import Dataset


class Evaluator(Generic[Settings]):
    """Judges the attributes of one table. Making one checks the table, and computes little."""

    def __init__(self, spec: Settings, table: Table, workers: Workers) -> None:
        self.spec, self.table, self.workers = spec, table, workers


class SubsetEvaluator(Evaluator[Settings], ABC):
    @abstractmethod
    def merits(self, subsets: Sequence[Subset]) -> Sequence[float]:
        """Return each subset's merit. A search gives a whole step's subsets at once."""


class AttributeEvaluator(Evaluator[Settings], ABC):
    @abstractmethod
    def scores(self) -> Floats:
        """Return a score for each of the table's predictors."""


@dataclass(frozen=True)
class Found:
    """The selection, every merit seen in search order, and the ranking if one was asked for."""

    selected: Subset
    merit: float
    trace: dict[Subset, float]
    ranking: tuple[tuple[int, float], ...] = ()
    names: tuple[str, ...] = ()
    seconds: float = 0.0

    def selection(self, provenance: Provenance) -> Selection:
        def named(subset: Subset) -> tuple[str, ...]:
            return tuple(self.names[column] for column in subset)

        return Selection(
            selected=named(self.selected),
            indices=self.selected,
            merit=self.merit,
            trace=tuple(Step(named(subset), merit) for subset, merit in self.trace.items()),
            ranking=tuple((self.names[column], merit) for column, merit in self.ranking),
            seconds=self.seconds,
            provenance=provenance,
        )


class Search(ABC, Generic[Settings]):
    def __init__(self, spec: Settings, progress: Watcher) -> None:
        self.spec, self.progress = spec, progress

    @abstractmethod
    def find(self, evaluator: Any, predictors: Subset) -> Found: ...

    def run(self, evaluator: Evaluator[Any], data: Dataset) -> Found:
        started = time.perf_counter()
        found = self.find(evaluator, data.predictors)
        return replace(found, names=data.names, seconds=time.perf_counter() - started)


class Subsets:
    """The subsets of some attributes, each evaluated once."""

    def __init__(
        self, predictors: Subset, evaluator: SubsetEvaluator[Any], watcher: Watcher
    ) -> None:
        self.predictors, self._evaluator, self._watcher = predictors, evaluator, watcher
        self.trace: dict[Subset, float] = {}

    def evaluate(self, subsets: Sequence[Subset]) -> list[tuple[Subset, float]]:
        if new := [subset for subset in subsets if subset not in self.trace]:
            self.trace.update(zip(new, self._evaluator.merits(new), strict=True))
            self._watcher(Progress("subsets", len(self.trace)))
        return [(subset, self.trace[subset]) for subset in subsets]

    def subset_of(self, columns: Sequence[int]) -> Subset:
        return tuple(sorted(set(columns).intersection(self.predictors)))

    def additions(self, subset: Subset) -> list[Subset]:
        absent = sorted(set(self.predictors).difference(subset))
        return [tuple(sorted((*subset, column))) for column in absent]

    def removals(self, subset: Subset) -> list[Subset]:
        return [subset[:position] + subset[position + 1 :] for position in range(len(subset))]


def listed_start(ranges: str, backward: bool, predictors: Subset) -> list[int]:
    """Return the columns to start from as listed, with any repeats and the class."""
    if not ranges:
        return list(predictors) if backward else []
    count, listed = len(predictors) + 1, list[int]()
    for part in ranges.lower().split(","):
        words = [word.strip() for word in part.split("-")]
        bounds = [{"first": 1, "last": count}.get(word) or int(word) for word in words]
        if max(bounds) > count:
            raise SpecError(f"-P {ranges} goes past the last attribute, which is number {count}.")
        listed += range(min(bounds) - 1, max(bounds))
    return listed
