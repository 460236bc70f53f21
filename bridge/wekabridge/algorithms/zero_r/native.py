"""ZeroR, which predicts the smoothed share of each class, or a numeric class's mean."""

from collections.abc import Sequence

import numpy as np

from wekabridge.algorithms.zero_r.parameters import ZeroRParameters
from wekabridge.algorithms.zero_r.spec import ZeroRSpec
from wekabridge.numerics import Floats, Ints
from wekabridge.numerics.arithmetic import sum_in_order
from wekabridge.results import Parameters
from wekabridge.training import Learner, Table, Task


def zero_r(table: Table, rows: Ints) -> ZeroRParameters:
    rows = table.labelled(rows)
    if table.is_regression and not sum_in_order(table.weights[rows]) > 1e-6:
        # With next to no weight, WEKA leaves the sum undivided.
        return ZeroRParameters(np.array([sum_in_order(table.weights[rows] * table.targets[rows])]))
    return ZeroRParameters(table.priors(rows))


class ZeroR(Learner[ZeroRSpec]):
    def fit(self, tasks: Sequence[Task]) -> list[Parameters]:
        return [zero_r(self.table, task.rows) for task in tasks]

    @staticmethod
    def predict(parameters: ZeroRParameters, table: Table, task: Task) -> Floats:
        return np.tile(parameters.priors, (len(task.rows), 1))
