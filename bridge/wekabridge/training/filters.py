"""What FilteredClassifier, and classifiers that prepare their own data, need from a filter."""

from abc import ABC, abstractmethod
from typing import ClassVar, Generic, TypeVar

import numpy as np

from wekabridge.errors import TrainingError
from wekabridge.numerics import Ints
from wekabridge.numerics.java_math import MathCode
from wekabridge.results.filter_parameters import Batch, FilterParameters
from wekabridge.specs.filters import FilterSpec, listed_columns
from wekabridge.training.learner import check_class
from wekabridge.training.table import Table, Task

Settings = TypeVar("Settings", bound=FilterSpec)


class Filter(ABC, Generic[Settings]):
    """Learns from training rows. What it has learned then filters any rows, by its ``apply``."""

    #: False if the header alone decides what it does, so that all folds can share its output.
    reads_rows: ClassVar[bool] = True
    takes_missing_classes: ClassVar[bool] = True

    def __init__(self, spec: Settings, math: MathCode) -> None:
        self.spec, self.math = spec, math

    @abstractmethod
    def fit(self, batch: Batch) -> FilterParameters:
        """Learn from the training rows."""

    def sample(self, batch: Batch) -> Ints | None:
        """Return the training rows to pass on, or None for all. Later rows always pass."""
        return None

    def fit_apply(self, batch: Batch) -> tuple[FilterParameters, Batch]:
        """Return what it learns from the training rows, and those rows filtered."""
        self.check(batch)
        parameters, rows = self.fit(batch), self.sample(batch)
        return parameters, parameters.apply(batch if rows is None else batch.take(rows))

    def check(self, batch: Batch) -> None:
        """Refuse the data that WEKA's class refuses."""
        name = self.spec.short_name()
        if not self.spec.takes_row_weights and (batch.weights != 1).any():
            raise TrainingError(f"{name} cannot use row weights, and this data has them.")
        if not self.spec.is_supervised():
            return
        if batch.class_index is None:
            raise TrainingError(f"The supervised {name} needs a class.")
        target = batch.attributes[batch.class_index]
        check_class(self.spec, target)
        if target.kind == "nominal" and len(target.labels) < 2:
            raise TrainingError(f"The supervised {name} needs more than one class label.")
        if not self.takes_missing_classes and np.isnan(batch.values[:, batch.class_index]).any():
            raise TrainingError(f"The supervised {name} cannot use rows whose class is missing.")


def predictors_of(table: Table, task: Task) -> Batch:
    """Return a task's rows and attributes, with no class."""
    attributes = tuple(table.attributes[column] for column in task.columns)
    values = table.values.take(task.rows, axis=0)
    if task.columns != tuple(range(len(table.attributes))):
        values = values.take(np.array(task.columns, dtype=np.int64), axis=1)
    return Batch(attributes, values, table.weights[task.rows], None, table.data.is_sparse)


def in_range(columns: Ints, ranges: str, invert: bool, batch: Batch) -> Ints:
    """Return those of the columns that a filter's ``-R`` and ``-V`` choose."""
    chosen: Ints = columns[
        np.isin(columns, listed_columns(ranges, len(batch.attributes), invert=invert))
    ]
    return chosen


def java_int(value: float) -> int:
    """Return Java's cast to ``int``, which truncates, saturates, and makes 0 of NaN."""
    return 0 if np.isnan(value) else int(np.clip(value, -(2**31), 2**31 - 1))
