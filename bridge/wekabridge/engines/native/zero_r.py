"""ZeroR, which predicts the smoothed share of each class."""

from collections.abc import Sequence

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.engines.native.kernels.naive_bayes import count_classes
from wekabridge.engines.native.learner import Learner
from wekabridge.engines.native.table import Table, Task
from wekabridge.parameters import Parameters, ZeroRParameters
from wekabridge.specs import ZeroRSpec


def priors(table: Table, rows: Ints) -> Floats:
    counts = np.empty(table.class_count)
    total = count_classes(table.classes, table.weights, table.labelled(rows), counts)
    return counts / total


class ZeroR(Learner[ZeroRSpec]):
    name = "ZeroR"
    kinds = ("numeric", "nominal", "date", "string", "relational")

    def fit(self, tasks: Sequence[Task]) -> list[Parameters]:
        return [ZeroRParameters(priors(self.table, task.rows)) for task in tasks]

    @staticmethod
    def predict(parameters: ZeroRParameters, table: Table, task: Task) -> Floats:
        return np.tile(parameters.priors, (len(task.rows), 1))
