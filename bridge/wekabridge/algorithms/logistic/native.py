"""Logistic: multinomial logistic regression with a ridge."""

from collections.abc import Sequence

import numpy as np

from wekabridge.algorithms.entropy import logarithm
from wekabridge.algorithms.logistic import likelihood
from wekabridge.algorithms.logistic.likelihood import BLOCK, Problem
from wekabridge.algorithms.logistic.optimiser import minimise
from wekabridge.algorithms.logistic.parameters import LogisticParameters
from wekabridge.algorithms.logistic.spec import LogisticSpec
from wekabridge.algorithms.preparation import Preparation
from wekabridge.algorithms.replace_missing_values.native import ReplaceMissingValues
from wekabridge.algorithms.replace_missing_values.spec import ReplaceMissingValuesSpec
from wekabridge.errors import TrainingError
from wekabridge.numerics import Floats, Ints
from wekabridge.numerics.arithmetic import sum_in_order
from wekabridge.numerics.bulk_math import exponentials
from wekabridge.numerics.java_math import MathCode
from wekabridge.numerics.lanes import aligned_zeros
from wekabridge.results import Parameters
from wekabridge.results.filter_parameters import Batch
from wekabridge.training import Learner, Table, Task, Workers
from wekabridge.training.filters import predictors_of
from wekabridge.training.table import for_kernels


class Logistic(Learner[LogisticSpec]):
    def fit(self, tasks: Sequence[Task]) -> list[Parameters]:
        table = self.table
        size = len(table) * (table.class_count - 1) * len(table.predictors) // 4
        return list(self.workers.map(self._fit_one, tasks, size))

    def _fit_one(self, task: Task) -> LogisticParameters:
        table, rows = self.table, self.table.labelled(task.rows)
        batch = predictors_of(table, Task(task.columns, rows))
        return train(
            self.spec, batch, table.classes[rows], table.class_count, table.math, self.workers
        )

    @staticmethod
    def predict(parameters: LogisticParameters, table: Table, task: Task) -> Floats:
        return probabilities(parameters, predictors_of(table, task), table.math)


def train(
    spec: LogisticSpec,
    batch: Batch,
    classes: Ints,
    class_count: int,
    math: MathCode,
    workers: Workers,
) -> LogisticParameters:
    if not len(classes):
        raise TrainingError("Logistic needs at least one row with a class.")
    filling, filled = ReplaceMissingValues(ReplaceMissingValuesSpec(), math).fit_apply(batch)
    preparation = Preparation(filling, _useful_columns(filled))
    values = preparation.convert(filled.attributes, filled.values)
    centres, scales = _centres_and_scales(values, batch.weights, spec.standardize)
    blocks, rows = _laid_out(values, centres, scales)
    width, weights = blocks.shape[1], np.concatenate([batch.weights, np.zeros(BLOCK)])
    sums = aligned_zeros(class_count - 1, -(-width // BLOCK) * BLOCK)
    scratch = _scratch(len(blocks), class_count)
    problem = Problem(blocks, rows, classes, weights, *scratch, sums, spec.ridge, math)

    counts = np.bincount(classes, minlength=class_count)
    logs = np.array([logarithm(math, count + 1.0) for count in counts.tolist()])
    start = np.zeros((class_count - 1, width))
    start[:, 0] = logs[:-1] - logs[-1]
    found = minimise(problem, start.ravel(), spec.max_iterations, workers).reshape(start.shape)

    found[:, 1:] /= scales
    terms = np.column_stack([found[:, 0], -(found[:, 1:] * centres)])
    found[:, 0] = np.add.accumulate(terms, axis=1)[:, -1]
    odds_ratios = exponentials(math, found[:, 1:])
    return LogisticParameters(preparation, found, odds_ratios, spec.ridge, spec.decimals)


def probabilities(parameters: LogisticParameters, batch: Batch, math: MathCode) -> Floats:
    values = parameters.preparation.convert(batch.attributes, batch.values)
    blocks, _ = _laid_out(values, np.zeros(values.shape[1]), np.ones(values.shape[1]))
    point = for_kernels(parameters.coefficients).ravel()
    class_count = len(parameters.coefficients) + 1
    answers = np.empty((len(values), class_count))
    likelihood.find_probabilities(math, blocks, point, *_scratch(len(blocks), class_count), answers)
    return answers


def _useful_columns(batch: Batch) -> Ints:
    """WEKA's RemoveUseless drops a constant, and a nominal attribute that names the rows."""
    # To Java's Double, 0 and -0 differ.
    bits, count = batch.values.view(np.int64), len(batch.values)
    is_useful = (bits != bits[0]).any(axis=0)
    for column, attribute in enumerate(batch.attributes):
        if attribute.kind == "nominal" and len(attribute.labels) > count / 2:
            is_useful[column] &= len(np.unique(bits[:, column])) / count * 100 <= 99
    return np.flatnonzero(is_useful)


def _centres_and_scales(
    values: Floats, weights: Floats, standardize: bool
) -> tuple[Floats, Floats]:
    """Return means and deviations, or 0 and 1 for a column that is left as it is."""
    total = sum_in_order(weights)
    if total <= 1 and len(weights) > 1:
        raise TrainingError(f"Logistic needs row weights that add up to more than 1, not {total}.")
    sums, squares = np.zeros((2, values.shape[1]))
    likelihood.add_moments(values, weights, sums, squares)
    means = sums / total
    deviations = np.sqrt(abs(squares - total * means * means) / (total - 1))
    is_scaled = standardize & (deviations != 0)
    return np.where(is_scaled, means, 0.0), np.where(is_scaled, deviations, 1.0)


def _laid_out(values: Floats, centres: Floats, scales: Floats) -> tuple[Floats, Floats]:
    count, width = len(values), values.shape[1] + 1
    blocks = aligned_zeros(-(-count // BLOCK), width, BLOCK)
    rows = aligned_zeros(count + BLOCK // 8, -(-width // 8) * 8)
    likelihood.lay_out(values, centres, scales, blocks, rows)
    return blocks, rows


def _scratch(block_count: int, class_count: int) -> tuple[Floats, Floats]:
    scores = aligned_zeros(block_count, class_count - 1, BLOCK)
    return scores, aligned_zeros(class_count + likelihood.SCRATCH_LINES, BLOCK)
