"""What the engine and the wrapper need from a classifier."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Generic, TypeVar

import numpy as np

from wekabridge.errors import TrainingError, UnsupportedError
from wekabridge.numerics import Floats, Ints
from wekabridge.results import Parameters, Watcher, ignore_progress
from wekabridge.specs import Spec
from wekabridge.training.folds import Partition
from wekabridge.training.table import Subset, Table, Task
from wekabridge.training.workers import Workers
from wekabridge_arff import Attribute

#: A subset, and the number of the cross-validation to run it through.
Trial = tuple[Subset, int]
Settings = TypeVar("Settings", bound=Spec)


def check_class(spec: Spec, target: Attribute) -> None:
    kind = "numeric" if target.kind == "date" else target.kind
    if kind not in spec.class_kinds:
        raise TrainingError(
            f"{spec.short_name()} cannot predict the {target.kind} class {target.name!r}."
        )


def check_data(spec: Spec, table: Table, columns: Subset) -> None:
    name, attributes = spec.short_name(), table.attributes
    # Such a class looks weights up by position, so those of unused attributes count too.
    if spec.takes_attribute_weights and any(each.weight != 1 for each in attributes):
        raise UnsupportedError(f"The native {name} does not implement attribute weights.")
    check_class(spec, table.data.class_attribute)
    if table.class_count < 2 and not table.is_regression:
        raise TrainingError(f"{name} needs a class with at least two labels.")
    for attribute in (attributes[column] for column in columns):
        if attribute.kind not in spec.attribute_kinds:
            raise TrainingError(
                f"{name} cannot use the {attribute.kind} attribute {attribute.name!r}. "
                "Leave it out with --ignore (in Python, Dataset.without)."
            )
        if attribute.weight != 1:
            raise TrainingError(
                f"{name} cannot use attribute weights, and {attribute.name!r} has one."
            )


class Learner(ABC, Generic[Settings]):
    """Trains one configuration on parts of one table, many at a time."""

    #: The engine sets it on the outermost learner alone.
    progress: Watcher = staticmethod(ignore_progress)
    #: False if names and labels cannot affect it, so that tables may be stacked despite them.
    reads_labels = True

    def __init__(self, spec: Settings, table: Table, workers: Workers) -> None:
        self.spec = spec
        self.table = table
        self.workers = workers

    @abstractmethod
    def fit(self, tasks: Sequence[Task]) -> list[Parameters]:
        """Train on each task."""

    @staticmethod
    @abstractmethod
    def predict(parameters: Any, table: Table, task: Task) -> Floats:
        """Return the class probabilities of a task's rows, from what :meth:`fit` gave."""

    def check(self, columns: Subset) -> None:
        """Refuse the attributes that WEKA's class refuses."""
        check_data(self.spec, self.table, columns)

    def check_rows(self, rows: Ints) -> None:
        """Refuse rows that WEKA's class declares it cannot take, and that :meth:`fit` lets by."""

    def trials_ahead(self, trials: Sequence[Trial], available: int, folds: int) -> int:
        """Return how many trials that may not be needed are worth running beside these."""
        return 0

    def cross_predict(
        self, trials: Sequence[Trial], validations: Sequence[Sequence[Partition]]
    ) -> list[Floats]:
        """Return each trial's probabilities, pooled in the order of its folds.

        Later calls only add to the validations, so a learner may keep what it makes of them.
        """
        tasks = [
            Task(subset, fold.train_rows) for subset, run in trials for fold in validations[run]
        ]
        fitted = iter(self.fit(tasks))
        return [
            np.concatenate(
                [
                    self.predict(next(fitted), self.table, Task(subset, fold.test_rows))
                    for fold in validations[run]
                ]
            )
            for subset, run in trials
        ]

    def cross_classify(
        self, trials: Sequence[Trial], validations: Sequence[Sequence[Partition]]
    ) -> list[Floats]:
        """Like :meth:`cross_predict`, but only each row's most probable class need be right."""
        return self.cross_predict(trials, validations)
