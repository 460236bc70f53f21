"""What the learners of RandomTree and REPTree share."""

import threading
from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from wekabridge.algorithms.random_tree import nodes as steps
from wekabridge.algorithms.random_tree.flat_kernels import descend
from wekabridge.algorithms.random_tree.tree import Tree
from wekabridge.algorithms.random_tree.workspace import (
    LABEL_COUNT,
    Data,
    Nodes,
    Sample,
    Stack,
    Work,
)
from wekabridge.algorithms.zero_r.native import zero_r
from wekabridge.errors import TrainingError, UnsupportedError
from wekabridge.numerics import Flags, Floats, Ints
from wekabridge.results import NO_CLASS, Parameters
from wekabridge.training import Learner, Subset, Table, Task, Workers
from wekabridge.training.folds import dealt_into_folds, fold_of
from wekabridge.training.learner import Settings

NO_ANSWER = np.empty(0)


class Space(NamedTuple):
    stack: Stack
    work: Work
    nodes: Nodes


class View(NamedTuple):
    """What is the same for all trees on some attributes."""

    subset: Subset
    columns: Ints
    is_nominal: Flags
    is_complete: Flags


class TreeLearner(Learner[Settings]):
    def __init__(self, spec: Settings, table: Table, workers: Workers) -> None:
        super().__init__(spec, table, workers)
        self._own = threading.local()
        self._has_unlabelled_rows = bool((table.classes == NO_CLASS).any())

    @cached_property
    def data(self) -> Data:
        return Data.of(self.table)

    def check(self, columns: Subset) -> None:
        super().check(columns)
        for attribute in (self.table.attributes[column] for column in columns):
            if attribute.kind == "nominal" and not attribute.labels:
                raise UnsupportedError(
                    f"The native {self.spec.short_name()} does not implement an attribute with "
                    f"no labels, such as {attribute.name!r}. Leave it out with --ignore."
                )
        if not ((self.table.weights >= 0) & np.isfinite(self.table.weights)).all():
            raise UnsupportedError(
                f"The native {self.spec.short_name()} does not implement negative or infinite "
                "row weights."
            )

    def fit(self, tasks: Sequence[Task]) -> list[Parameters]:
        weights, size = self.table.weights, work_in_rows(tasks)
        return self.workers.map(lambda task: self.fit_one(task, weights[task.rows]), tasks, size)

    def fit_one(self, task: Task, weights: Floats) -> Parameters:
        """Grow a tree in this thread. ``weights`` has one for each of the task's rows."""
        self.workers.check()
        rows, view = task.rows, self._view(task.columns)
        if self._has_unlabelled_rows:
            is_labelled = self.table.classes[rows] != NO_CLASS
            rows, weights = rows[is_labelled], weights[is_labelled]
        if not len(rows):
            raise TrainingError(f"{self.spec.short_name()} needs a training row that has a class.")
        sample = Sample(view.columns, rows, weights, view.is_complete)
        return self._grow(view, sample, task.seed)

    @abstractmethod
    def _grow(self, view: View, sample: Sample, seed: int | None) -> Parameters:
        """Grow a tree on rows that all have a class."""

    def _view(self, subset: Subset) -> View:
        view: View | None = getattr(self._own, "view", None)
        if view is None or (view.subset is not subset and view.subset != subset):
            columns = np.array(subset, dtype=np.int64)
            is_complete = np.asarray(~self._is_missing[columns].any(axis=0))
            view = View(subset, columns, self.data.facts[columns, LABEL_COUNT] > 0, is_complete)
            self._own.view = view
        return view

    @cached_property
    def _is_missing(self) -> Flags:
        return np.isnan(self.table.columns)

    def _with_space(self, rows: int, attempt: Callable[[Space], int]) -> tuple[int, Space]:
        """Call ``attempt`` in this thread's space, and again in more while it runs out of room."""
        space: Space | None = getattr(self._own, "space", None)
        if space is None or len(space.stack.branches) < rows:
            # A bag's size varies, so leave room for the next.
            space = self._new_space(rows + rows // 8, 3 * rows)
        while (result := attempt(space)) == steps.OUT_OF_ROOM:
            space = self._new_space(len(space.stack.branches), 3 * len(space.stack.positions))
        if result == steps.ENDLESS:
            raise TrainingError(
                f"{self.spec.short_name()} cannot be trained on this data: its values are so "
                "large that splitting never ends."
            )
        return result, space

    def _new_space(self, rows: int, room: int) -> Space:
        data = self.data
        self._own.space = space = Space(
            Stack.with_room(room, rows, data),
            Work.with_room(rows, data),
            Nodes.with_room(room, data),
        )
        return space

    def _dealt(self, sample: Sample, folds: int, random: Ints) -> Ints:
        is_stratified = not self.table.is_regression
        if is_stratified and folds < 2:
            raise self._too_few_folds()
        classes = self.table.classes[sample.rows] if is_stratified else None
        return dealt_into_folds(len(sample.rows), classes, folds, random)

    def _hold_out(self, sample: Sample, folds: int, fold: int, random: Ints) -> list[Sample]:
        """Return the rows that grow the tree, and those of one fold."""
        if folds < 2:
            raise self._too_few_folds()
        if folds > (count := len(sample.rows)):
            raise TrainingError(
                f"{self.spec.short_name()} -N {folds} needs as many training rows, and has only "
                f"{count if count > 1 else 'one sample'}."
            )
        dealt = self._dealt(sample, folds, random)
        return [part_of(sample, positions) for positions in fold_of(dealt, folds, fold, random)]

    def _too_few_folds(self) -> TrainingError:
        return TrainingError(f"{self.spec.short_name()} -N needs at least 2 folds.")

    def _class_only_tree(self, sample: Sample) -> Tree:
        """Return one leaf that answers as ZeroR does, which WEKA uses if there is no attribute."""
        data = self.table.data.keep([self.table.data.class_index]).take(sample.rows)
        table = Table(data.derive(weights=sample.weights), self.table.math)
        return Tree.of_one_leaf(zero_r(table, np.arange(len(table))).priors)


def work_in_rows(tasks: Sequence[Task]) -> int:
    """Return roughly what the largest task's tree costs, as ``Workers.map`` counts it."""
    return max((len(task.rows) * len(task.columns) for task in tasks), default=0) // 2


def part_of(sample: Sample, positions: Ints) -> Sample:
    return sample._replace(rows=sample.rows[positions], weights=sample.weights[positions])


@lru_cache(maxsize=16)
def _as_array(columns: Subset) -> Ints:
    return np.array(columns, dtype=np.int64)


def answers_of(
    tree: Tree, table: Table, task: Task, normalizes: bool, empty_answer: Floats = NO_ANSWER
) -> Floats:
    arrays = (
        tree.attributes,
        tree.thresholds,
        tree.fractions,
        tree.first_children,
        tree.answer_starts,
        tree.answer_classes,
        tree.answer_values,
    )
    answers = np.empty((len(task.rows), table.class_count))
    cases = table.values, _as_array(task.columns), task.rows
    if not descend(arrays, tree.is_nominal, normalizes, empty_answer, *cases, answers):
        raise TrainingError(
            "The tree cannot classify this data: a row reaches a leaf whose training rows have "
            "no weight."
        )
    return answers
