"""A data set in the forms that the kernels read."""

from copy import copy
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from wekabridge.errors import UnsupportedError
from wekabridge.numerics import Floats, Ints
from wekabridge.numerics.arithmetic import sum_in_order
from wekabridge.numerics.java_math import MathCode
from wekabridge.numerics.sort import Ranks, ranks_of
from wekabridge.results import NO_CLASS, class_indices
from wekabridge.specs import reduced
from wekabridge.training.tallies import count_classes
from wekabridge_arff import Dataset
from wekabridge_arff.matrix import row_blocks

Subset = tuple[int, ...]

MOST_EXPANDED_CELLS = 250_000_000


class Task(NamedTuple):
    """Some attributes and rows of a table, in the order that a classifier meets them.

    ``seed`` replaces the classifier's own, as when a meta-classifier gives it one.
    """

    columns: Subset
    rows: Ints
    seed: int | None = None


def for_kernels(array: Floats) -> Floats:
    """numba would compile another version for a read-only or strided array."""
    return np.require(array, np.float64, ["C", "W", "A"])


class Table:
    """A data set, and the math to compute with.

    As in WEKA, a numeric class counts as one class: its values are the ``targets``, and a row's
    one "probability" is its prediction, or NaN for none.
    """

    def __init__(self, data: Dataset, math: MathCode) -> None:
        self.data, self.math = data, math
        self.attributes = data.attributes
        self.predictors = data.predictors
        self.is_regression = data.class_attribute.kind != "nominal"
        self.class_count = 1 if self.is_regression else len(data.labels)
        if data.is_sparse and len(data) * len(data.attributes) > MOST_EXPANDED_CELLS:
            raise UnsupportedError(
                f"The native engine expands sparse data, up to {MOST_EXPANDED_CELLS:,} cells, and "
                f"this has {len(data):,} x {len(data.attributes):,}. Use the weka engine."
            )
        self._cells = data.dense()
        self.weights = for_kernels(data.weights)
        self.targets = for_kernels(self._cells[:, data.class_index])
        self.classes = class_indices(
            self.targets.clip(0, 0) if self.is_regression else self.targets
        )
        self._ranks: dict[int, Ranks] = {}
        self._tied: dict[int, bool] = {}

    def __len__(self) -> int:
        return len(self.classes)

    @cached_property
    def values(self) -> Floats:
        """The values, row by row."""
        return for_kernels(self._cells)

    @cached_property
    def columns(self) -> Floats:
        """The values, attribute by attribute."""
        if self._cells.flags.f_contiguous:
            return for_kernels(self._cells.T)
        columns = np.empty(self._cells.shape[::-1])
        # A run of rows at a time stays in the processor's cache.
        for rows in row_blocks(self._cells, max(2**14, 64 * len(columns))):
            columns[:, rows] = self._cells[rows].T
        return columns

    @cached_property
    def whole_weights(self) -> bool:
        """Whether sums of weights are exact, and so the same in any order."""
        return bool((self.weights % 1 == 0).all() and self.weights.sum() < 2**52)

    def is_nominal(self, column: int) -> bool:
        return self.attributes[column].kind == "nominal"

    def label_count(self, column: int) -> int:
        """Return the number of labels, which is 0 for an attribute that is not nominal."""
        return len(self.attributes[column].labels) if self.is_nominal(column) else 0

    def ranks(self, column: int) -> Ranks:
        if column not in self._ranks:
            self._ranks[column] = ranks_of(self.columns[column])
        return self._ranks[column]

    def deciding_sorts(self, columns: Subset) -> Subset:
        """Return the attributes whose sorts, in turn, give the order in which NaiveBayes sums.

        WEKA sorts by every numeric one, but a sort with no ties leaves no trace of earlier ones.
        """
        numeric = tuple(column for column in columns if not self.is_nominal(column))
        for position in reversed(range(len(numeric))):
            if not self._has_ties(numeric[position]):
                return numeric[position:]
        return numeric

    def _has_ties(self, column: int) -> bool:
        if column not in self._tied:
            self._tied[column] = bool(self.ranks(column).max(initial=0) + 1 < len(self))
        return self._tied[column]

    def with_weights(self, weights: Floats) -> Self:
        """Return the table under other row weights. It shares the values and their ranks."""
        reweighted = copy(self)
        vars(reweighted).pop("whole_weights", None)
        reweighted.weights, reweighted.data = (
            for_kernels(weights),
            self.data.derive(weights=weights),
        )
        return reweighted

    def part(self, task: Task) -> Dataset:
        """Return a task's rows with its attributes and then the class."""
        return reduced(self.data.take(task.rows), task.columns)

    def priors(self, rows: Ints) -> Floats:
        """Return each class's smoothed share of the rows, or a numeric class's mean."""
        if self.is_regression:
            rows = self.labelled(rows)
            weights = self.weights[rows]
            return np.array([sum_in_order(self.targets[rows] * weights) / sum_in_order(weights)])
        counts = np.empty(self.class_count)
        total = count_classes(self.classes, self.weights, self.labelled(rows), counts)
        return counts / total

    def labelled(self, rows: Ints) -> Ints:
        """Return a copy of the rows without those whose class is missing."""
        labelled: Ints = rows[self.classes[rows] != NO_CLASS]
        return labelled
