"""From the weights of values to the weights of training rows."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from wekabridge.algorithms.weighted_naive_bayes.expert import Entry, expert_weights
from wekabridge.algorithms.weighted_naive_bayes.information import information_weights
from wekabridge.algorithms.weighted_naive_bayes.values import LEAST, ValueWeights, slots_of
from wekabridge.errors import TrainingError
from wekabridge.numerics import Floats
from wekabridge_arff import Dataset


class Weighing(NamedTuple):
    """The new weight of each row, and the cuts of each numeric attribute, by column."""

    row_weights: Floats
    cuts: dict[int, Floats]


def weigh(
    training: Dataset, table: Sequence[Entry], supervised_cuts: Callable[[], Mapping[int, Floats]]
) -> Weighing:
    """Weigh rows that all have a class, by an expert's table or, if it is empty, by themselves."""
    if (training.weights < 0).any():
        raise TrainingError("WeightedNaiveBayes cannot train on rows with negative weights.")
    if table:
        weights = expert_weights(table, training)
    else:
        weights = information_weights(training, supervised_cuts())
    by_column = dict(zip(training.predictors, weights, strict=True))
    cuts = {column: each.cuts for column, each in by_column.items() if each.cuts is not None}
    return Weighing(training.weights * _mean_weights(training.dense(), by_column), cuts)


def _mean_weights(values: Floats, by_column: Mapping[int, ValueWeights]) -> Floats:
    """A row with no known value has the least weight."""
    sums, counts = np.zeros(len(values)), np.zeros(len(values))
    for column, each in by_column.items():
        known = ~np.isnan(values[:, column])
        sums[known] += each.weights[slots_of(values[:, column][known], each.cuts)]
        counts += known
    return np.where(counts > 0, sums / np.maximum(counts, 1), LEAST)
