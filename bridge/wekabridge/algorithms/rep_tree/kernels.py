"""Growing a REPTree, from the steps of a RandomTree."""

from typing import NamedTuple

import numpy as np

from wekabridge.algorithms.entropy import NEGLIGIBLE
from wekabridge.algorithms.random_tree import nodes as steps
from wekabridge.algorithms.random_tree.entropy_splits import ordered_gain, whole_gain
from wekabridge.algorithms.random_tree.ordering import first_missing, sort_freely
from wekabridge.algorithms.random_tree.variance_splits import (
    ABOVE_ZERO,
    moments,
    scatter,
    scatter_gain,
)
from wekabridge.algorithms.random_tree.workspace import (
    LABEL_COUNT,
    MISSING_RANK,
    SCATTER,
    WEIGHT,
    Data,
    Indices,
    Nodes,
    Sample,
    Stack,
    Work,
)
from wekabridge.numerics.compile import inlined, lean_kernel
from wekabridge.numerics.sort import ROW_BITS


class Rules(NamedTuple):
    min_weight: float
    min_variance: float
    max_depth: int
    class_is_first: bool


@lean_kernel
def grow(
    data: Data,
    sample: Sample,
    rules: Rules,
    places: Indices,
    stack: Stack,
    work: Work,
    nodes: Nodes,
) -> int:
    """Return the number of nodes, or one of the codes in ``nodes.py``.

    WEKA sorts the rows once by each attribute, and every node keeps those orders. ``places`` has
    each row's place in them, and is not read in a whole node.
    """
    steps.push_root(stack, sample.weights)
    root_weight, variance = steps.count_root(data, sample.rows, sample.weights, nodes)
    waiting = node_count = int(np.int64(1))
    while waiting:
        waiting -= 1
        node, depth, start, count = steps.peek(stack, waiting)
        nodes.attributes[node], nodes.has_answer[node], sums = -1, count > 0, nodes.sums[node]
        if count == 0:
            continue
        weight, is_pure = steps.weight_and_purity(sums)
        weight = sums[WEIGHT] if data.is_regression else weight if node else root_weight
        steps.load_rows(data, sample.rows, stack, work, start, count)
        classes, is_whole, before = len(sums), False, 0.0
        if not data.is_regression:
            classes, is_whole = steps.load_classes(data, work, count, sample.is_complete)
        if is_whole:
            before = steps.whole_entropy(data, work, classes)
        is_leaf = weight < 2 * rules.min_weight or 0 <= rules.max_depth <= depth

        best, chosen, threshold = 0.0, 0, 0.0
        for attribute in range(len(sample.columns)):
            column, known, keys = sample.columns[attribute], count, work.keys[:count]
            if not is_whole:
                known = _arrange(data, work, column, count, places[attribute])
            if data.is_regression and attribute == 0:
                sums[SCATTER] = scatter(*moments(work, keys))
                is_pure = sums[SCATTER] / weight < rules.min_variance * variance
            if is_leaf or is_pure:
                break
            to_beat = best if best > NEGLIGIBLE else NEGLIGIBLE
            if is_whole:
                gain, place = whole_gain(data, work, column, count, classes, before, to_beat)
            elif data.is_regression:
                gain, place = scatter_gain(work, data.facts[column, LABEL_COUNT], keys, known)
            else:
                gain, place = ordered_gain(
                    data, work, column, keys, known, classes, ABOVE_ZERO, to_beat
                )
            # WEKA starts from the first column's gain, even if that is NaN. The class's is 0.
            if gain > best or (attribute == 0 and not rules.class_is_first):
                best, chosen = gain, attribute
                threshold = steps.keep_split(data, work, column, place, classes, is_whole)
        if not best > NEGLIGIBLE:
            continue
        branches = steps.branch_count(data, sample.columns[chosen])
        if _heavy_branches(data, work, branches, classes, rules.min_weight) < 2:
            continue
        nodes.attributes[node], nodes.thresholds[node] = chosen, threshold
        code = steps.split(data, sample, stack, work, nodes, waiting, node_count, classes)
        if code:
            return code
        waiting, node_count = waiting + branches, node_count + branches
    return node_count


@inlined
def _arrange(data: Data, work: Work, column: int, count: int, places: Indices) -> int:
    """Make the keys of an attribute, and return the place of the first without a value."""
    keys, ranks = work.keys[:count], data.ranks[column]
    for index in range(count):
        keys[index] = np.int64(places[work.positions[index]]) << ROW_BITS | index
    sort_freely(keys, len(places), work.spare_keys, work.buckets, work.scores)
    for index in range(count):
        row = np.uint32(keys[index])
        keys[index] = np.int64(ranks[work.rows[row]]) << ROW_BITS | row
    return first_missing(keys, data.facts[column, MISSING_RANK], work.rows, data.values[column])


@inlined
def _heavy_branches(data: Data, work: Work, branches: int, classes: int, least: float) -> int:
    count = 0
    for branch in range(branches):
        weight = steps.weight_and_purity(work.best_table[branch, :classes])[0]
        count += (work.best_table[branch, WEIGHT] if data.is_regression else weight) >= least
    return count
