"""IBk: the nearest training rows vote."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from wekabridge.algorithms.ibk import distances, kernels
from wekabridge.algorithms.ibk.distances import BATCH, BLOCK, NUMERIC, Space
from wekabridge.algorithms.ibk.parameters import WEIGHTINGS, IBkParameters
from wekabridge.algorithms.ibk.spec import IBkSpec
from wekabridge.errors import TrainingError, UnsupportedError
from wekabridge.numerics import Flags, Floats, Ints
from wekabridge.numerics.lanes import aligned_zeros
from wekabridge.results import Parameters
from wekabridge.training import Learner, Partition, Subset, Table, Task, Trial
from wekabridge.training.table import for_kernels

_KINDS = {"numeric": NUMERIC, "nominal": distances.NOMINAL, "date": distances.DATE}
#: A kernel returns after about this many differences, so that Ctrl-C is seen.
_DIFFERENCES_PER_CALL = 2**30


class IBk(Learner[IBkSpec]):
    def check(self, columns: Subset) -> None:
        super().check(columns)
        if self.table.data.class_attribute.kind == "date":
            raise UnsupportedError(
                "The native IBk does not implement a date class, for which WEKA's predicts only 0."
            )

    def fit(self, tasks: Sequence[Task]) -> list[Parameters]:
        size = None if self.spec.cross_validate else len(self.table)
        return list(self.workers.map(self._fit_one, tasks, size))

    def _fit_one(self, task: Task) -> IBkParameters:
        spec, table, rows = self.spec, self.table, self.table.labelled(task.rows)
        rows = rows[-spec.window :] if spec.window > 0 else rows
        values = _cells(table, task.columns, rows)
        lows, highs = np.full(len(task.columns), np.inf), np.full(len(task.columns), -np.inf)
        is_other = _kinds(table, task.columns) != NUMERIC
        _widen(lows, highs, values, is_other)
        if table.data.is_sparse and len(rows):
            seen = np.where(
                _final_zeros(table, task.columns, values, table.targets[rows]), np.nan, values
            )
            seen[0] = values[0]
            lacks_zero = ~((seen <= 0).any(axis=0) & (seen >= 0).any(axis=0) | is_other)
            _refuse_lost_zeros(table, task.columns, lacks_zero & (values == 0).any(axis=0))
        parameters = IBkParameters(
            spec.neighbours,
            spec.weighting,
            spec.distance,
            spec.normalize,
            spec.window,
            lows,
            highs,
            values,
            table.targets[rows],
            table.weights[rows],
        )
        if not (spec.cross_validate and len(rows)):
            return parameters
        return replace(parameters, neighbours=self._best_count(parameters, task.columns))

    def _best_count(self, parameters: IBkParameters, columns: Subset) -> int:
        """Return the fewest neighbours that best predict each training row from the others."""
        count, most = len(parameters.rows), parameters.neighbours
        if count == 1 and most > 1:
            raise TrainingError("IBk -X needs at least two rows with a class.")
        search = _search(parameters, self.table, columns)
        _check_ranges(search[0], self.table, columns)
        errors, votes = np.zeros(min(most, count)), np.empty(self.table.class_count)
        step = _rows_per_call(parameters)
        for start in range(0, count, step):
            self.workers.check()
            rows = start, min(start + step, count)
            kernels.add_errors(*search, rows, votes, self.spec.mean_squared, errors)
        scored = np.flatnonzero(~np.isnan(errors))
        return int(scored[errors[scored].argmin()]) + 1 if len(scored) else most

    @staticmethod
    def predict(parameters: IBkParameters, table: Table, task: Task) -> Floats:
        queries = _cells(table, task.columns, task.rows)
        search = _search(parameters, table, task.columns)
        answers, step = np.empty((len(queries), table.class_count)), _rows_per_call(parameters)
        if table.data.is_sparse:
            is_final = _final_zeros(table, task.columns, queries, np.full(len(queries), np.nan))
            lacks_zero = (parameters.lows > 0) | (parameters.highs < 0)
            _refuse_lost_zeros(table, task.columns, lacks_zero & is_final.any(axis=0))
        for start in range(0, len(queries), step):
            part = slice(start, start + step)
            kernels.predict_rows(*search, queries[part], answers[part])
        _check_ranges(search[0], table, task.columns)
        return answers

    @staticmethod
    def after_predicting(parameters: IBkParameters, table: Table, task: Task) -> IBkParameters:
        """Return the model with its ranges as these rows leave them, which boosting keeps."""
        lows, highs = parameters.lows.copy(), parameters.highs.copy()
        is_other = _kinds(table, task.columns) != NUMERIC
        _widen(lows, highs, _cells(table, task.columns, task.rows), is_other)
        return replace(parameters, lows=lows, highs=highs)

    def cross_predict(
        self, trials: Sequence[Trial], validations: Sequence[Sequence[Partition]]
    ) -> list[Floats]:
        """The work is in predicting, so whole trials go to the threads."""

        def run(trial: Trial) -> Floats:
            subset, answers = trial[0], []
            for fold in validations[trial[1]]:
                self.workers.check()
                parameters = self._fit_one(Task(subset, fold.train_rows))
                answers.append(self.predict(parameters, self.table, Task(subset, fold.test_rows)))
            return np.concatenate(answers)

        return self.workers.map(run, trials, size=len(self.table) ** 2 // 250)


def _cells(table: Table, columns: Subset, rows: Ints) -> Floats:
    return distances.gather(table.values, rows, np.array(columns, dtype=np.int64))


def _kinds(table: Table, columns: Subset) -> Ints:
    return np.array([_KINDS[table.attributes[column].kind] for column in columns], dtype=np.int64)


def _widen(lows: Floats, highs: Floats, values: Floats, is_other: Flags) -> None:
    """Widen the ranges to hold the values. Those of attributes that are not numeric stay at 0."""
    distances.find_ranges(values, lows, highs)
    lows[is_other] = highs[is_other] = 0


def _rows_per_call(parameters: IBkParameters) -> int:
    return BATCH + _DIFFERENCES_PER_CALL // (1 + parameters.rows.size + len(parameters.rows))


def _search(
    parameters: IBkParameters, table: Table, columns: Subset
) -> tuple[Space, kernels.Voters, kernels.Scratch]:
    """Return what the kernels work on. The ranges are copies, so the model never changes."""
    count, width = parameters.rows.shape
    block_count = -(-count // BLOCK)
    rows, targets, weights = map(
        for_kernels, (parameters.rows, parameters.targets, parameters.weights)
    )
    space = Space(
        rows,
        _kinds(table, columns),
        parameters.lows.copy(),
        parameters.highs.copy(),
        aligned_zeros(block_count, width, BLOCK),
        parameters.normalize,
        parameters.distance == "EuclideanDistance",
    )
    distances.fill_blocks(space, 0, width)
    voters = kernels.Voters(
        targets,
        weights,
        parameters.neighbours,
        list(WEIGHTINGS).index(parameters.weighting),
        table.is_regression,
    )
    scratch = kernels.Scratch(
        np.empty((BATCH, width, 2)),
        aligned_zeros(BATCH, block_count * BLOCK),
        np.empty(count, dtype=np.int64),
    )
    return space, voters, scratch


def _check_ranges(space: Space, table: Table, columns: Subset) -> None:
    """WEKA's distances are then NaN, and its neighbours whichever rows come first."""
    is_finite = np.isfinite(space.highs - space.lows) | (space.lows > space.highs)
    if not is_finite.all():
        name = table.attributes[columns[is_finite.argmin()]].name
        raise UnsupportedError(
            f"The native IBk cannot use {name!r}, whose range is infinite. "
            "Correct its values, or leave it out with --ignore."
        )


def _final_zeros(table: Table, columns: Subset, values: Floats, targets: Floats) -> Any:
    """Mark the zeros that may come after a sparse row's last stored value."""
    is_final = np.logical_and.accumulate(values[:, ::-1] == 0, axis=1)[:, ::-1]
    precedes_class = np.array(columns) < table.data.class_index
    return is_final & ~np.outer(targets != 0, precedes_class)


def _refuse_lost_zeros(table: Table, columns: Subset, is_lost: Any) -> None:
    if is_lost.any():
        name = table.attributes[columns[is_lost.argmax()]].name
        raise UnsupportedError(
            f"WEKA's IBk leaves the final zeros of sparse rows out of the range of {name!r}, and "
            "the native one does not. Use dense data, or the weka engine."
        )
