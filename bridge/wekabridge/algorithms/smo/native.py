"""SMO: a support vector machine for each pair of classes, which then vote."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np

from wekabridge.algorithms.normalize.native import Normalize
from wekabridge.algorithms.normalize.spec import NormalizeSpec
from wekabridge.algorithms.preparation import Preparation, indicators
from wekabridge.algorithms.replace_missing_values.native import ReplaceMissingValues
from wekabridge.algorithms.replace_missing_values.spec import ReplaceMissingValuesSpec
from wekabridge.algorithms.smo.cache import KEEPS_NONE
from wekabridge.algorithms.smo.calibration import calibrated, fit_calibrator
from wekabridge.algorithms.smo.machines import kernel_of, outputs, train_machine
from wekabridge.algorithms.smo.parameters import Machine, SMOParameters
from wekabridge.algorithms.smo.spec import SMOSpec
from wekabridge.algorithms.standardize.native import Standardize
from wekabridge.algorithms.standardize.spec import StandardizeSpec
from wekabridge.errors import TrainingError
from wekabridge.numerics import Floats, Ints
from wekabridge.numerics.java_random import generator, shuffle
from wekabridge.results import Parameters
from wekabridge.results.filter_parameters import Batch
from wekabridge.training import Learner, Partition, Table, Task, Trial
from wekabridge.training.filters import predictors_of


class SMO(Learner[SMOSpec]):
    def fit(self, tasks: Sequence[Task]) -> list[Parameters]:
        return list(self.workers.map(self._fit_one, tasks, self._work))

    @property
    def _work(self) -> int:
        """In the units of ``Workers.map``: a machine on 400 rows is already worth a thread."""
        return 20 * len(self.table) // self.table.class_count

    def _fit_one(self, task: Task) -> SMOParameters:
        spec, table, rows = self.spec, self.table, self.table.labelled(task.rows)
        rows = rows[table.weights[rows] > 0]
        if not len(rows):
            raise TrainingError("SMO needs at least one row with a class and a weight above 0.")
        preparation, batch = self._prepare(predictors_of(table, Task(task.columns, rows)))
        classes, random = table.classes[rows], generator(spec.seed)
        members = [np.flatnonzero(classes == label) for label in range(table.class_count)]
        # One generator shuffles all the pairs in turn.
        pairs = [
            (shuffle(random, np.concatenate([members[first], members[second]])), second)
            for first, second in combinations(range(table.class_count), 2)
        ]

        def fit_pair(pair: tuple[Ints, int]) -> Machine | None:
            order, second = pair
            if not len(order):
                return None
            signs = np.where(classes[order] == second, 1.0, -1.0)
            training = batch.values.take(order, axis=0), signs, batch.weights[order]
            machine = train_machine(spec, *training, table.math, self.workers)
            if not spec.calibrate:
                return machine
            calibrator = fit_calibrator(spec, machine, training, table.math, self.workers)
            return replace(machine, calibrator=calibrator)

        machines = tuple(self.workers.map(fit_pair, pairs, self._work))
        before = [table.attributes[i] for i in task.columns if i < table.data.class_index]
        is_last = len(before) == len(task.columns)
        position = None if is_last else len(indicators(before).outputs(before))
        return SMOParameters(preparation, kernel_of(spec), machines, position)

    def _prepare(self, batch: Batch) -> tuple[Preparation, Batch]:
        math, kept = self.table.math, np.arange(len(batch.attributes))
        filling, batch = ReplaceMissingValues(ReplaceMissingValuesSpec(), math).fit_apply(batch)
        batch = indicators(batch.attributes).apply(batch)
        if self.spec.scaling == 2:
            return Preparation(filling, kept), batch
        scaler = (
            Standardize(StandardizeSpec(), math)
            if self.spec.scaling
            else Normalize(NormalizeSpec(), math)
        )
        scaling = scaler.fit(batch)
        return Preparation(filling, kept, scaling), scaling.apply(batch)

    @staticmethod
    def predict(parameters: SMOParameters, table: Table, task: Task) -> Floats:
        batch = predictors_of(table, task)
        rows = parameters.preparation.convert(batch.attributes, batch.values)
        if parameters.is_calibrated:
            return calibrated(parameters, rows, table.class_count, table.math)
        votes = np.zeros((len(rows), table.class_count))
        pairs = combinations(range(table.class_count), 2)
        for machine, (first, second) in zip(parameters.machines, pairs, strict=True):
            if machine:
                is_second = outputs(machine, parameters.kernel, rows, table.math) > 0
                votes[:, first] += ~is_second
                votes[:, second] += is_second
        return votes / (len(parameters.machines) - parameters.machines.count(None))

    def cross_predict(
        self, trials: Sequence[Trial], validations: Sequence[Sequence[Partition]]
    ) -> list[Floats]:
        """The polynomial kernel's cache changes only the printed model, which nobody sees here."""
        if self.spec.is_rbf or self.spec.cache_size == KEEPS_NONE:
            return super().cross_predict(trials, validations)
        uncached = SMO(replace(self.spec, cache_size=KEEPS_NONE), self.table, self.workers)
        return uncached.cross_predict(trials, validations)
