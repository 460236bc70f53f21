"""NaiveBayes on many attribute subsets of one fold, sharing what they have in common.

WEKA sorts the training rows by each numeric attribute in turn and then sums in the final order.
Subsets that begin alike share those sorts, and an attribute is refitted only in a new order.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wekabridge.algorithms.naive_bayes.kernels import (
    fit_counts,
    fit_normals,
    group_by_class,
    multiply_in,
    normal_likelihoods,
    round_values,
)
from wekabridge.numerics import Floats, Ints
from wekabridge.numerics.compile import inlined, kernel
from wekabridge.numerics.java_math import MathCode
from wekabridge.numerics.sort import Ranks, sort_rows
from wekabridge.training.tallies import count_classes


class Columns(NamedTuple):
    """A table, attribute by attribute. A numeric attribute has a ``label_counts`` of 0."""

    values: Floats
    ranks: Ranks
    label_counts: Ints
    classes: Ints
    weights: Floats
    whole_weights: bool
    math: MathCode


class PreparedFold(NamedTuple):
    """What no subset changes about a fold.

    Attribute a's rounded test values are ``points[starts[a]:starts[a + 1]]``, and
    ``slots[a]`` gives each test row's place among them.
    """

    train_rows: Ints
    precisions: Floats
    points: Floats
    starts: Ints
    slots: Ints


@inlined
def _resort(
    orders: Ints, previous: Ints, chain: Ints, ranks: Ranks, tied: NDArray[np.uint8]
) -> bool:
    """Make ``orders[n]`` the order after the chain's first n sorts. Say if the last is new."""
    shared = 0
    while shared < len(chain) and chain[shared] == previous[shared] >= 0:
        shared += 1
    if shared == len(chain) or chain[shared] == previous[shared]:
        return False
    for depth in range(shared, len(chain)):
        if chain[depth] < 0:
            break
        for position in range(orders.shape[1]):
            orders[depth + 1, position] = orders[depth, position]
        sort_rows(orders[depth + 1], ranks[chain[depth]], tied)
    return True


@kernel
def subset_products(
    table: Columns,
    fold: PreparedFold,
    subsets: Ints,
    chains: Ints,
    tied: NDArray[np.uint8],
    out: Floats,
) -> None:
    """Write each subset's products for the fold's test rows.

    A subset's row of ``chains`` lists the sorts that decide its order. Both are padded with -1.
    """
    class_count, test_count = out.shape[2], fold.slots.shape[1]
    orders = np.empty((chains.shape[1] + 1, len(fold.train_rows)), dtype=np.int64)
    for position, row in enumerate(fold.train_rows):
        orders[0, position] = row
    grouped, ends = np.empty_like(fold.train_rows), np.empty(class_count, dtype=np.int64)
    rounded = np.empty(table.values.shape)
    likelihoods = np.empty((len(fold.points), class_count))
    fitted_in = np.full(len(table.values), -1)
    priors, totals = np.empty(class_count), np.empty(class_count)
    moments = np.empty((3, class_count))
    means, deviations = moments[0], moments[1]
    for index in range(len(subsets)):
        depth = 0
        for attribute in chains[index]:
            depth += attribute >= 0
        order = orders[depth]
        previous = chains[index - 1] if index else np.full(chains.shape[1], -1)
        if _resort(orders, previous, chains[index], table.ranks, tied) or index == 0:
            version = index
            group_by_class(table.classes, table.weights, order, grouped, ends)
            if index == 0 or not table.whole_weights:
                prior_total = count_classes(table.classes, table.weights, order, priors)
        products = out[index]
        for row in range(test_count):
            for label in range(class_count):
                products[row, label] = priors[label] / prior_total
        for attribute in subsets[index]:
            if attribute < 0:
                break
            start, stop = fold.starts[attribute], fold.starts[attribute + 1]
            by_point, values = likelihoods[start:stop], table.values[attribute]
            is_new = fitted_in[attribute] < 0
            if table.label_counts[attribute] == 0 and fitted_in[attribute] != version:
                precision, levels = fold.precisions[attribute], rounded[attribute]
                if is_new:
                    round_values(values, precision, levels)
                fit_normals(values, levels, table.weights, grouped, ends, precision, moments)
                normal_likelihoods(
                    table.math, fold.points[start:stop], precision, means, deviations, by_point
                )
            elif is_new or (fitted_in[attribute] != version and not table.whole_weights):
                counts = np.empty((class_count, len(by_point)))
                fit_counts(values, table.classes, table.weights, order, counts, totals)
                for value in range(len(by_point)):
                    for label in range(class_count):
                        by_point[value, label] = counts[label, value] / totals[label]
            fitted_in[attribute] = version
            multiply_in(products, by_point, fold.slots[attribute])
