"""SMO's ``-M``: a logistic model of each machine's output, and one distribution from them all."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from wekabridge.algorithms.logistic import native as logistic
from wekabridge.algorithms.logistic.parameters import LogisticParameters
from wekabridge.algorithms.smo.machines import kernel_of, outputs, train_machine
from wekabridge.algorithms.smo.parameters import OUTPUT, Machine, SMOParameters
from wekabridge.algorithms.smo.spec import SMOSpec
from wekabridge.errors import TrainingError
from wekabridge.numerics import Floats
from wekabridge.numerics.arithmetic import sums_in_order
from wekabridge.numerics.java_math import MathCode
from wekabridge.numerics.java_random import generator
from wekabridge.results.filter_parameters import Batch
from wekabridge.training import Workers
from wekabridge.training.folds import cross_validation

_SETTLED = 0.001


def fit_calibrator(
    spec: SMOSpec,
    machine: Machine,
    training: tuple[Floats, Floats, Floats],
    math: MathCode,
    workers: Workers,
) -> LogisticParameters:
    """Fit to the outputs on the machine's own rows, or to those of a cross-validation."""
    (rows, signs, weights), kernel = training, kernel_of(spec)
    classes, folds = (signs > 0).astype(np.int64), min(spec.calibration_folds, len(rows))
    if folds == 1:
        raise TrainingError(
            "SMO -V needs at least two folds, and two rows for each pair of classes."
        )
    tests = [(machine, np.arange(len(rows)))]
    if folds > 0:
        tests = [
            (train_machine(spec, rows[train], signs[train], weights[train], math, workers), test)
            for train, test in cross_validation(len(rows), classes, folds, generator(spec.seed))
        ]
    found = np.concatenate([outputs(each, kernel, rows[test], math) for each, test in tests])
    order = np.concatenate([test for _, test in tests])
    batch = Batch(OUTPUT, found.reshape(-1, 1), weights[order])
    return logistic.train(spec.calibrator_spec(), batch, classes[order], 2, math, workers)


def calibrated(parameters: SMOParameters, rows: Floats, class_count: int, math: MathCode) -> Floats:
    pairs = []
    for machine, (first, second) in zip(
        parameters.machines, combinations(range(class_count), 2), strict=True
    ):
        if machine and machine.calibrator:
            found = outputs(machine, parameters.kernel, rows, math).reshape(-1, 1)
            batch = Batch(OUTPUT, found, np.ones(len(rows)))
            shares = logistic.probabilities(machine.calibrator, batch, math)
            if class_count == 2:
                return shares
            pairs.append((first, second, machine.total_weight, shares[:, 0]))
        else:
            pairs.append((first, second, 0.0, np.zeros(len(rows))))
    return _coupled(pairs, class_count)


def _coupled(pairs: Sequence[tuple[int, int, float, Floats]], class_count: int) -> Floats:
    """Hastie and Tibshirani's pairwise coupling. Each row stops as soon as it has settled."""

    def wins(shares: Sequence[Floats]) -> Floats:
        totals = np.zeros((class_count, len(shares[0])))
        for (first, second, weight, _), share in zip(pairs, shares, strict=True):
            totals[first] += weight * share
            totals[second] += weight * (1 - share)
        return totals

    observed = wins([shares for *_, shares in pairs])
    answers, moving = np.full(observed.shape, 1 / class_count), np.arange(observed.shape[1])
    while len(moving):
        before, wanted = answers[:, moving], observed[:, moving]
        expected = wins([before[i] / (before[i] + before[j]) for i, j, *_ in pairs])
        is_out = (wanted == 0) | (expected == 0)
        after = np.where(is_out, 0.0, before * (wanted / expected))
        totals = sums_in_order(after, 0)
        if not (abs(totals) > 0).all():
            raise TrainingError(
                "SMO -M cannot join its pairs' probabilities for some of these rows."
            )
        answers[:, moving] = after / totals
        moving = moving[np.where(is_out, before > 0, abs(before - after) > _SETTLED).any(axis=0)]
    return np.ascontiguousarray(answers.T)
