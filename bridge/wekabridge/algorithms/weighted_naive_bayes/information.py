"""Weights from the training rows: how much each value says about the class.

Only operations that IEEE 754 defines exactly are used, in a fixed order, so every machine finds
the same weights.
"""

from collections.abc import Mapping

import numpy as np

from wekabridge.algorithms.weighted_naive_bayes.values import (
    GREATEST,
    LEAST,
    ValueWeights,
    slots_of,
)
from wekabridge.numerics import Floats
from wekabridge.numerics.arithmetic import sums_in_order
from wekabridge_arff import Dataset

_LN2 = 0.6931471805599453
_ROUNDING_NOISE = 1e-12


def information_weights(data: Dataset, cuts: Mapping[int, Floats]) -> list[ValueWeights]:
    """Return each predictor's weights: 1 for no information, 10 for the most, to two decimals."""
    tables = class_tables(data, cuts)
    if not tables:
        return []
    classes = data.dense()[:, data.class_index].astype(np.int64)
    class_weights = np.bincount(classes, data.weights, len(data.labels)).astype(np.float64)
    information = _divergences(np.concatenate(tables), class_weights)
    most = information.max(initial=0)
    shares = information / most if most > _ROUNDING_NOISE else np.zeros(len(information))
    weights = np.rint(100 * (LEAST + (GREATEST - LEAST) * shares)) / 100
    parts = np.split(weights, np.cumsum([len(table) for table in tables])[:-1])
    return [
        ValueWeights(part, cuts.get(column))
        for column, part in zip(data.predictors, parts, strict=True)
    ]


def class_tables(data: Dataset, cuts: Mapping[int, Floats]) -> list[Floats]:
    """Return each predictor's sums of row weights, by label or bin and then by class."""
    values, class_count, tables = data.dense(), len(data.labels), []
    classes = values[:, data.class_index].astype(np.int64)
    for column in data.predictors:
        known = ~np.isnan(values[:, column])
        size = len(cuts[column]) + 1 if column in cuts else len(data.attributes[column].labels)
        cells = slots_of(values[:, column][known], cuts.get(column)) * class_count + classes[known]
        sums = np.bincount(cells, data.weights[known], size * class_count)
        tables.append(sums.astype(np.float64).reshape(size, class_count))
    return tables


def _divergences(table: Floats, class_weights: Floats) -> Floats:
    """Return the Kullback-Leibler divergence of each value's classes from those of all rows."""
    present = class_weights > 0
    if not present.any():
        return np.zeros(len(table))
    table, priors = table[:, present], class_weights[present] / sums_in_order(class_weights, 0)
    # One imagined row, shared out as the classes are, keeps a rare value from looking certain.
    shares = (table + priors) / (sums_in_order(table, 1) + 1)[:, np.newaxis]
    return np.maximum(sums_in_order(shares * _log(shares / priors), 1), 0)


def _log(values: Floats) -> Floats:
    """The natural logarithm by its atanh series, since numpy's varies with the processor."""
    fractions, exponents = np.frexp(values)
    ratios = (fractions - 1) / (fractions + 1)
    series = np.zeros_like(ratios)
    for odd in range(35, 0, -2):
        series = series * (ratios * ratios) + 1 / odd
    logarithms: Floats = exponents * _LN2 + 2 * ratios * series
    return logarithms
