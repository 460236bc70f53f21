"""Deciding, once a node's children are final, whether its test is worth keeping."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from wekabridge.algorithms.entropy import NEGLIGIBLE
from wekabridge.algorithms.j48.parameters import LEAF
from wekabridge.algorithms.j48.routing import after, branch_of, distribute, load_weights, recount
from wekabridge.algorithms.j48.state import Data, NoRoomForRowsError, Record, Rules, Tree
from wekabridge.algorithms.j48.tables import (
    add_rows,
    add_weight,
    at_least,
    clear,
    copy_line,
    errors,
    majority,
)
from wekabridge.numerics import Floats
from wekabridge.numerics.compile import subroutine


@subroutine
def make_leaf(node: Record) -> None:
    node.kind, node.attribute, node.branches, node.cut = LEAF, 0, 0, 0.0


@subroutine
def _extra_errors(weight: float, wrong: float, z: float) -> float:
    """Return how far the upper confidence limit lies above one or more errors."""
    if wrong + 0.5 >= weight:
        return max(weight - wrong, 0.0)
    rate = (wrong + 0.5) / weight
    spread = np.sqrt(rate / weight - rate * rate / weight + z * z / (4 * weight * weight))
    limit = (rate + z * z / (2 * weight) + z * spread) / (1 + z * z / weight)
    return float(limit * weight - wrong)


@subroutine
def _leaf_estimate(line: Floats, rules: Rules) -> float:
    weight, wrong = float(line[-1]), errors(line)
    if abs(weight) < NEGLIGIBLE:
        return 0.0
    if rules.confidence > 0.5:
        return wrong
    if wrong >= 1:
        return wrong + _extra_errors(weight, wrong, rules.deviations)
    extra: float = weight * (1 - rules.confidence ** (1 / weight))
    return wrong + (extra + wrong * (_extra_errors(weight, 1.0, rules.deviations) - extra))


@subroutine
def _raised_estimate(
    tree: Tree, node: Record, largest: int, data: Data, offers: NDArray[Any], rules: Rules
) -> float:
    """Return the estimated errors if all of a node's rows went down its largest branch.

    In a whole fit only the other branches' rows are sent, and added to what the leaves hold.
    """
    nodes, table = tree.nodes, tree.table
    start, stop, top = node.start, node.stop, node.top
    if data.is_whole:
        if top + stop - start > len(tree.rows):
            raise NoRoomForRowsError
        for low, high in ((start, nodes[largest].start), (nodes[largest].stop, stop)):
            for row in tree.rows[low:high]:
                tree.rows[top] = row
                top += 1
        start, stop = node.top, top
    nodes[largest].start, nodes[largest].stop, nodes[largest].top = start, stop, top
    index, is_entering = largest, True
    while True:
        below = nodes[index]
        rows = tree.rows[below.start : below.stop]
        if not is_entering:
            estimate = below.trial
        elif len(rows) == 0:
            estimate = below.estimate if data.is_whole else 0.0
        elif below.kind == LEAF:
            load_weights(tree, below, data)
            clear(table, below.branches)
            if data.is_whole:
                copy_line(tree.class_weights[index], table[0])
            add_rows(table[0], data, rows)
            estimate = _leaf_estimate(table[0], rules)
        else:
            values = data.values[offers[below.attribute].column]
            if not data.is_whole:
                load_weights(tree, below, data)
                recount(table, below, data, values, rows)
            distribute(tree, index, data, values)
            index, below.trial = below.first_child, 0.0
            continue
        if index == largest:
            return float(estimate)
        nodes[below.parent].trial += estimate
        index, is_entering = after(nodes, index)


@subroutine
def collapse(tree: Tree, index: int) -> None:
    """Drop a test whose subtree, as it was grown, makes no fewer errors than a leaf."""
    node, as_leaf = tree.nodes[index], errors(tree.class_weights[index])
    node.errors = 0.0 if node.branches else as_leaf
    for child in range(node.first_child, node.first_child + node.branches):
        node.errors += tree.nodes[child].errors
    if node.errors >= as_leaf - 1e-3:
        make_leaf(node)


@subroutine
def prune(tree: Tree, index: int, data: Data, offers: NDArray[Any], rules: Rules) -> bool:
    """Prune by estimated errors. Returns whether a branch was raised, and needs the node's rows."""
    node, as_leaf = tree.nodes[index], _leaf_estimate(tree.class_weights[index], rules)
    if node.kind == LEAF:
        node.estimate = as_leaf
        return False
    node.estimate, largest, most = 0.0, node.first_child, 0.0
    for child in range(node.first_child, node.first_child + node.branches):
        node.estimate += tree.nodes[child].estimate
        if at_least(tree.branch_weights[child, -1], most):
            largest, most = child, tree.branch_weights[child, -1]
    raised = _raised_estimate(tree, node, largest, data, offers, rules) if rules.raises else np.inf
    if at_least(node.estimate + 0.1, as_leaf) and at_least(raised + 0.1, as_leaf):
        make_leaf(node)
        node.estimate = as_leaf
    elif at_least(node.estimate + 0.1, raised):
        heir = tree.nodes[largest]
        node.kind, node.attribute, node.cut = heir.kind, heir.attribute, heir.cut
        node.first_child, node.branches = heir.first_child, heir.branches
        return True
    return False


@subroutine
def prune_by_held_out(tree: Tree, data: Data, offers: NDArray[Any]) -> None:
    """Prune by the errors on the rows that the root now holds."""
    nodes, table, index, is_entering = tree.nodes, tree.table, int(np.int64(0)), True
    while True:
        node, label = nodes[index], majority(tree.class_weights[index])
        rows, first = tree.rows[node.start : node.stop], node.first_child
        load_weights(tree, node, data)
        clear(table, node.branches)
        if node.kind == LEAF:
            add_rows(table[0], data, rows)
            node.estimate = table[0, -1] - table[0, label]
        elif is_entering:
            table[0, -1] = tree.class_weights[index, -1]
            for branch in range(node.branches):
                table[branch + 1, -1] = tree.branch_weights[first + branch, -1]
            distribute(tree, index, data, data.values[offers[node.attribute].column])
            index = first
            continue
        else:
            values = data.values[offers[node.attribute].column]
            for row in rows:
                if np.isnan(values[row]):
                    for branch in range(node.branches):
                        share = tree.branch_weights[first + branch, -1]
                        share /= tree.class_weights[index, -1]
                        add_weight(table, branch, data.classes[row], data.weights[row] * share)
                else:
                    branch = branch_of(node.kind, node.cut, values[row])
                    add_weight(table, branch, data.classes[row], data.weights[row])
            node.estimate, as_leaf = 0.0, table[0, -1] - table[0, label]
            for branch in range(node.branches):
                if abs(tree.branch_weights[first + branch, -1]) < NEGLIGIBLE:
                    node.estimate += table[branch + 1, -1] - table[branch + 1, label]
                else:
                    node.estimate += nodes[first + branch].estimate
            if at_least(node.estimate, as_leaf):
                make_leaf(node)
                node.estimate = as_leaf
        if index == 0:
            return
        index, is_entering = after(nodes, index)
