"""The supervised Resample, which samples each class in turn and can even out their sizes."""

import numpy as np

from wekabridge.algorithms.resample import native
from wekabridge.algorithms.supervised_resample.spec import ResampleSpec
from wekabridge.numerics import Ints
from wekabridge.results.filter_parameters import Batch
from wekabridge.training.filters import java_int


class Resample(native.Resample[ResampleSpec]):
    takes_missing_classes = False

    def _groups(self, batch: Batch) -> list[tuple[Ints, int]]:
        spec, classes = self.spec, batch.values[:, batch.class_index]
        present, groups = np.unique(classes), []
        for label in present:
            rows = np.flatnonzero(classes == label)
            share = (1 - spec.bias) * len(rows) + spec.bias * len(classes) / len(present)
            size = java_int(spec.percent / 100 * share)
            groups.append((rows, size if spec.replacement else min(size, len(rows))))
        return groups
