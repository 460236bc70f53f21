"""ZeroR, which predicts the smoothed share of each class."""

from collections.abc import Sequence

import numpy as np

from wekabridge.algorithms.zero_r.parameters import ZeroRParameters
from wekabridge.algorithms.zero_r.spec import ZeroRSpec
from wekabridge.numerics import Floats
from wekabridge.results import Parameters
from wekabridge.training import Learner, Table, Task


class ZeroR(Learner[ZeroRSpec]):
    def fit(self, tasks: Sequence[Task]) -> list[Parameters]:
        return [ZeroRParameters(self.table.priors(task.rows)) for task in tasks]

    @staticmethod
    def predict(parameters: ZeroRParameters, table: Table, task: Task) -> Floats:
        return np.tile(parameters.priors, (len(task.rows), 1))
