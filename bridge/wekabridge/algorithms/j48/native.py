"""J48, WEKA's C4.5 decision tree."""

import threading
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from statistics import NormalDist

import numpy as np

from wekabridge.algorithms.entropy import NEGLIGIBLE
from wekabridge.algorithms.j48.grower import Columns, Grower
from wekabridge.algorithms.j48.parameters import J48Parameters
from wekabridge.algorithms.j48.prediction import predict_rows
from wekabridge.algorithms.j48.spec import J48Spec
from wekabridge.algorithms.j48.state import EndlessTreeError, Rules
from wekabridge.errors import TrainingError
from wekabridge.numerics import Floats, Ints
from wekabridge.numerics.java_random import generator, shuffle
from wekabridge.results import Parameters
from wekabridge.training import Learner, Partition, Table, Task, Trial, Workers
from wekabridge.training.sampling import gather_classes


class J48(Learner[J48Spec]):
    def __init__(self, spec: J48Spec, table: Table, workers: Workers) -> None:
        super().__init__(spec, table, workers)
        self._local = threading.local()

    def fit(self, tasks: Sequence[Task]) -> list[Parameters]:
        return list(self.workers.map(self._fit_one, tasks, self._size(tasks)))

    def cross_predict(
        self, trials: Sequence[Trial], validations: Sequence[Sequence[Partition]]
    ) -> list[Floats]:
        """Test each tree in the thread that grew it, and keep none."""

        def run_trial(trial: Trial) -> Floats:
            subset, run = trial
            return np.concatenate(
                [
                    self.predict(self._fit_one(Task(subset, train)), self.table, Task(subset, test))
                    for train, test in validations[run]
                ]
            )

        tasks = [Task(subset, validations[run][0].train_rows) for subset, run in trials]
        return self.workers.map(run_trial, trials, self._size(tasks))

    @staticmethod
    def predict(parameters: J48Parameters, table: Table, task: Task) -> Floats:
        tree, out = parameters, np.empty((len(task.rows), table.class_count))
        columns = np.array(task.columns or (0,)).take(tree.attributes)
        predict_rows(
            (tree.kinds, columns, tree.branches, tree.first_children, tree.empty),
            tree.cuts,
            tree.class_weights,
            tree.branch_weights,
            tree.laplace,
            table.columns,
            task.rows,
            np.empty((len(columns), 2), dtype=np.int64),
            np.empty_like(tree.class_weights),
            out,
        )
        return out

    @staticmethod
    def classify(parameters: J48Parameters, table: Table, task: Task) -> Ints:
        """Return ``classifyInstance``, which ignores -A and gives near ties to the first class."""
        probabilities = J48.predict(replace(parameters, laplace=False), table, task)
        labels, best = np.zeros(len(task.rows), dtype=np.int64), np.full(len(task.rows), -1.0)
        for label, column in enumerate(probabilities.T):
            is_better = column - best > NEGLIGIBLE
            labels[is_better], best[is_better] = label, column[is_better]
        return labels

    def _size(self, tasks: Sequence[Task]) -> int:
        """Return the rows that a tree visits, roughly. It also makes what the threads share."""
        widest = max((len(task.columns) for task in tasks), default=0)
        return len(self._shared.table) * (1 + widest)

    def _fit_one(self, task: Task) -> J48Parameters:
        self.workers.check()
        if not hasattr(self._local, "grower"):
            self._local.grower = Grower(self._shared, self._rules())
        spec, rows = self.spec, self.table.labelled(task.rows)
        parts = self._hold_out(rows) if spec.reduced_error_pruning else (rows, None)
        try:
            nodes, class_weights, branch_weights = self._local.grower.grow(task, *parts)
        except EndlessTreeError:
            raise TrainingError(
                "J48 cannot put a threshold between values that are infinite, or nearly so. "
                "Correct those values, or leave their attribute out with --ignore."
            ) from None
        return J48Parameters(
            nodes["kind"].copy(),
            nodes["attribute"].copy(),
            nodes["cut"].copy(),
            nodes["branches"].copy(),
            nodes["is_empty"].copy(),
            class_weights,
            branch_weights,
            spec.prune,
            spec.binary_splits,
            spec.laplace,
        )

    def _hold_out(self, rows: Ints) -> Partition:
        """Hold out the last fold. WEKA 3.9.6 shuffles only the other rows, and only afterwards."""
        folds = self.spec.folds
        if folds > len(rows):
            raise TrainingError(
                f"J48 -R -N {folds} needs at least {folds} rows with a class, and has {len(rows)}."
            )
        gather_classes(rows, self.table.classes)
        *kept, held_out = (rows[fold::folds] for fold in range(folds))
        return Partition(shuffle(generator(self.spec.seed), np.concatenate(kept)), held_out.copy())

    @cached_property
    def _shared(self) -> Columns:
        return Columns(self.table)

    def _rules(self) -> Rules:
        spec, confidence = self.spec, np.float32(self.spec.confidence)
        level = float(np.float32(1) - confidence)
        if level == 1:
            raise TrainingError(f"J48 cannot prune with a -C as small as {spec.confidence:g}.")
        return Rules(
            min_leaf=float(spec.min_leaf),
            binary_splits=spec.binary_splits,
            mdl_correction=spec.mdl_correction,
            actual_thresholds=spec.actual_thresholds,
            collapses=spec.collapse and not spec.reduced_error_pruning,
            prunes=spec.prune and not spec.reduced_error_pruning,
            raises=spec.subtree_raising,
            confidence=float(confidence),
            deviations=NormalDist().inv_cdf(level),
            has_negative_weights=self._shared.has_negative_weights,
        )
