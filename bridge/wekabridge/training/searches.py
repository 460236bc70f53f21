"""What selection needs from an evaluator and a search."""

import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Generic, Literal

import numpy as np

from wekabridge.errors import TrainingError
from wekabridge.numerics import Floats, Ints
from wekabridge.results import NO_CLASS, Provenance, Selection, Watcher
from wekabridge.training.learner import Settings, check_data
from wekabridge.training.subsets import Trace, toggled
from wekabridge.training.table import Subset, Table
from wekabridge.training.workers import Workers
from wekabridge_arff import Dataset


class Evaluator(Generic[Settings]):
    """Judges the attributes of one table. Making one checks the table, and computes little."""

    #: What WEKA's class does with row weights other than 1. "unchecked" is a class that
    #: declares that it takes none, and never looks at its declaration.
    row_weights: ClassVar[Literal["refused", "unchecked", "taken"]] = "refused"
    #: True of one that trains classifiers, and so also has work for all threads at each step.
    needs_own_table: ClassVar[bool] = False

    def __init__(self, spec: Settings, table: Table, workers: Workers) -> None:
        self.spec, self.table, self.workers = spec, table, workers
        #: The rows to judge by. Unless it ``needs_own_table``, a fold's may be put here.
        self.rows: Ints = np.arange(len(table))
        if self.row_weights == "refused":
            self.check()

    def check(self) -> None:
        """Refuse the data that WEKA's class says it cannot take, row weights aside."""
        check_data(self.spec, self.table, self.table.predictors)
        if (self.table.classes[self.rows] == NO_CLASS).all():
            raise TrainingError(f"{self.spec.short_name()} needs a row that has a class.")

    def check_weights(self) -> None:
        if self.row_weights != "taken" and (self.table.weights[self.rows] != 1).any():
            raise TrainingError(
                f"{self.spec.short_name()} cannot use row weights, and this data has them."
            )


class SubsetEvaluator(Evaluator[Settings], ABC):
    @abstractmethod
    def merits(self, subsets: Sequence[Subset]) -> Sequence[float]:
        """Return each subset's merit."""

    def neighbour_merits(self, subset: Subset, columns: Ints) -> Floats:
        """Return the merit after adding or removing each column: a whole step of a search."""
        return np.array(self.merits([toggled(subset, column) for column in columns.tolist()]))

    def completed(self, best: Subset) -> Subset:
        """Return what is selected, given the best subset that the search found."""
        return best


class AttributeEvaluator(Evaluator[Settings], ABC):
    @abstractmethod
    def scores(self) -> Floats:
        """Return a score for each of the table's predictors."""


@dataclass(frozen=True)
class Found:
    """The selection, the subsets tried if there were any, and the ranking if there is one."""

    selected: Subset
    merit: float
    trace: Trace | None
    ranking: tuple[tuple[int, float], ...] = ()
    names: tuple[str, ...] = ()
    seconds: float = 0.0

    def selection(self, provenance: Provenance) -> Selection:
        return Selection(
            selected=tuple(self.names[column] for column in self.selected),
            indices=self.selected,
            merit=self.merit,
            trace=() if self.trace is None else replace(self.trace, names=self.names),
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
        if evaluator.row_weights == "refused":
            evaluator.check_weights()
        started = time.perf_counter()
        found = self.find(evaluator, data.predictors)
        return replace(found, names=data.names, seconds=time.perf_counter() - started)
