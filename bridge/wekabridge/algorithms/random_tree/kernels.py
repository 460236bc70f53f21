"""Growing a RandomTree, depth first, and fitting it again to rows that were held out."""

from typing import NamedTuple

import numpy as np

from wekabridge.algorithms.entropy import NEGLIGIBLE
from wekabridge.algorithms.random_tree import nodes as steps
from wekabridge.algorithms.random_tree.entropy_splits import LARGEST, ordered_gain, whole_gain
from wekabridge.algorithms.random_tree.ordering import first_missing, sort_freely
from wekabridge.algorithms.random_tree.variance_splits import moments, scatter, scatter_gain
from wekabridge.algorithms.random_tree.workspace import (
    LABEL_COUNT,
    LOWEST_TIE,
    MEAN,
    MISSING_RANK,
    RANK_COUNT,
    SCATTER,
    WEIGHT,
    Data,
    Nodes,
    Sample,
    Stack,
    Work,
)
from wekabridge.numerics import Flags, Floats, Ints
from wekabridge.numerics.compile import inlined, lean_kernel
from wekabridge.numerics.java_random import next_int
from wekabridge.numerics.sort import ROW_BITS, sort_keys


class Rules(NamedTuple):
    tries: int
    min_weight: float
    min_variance: float
    max_depth: int
    random_ties: bool


@lean_kernel
def grow(
    data: Data,
    sample: Sample,
    rules: Rules,
    random: Ints,
    window: Ints,
    gains: Floats,
    stack: Stack,
    work: Work,
    nodes: Nodes,
) -> int:
    """Return the number of nodes, or one of the codes in ``nodes.py``.

    Attributes are drawn from ``window``, which is never put back in order. ``gains`` receives
    each attribute's sum of gains and number of nodes.
    """
    steps.push_root(stack, sample.weights)
    least_variance = (
        rules.min_variance * steps.count_root(data, sample.rows, sample.weights, nodes)[1]
    )
    has_repeats = _has_repeats(sample.rows, work.is_seen)
    waiting = node_count = int(np.int64(1))
    while waiting:
        waiting -= 1
        node, depth, start, count = steps.peek(stack, waiting)
        nodes.attributes[node], nodes.has_answer[node], sums = -1, count > 0, nodes.sums[node]
        if count == 0:
            continue
        weight, is_pure = steps.weight_and_purity(sums)
        if data.is_regression or not is_pure:
            steps.load_rows(data, sample.rows, stack, work, start, count)
        if data.is_regression:
            sums[SCATTER], weight = scatter(*moments(work, work.order[:count])), sums[WEIGHT]
            is_pure = sums[SCATTER] / weight < least_variance
        if is_pure or weight < 2 * rules.min_weight or 0 < rules.max_depth <= depth:
            continue
        classes, is_whole, before = len(sums), False, 0.0
        if not data.is_regression:
            classes, is_whole = steps.load_classes(data, work, count, sample.is_complete)
        if is_whole:
            before = steps.whole_entropy(data, work, classes)

        best, chosen, threshold, undrawn = -LARGEST, 0, 0.0, len(window)
        while undrawn and (len(window) - undrawn < rules.tries or not best > NEGLIGIBLE):
            drawn = next_int(random, undrawn)
            undrawn -= 1
            window[drawn], window[undrawn] = window[undrawn], window[drawn]
            attribute = window[undrawn]
            column = sample.columns[attribute]
            to_beat = best if best > NEGLIGIBLE else NEGLIGIBLE
            if is_whole:
                gain, place = whole_gain(data, work, column, count, classes, before, to_beat)
            else:
                keys, known = work.keys[:count], _arrange(data, work, column, count, has_repeats)
                if data.is_regression:
                    gain, place = scatter_gain(work, data.facts[column, LABEL_COUNT], keys, known)
                else:
                    gain, place = ordered_gain(
                        data, work, column, keys, known, classes, NEGLIGIBLE, to_beat
                    )
            if gain > best or (gain == best and attribute < chosen and not rules.random_ties):
                best, chosen = gain, attribute
                threshold = steps.keep_split(data, work, column, place, classes, is_whole)
        if not best > NEGLIGIBLE:
            continue

        nodes.attributes[node], nodes.thresholds[node] = chosen, threshold
        gains[chosen, 0] += best
        gains[chosen, 1] += 1
        code = steps.split(data, sample, stack, work, nodes, waiting, node_count, classes)
        if code:
            return code
        waiting += nodes.branch_counts[node]
        node_count += nodes.branch_counts[node]
    return node_count


@inlined
def _has_repeats(rows: Ints, is_seen: Flags) -> bool:
    """``is_seen`` has a zero for each of the table's rows, and is left so."""
    has_repeats = False
    for index in range(len(rows)):
        has_repeats |= is_seen[rows[index]]
        is_seen[rows[index]] = True
    for index in range(len(rows)):
        is_seen[rows[index]] = False
    return has_repeats


@inlined
def _arrange(data: Data, work: Work, column: int, count: int, has_repeats: bool) -> int:
    """Make the keys of an attribute, and return the place of the first without a value.

    A numeric attribute sorts the node, from the order that the last sort left. WEKA's sort is
    replayed only as far down as there are ties, since any sort gives the same order below that.
    """
    keys, ranks, facts = work.keys[:count], data.ranks[column], data.facts[column]
    lowest_tie = 0 if has_repeats else facts[LOWEST_TIE]
    floor, ceiling, untied = facts[RANK_COUNT], int(np.int64(0)), 0
    for index in range(count):
        rank = int(np.int64(ranks[work.rows[work.order[index]]]))
        keys[index] = rank << ROW_BITS | work.order[index]
        floor, ceiling = rank if rank < floor else floor, rank if rank > ceiling else ceiling
        untied += rank < lowest_tie
    if facts[LABEL_COUNT]:
        known = count if ceiling < facts[MISSING_RANK] else 0
        while known < count and keys[known] >> ROW_BITS < facts[MISSING_RANK]:
            known += 1
        return known
    tied = data.tie_orders
    sort_keys(keys, floor, ceiling, lowest_tie, tied, work.stops, work.spare_keys, work.ranges)
    if untied > 1:
        sort_freely(keys[:untied], lowest_tie, work.spare_keys, work.buckets, work.scores)
    for index in range(count):
        work.order[index] = np.uint32(keys[index])
    return first_missing(keys, facts[MISSING_RANK], work.rows, data.values[column])


@lean_kernel
def backfit(data: Data, sample: Sample, stack: Stack, work: Work, nodes: Nodes) -> int:
    """Count every node's answer and fractions again, from other rows. Return 0, or a code."""
    steps.push_root(stack, sample.weights)
    root_weight, waiting = 0.0, int(np.int64(1))
    while waiting:
        waiting -= 1
        node, _, start, count = steps.peek(stack, waiting)
        sums, nodes.has_answer[node] = nodes.sums[node], count > 0
        if count == 0:
            nodes.attributes[node] = -1
            continue
        steps.load_rows(data, sample.rows, stack, work, start, count)
        total = squares = weight = 0.0
        if data.is_regression:
            total, squares, weight = moments(work, work.order[:count])
            sums[MEAN] = total / weight if weight > 0 or node == 0 else total
            root_weight = weight if node == 0 else root_weight
        else:
            for label in range(len(sums)):
                sums[label] = 0.0
            for index in range(count):
                sums[data.classes[work.rows[index]]] += work.weights[index]
        if nodes.attributes[node] < 0:
            continue
        column, branches = sample.columns[nodes.attributes[node]], nodes.branch_counts[node]
        steps.find_branches(data, column, nodes.thresholds[node], stack, work, count)
        fractions, known = nodes.fractions[nodes.first_children[node] :], 0.0
        for branch in range(branches):
            fractions[branch] = 0.0
        for index in range(count):
            if stack.branches[index] < branches:
                fractions[stack.branches[index]] += work.weights[index]
        for branch in range(branches):
            known += fractions[branch]
        if known <= 0:
            nodes.attributes[node] = -1
            if data.is_regression:
                # WEKA prints the root's weight for such a leaf.
                sums[SCATTER], sums[WEIGHT] = scatter(total, squares, weight), root_weight
            continue
        for branch in range(branches):
            fractions[branch] /= known
        if not steps.push_children(stack, work, nodes, waiting, count):
            return steps.OUT_OF_ROOM
        waiting += branches
    return 0
