"""Growing a tree, and pruning each node as soon as its children are final.

WEKA grows, collapses and prunes in three passes. One gives the same tree, and keeps only the rows
of the nodes on one path. It does not recurse, since a deep tree would overflow a thread's stack.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from wekabridge.algorithms.entropy import NEGLIGIBLE, Logs
from wekabridge.algorithms.j48.choice import (
    actual_value,
    best_offer,
    count_labels,
    offer_each_label,
    offer_one_label,
    weigh_labels,
)
from wekabridge.algorithms.j48.counted_thresholds import offer_by_counts, tabulate_terms
from wekabridge.algorithms.j48.parameters import EACH_LABEL, LEAF, ONE_LABEL, THRESHOLD
from wekabridge.algorithms.j48.pruning import collapse, make_leaf, prune, prune_by_held_out
from wekabridge.algorithms.j48.routing import (
    after,
    distribute,
    divide_sorted,
    load_weights,
    recount,
)
from wekabridge.algorithms.j48.state import (
    Counting,
    Data,
    EndlessTreeError,
    Indices,
    NoRoomForNodesError,
    Record,
    Rules,
    Sorting,
    Tree,
)
from wekabridge.algorithms.j48.tables import add_missing, add_rows, clear, copy_line, errors
from wekabridge.algorithms.j48.thresholds import offer_by_weights
from wekabridge.numerics import Floats, Ints
from wekabridge.numerics.compile import lean_kernel, subroutine
from wekabridge.numerics.sort import sort_rows

#: A midpoint that overflows sends every row one way, and WEKA then recurses until it fails.
_MOST_IDLE_TESTS = 200


@subroutine
def _choose_test(
    tree: Tree,
    index: int,
    data: Data,
    offers: NDArray[Any],
    tables: Floats,
    sorting: Sorting,
    counting: Counting,
    task_rows: Ints,
    rules: Rules,
    logs: Logs,
) -> None:
    """Give a leaf the best test, if there is one, and leave its table in ``tree.table``."""
    node, totals = tree.nodes[index], tree.class_weights[index]
    rows, weight = tree.rows[node.start : node.stop], totals[-1]
    if 2 * rules.min_leaf - weight > NEGLIGIBLE or abs(errors(totals)) < NEGLIGIBLE:
        return
    if data.is_whole and len(counting.sorted_rows):
        tabulate_terms(counting, totals, rules)
    for attribute, offer in enumerate(offers):
        table = tables[offer.table :]
        offer.branches, offer.gain, offer.ratio, offer.cut = 0, 0.0, 0.0, 0.0
        if offer.sorted < 0:
            if data.is_whole:
                count_labels(offer, table, totals, data, rows, counting)
            elif attribute == 0 or offers[attribute - 1].sorted >= 0:
                weigh_labels(offers[attribute:], tables, data, rows)
            if rules.binary_splits:
                offer_one_label(offer, table, weight, rules, logs)
            else:
                offer_each_label(offer, table, weight, rules, logs)
            continue
        if data.is_whole:
            in_order = counting.sorted_rows[offer.sorted][node.start : node.stop]
            if offer_by_counts(offer, table, totals, data, in_order, counting, rules, logs):
                continue
            for position, row in enumerate(in_order):
                rows[position] = row
        else:
            sort_rows(rows.view(np.int64), sorting.ranks[offer.column], sorting.tied)
        offer_by_weights(offer, table, data, rows, weight, rules, logs)
    best = best_offer(offers, len(task_rows))
    if best < 0:
        return
    offer = offers[best]
    node.kind = THRESHOLD if offer.sorted >= 0 else ONE_LABEL if rules.binary_splits else EACH_LABEL
    node.attribute, node.branches, node.cut = best, offer.branches, offer.cut
    if node.kind == THRESHOLD and rules.actual_thresholds:
        node.cut = actual_value(offer, data, sorting, task_rows)
    for line in range(node.branches + 1):
        copy_line(tables[offer.table + line], tree.table[line])
    if not data.is_whole:
        add_missing(tree.table, node.branches, data, data.values[offer.column], rows)
        for position, row in enumerate(rows):
            tree.row_weights[node.start + position] = data.weights[row]


@subroutine
def _divide_sorted_rows(
    tree: Tree, node: Record, data: Data, offers: NDArray[Any], sorted_rows: Indices, spare: Indices
) -> None:
    children, branches = tree.nodes[node.first_child : node.first_child + node.branches], spare[0]
    for branch, child in enumerate(children):
        for row in tree.rows[child.start : child.stop]:
            branches[row] = branch
    for offer in offers:
        if offer.sorted >= 0:
            rows = sorted_rows[offer.sorted][node.start : node.stop]
            values = data.values[offer.column]
            # Any part of a constant attribute's rows shows a child that it is constant.
            if values[rows[0]] != values[rows[-1]]:
                divide_sorted(rows, branches, children, spare[1])


@subroutine
def _place_at_root(tree: Tree, rows: Ints, weights: Floats) -> None:
    for position, row in enumerate(rows):
        tree.rows[position], tree.row_weights[position] = row, weights[row]
    tree.nodes[0].start, tree.nodes[0].stop, tree.nodes[0].top = 0, len(rows), len(rows)


@subroutine
def _count_copies(copies: Indices, rows: Ints) -> None:
    for row in range(len(copies)):
        copies[row] = 0
    for row in rows:
        copies[row] += 1


@subroutine
def _take_sorted(order: Indices, copies: Indices, out: Indices) -> None:
    """Write each row as often as it has copies. ``out`` has one place to spare."""
    place = np.uint64(0)
    for row in order:
        out[place] = row
        for extra in range(np.uint64(1), np.uint64(copies[row])):
            out[place + extra] = row
        place += copies[row]


@lean_kernel
def list_by_level(nodes: NDArray[Any], listed: Ints) -> int:
    """List the nodes that are left after pruning, and return their number."""
    listed[0], count, done = 0, 1, 0
    while done < count:
        node = nodes[listed[done]]
        for branch in range(node.branches):
            listed[count + branch] = node.first_child + branch
        count, done = count + node.branches, done + 1
    return count


@lean_kernel
def grow(
    tree: Tree,
    data: Data,
    offers: NDArray[Any],
    tables: Floats,
    sorting: Sorting,
    counting: Counting,
    spare: Indices,
    task_rows: Ints,
    growing_rows: Ints,
    weights: Floats,
    rules: Rules,
    logs: Logs,
) -> None:
    """Grow and prune a tree on ``growing_rows``. Thresholds are taken from all ``task_rows``."""
    nodes, table = tree.nodes, tree.table
    if data.is_whole:
        _count_copies(sorting.copies, growing_rows)
        for offer in offers:
            if offer.sorted >= 0:
                out = counting.sorted_rows[offer.sorted]
                _take_sorted(sorting.orders[offer.column], sorting.copies, out)
    _count_copies(sorting.copies, task_rows)
    _place_at_root(tree, growing_rows, weights)
    nodes[0].is_new, index, is_entering, node_count, idle_tests = True, int(np.int64(0)), True, 1, 0
    while True:
        node = nodes[index]
        if is_entering:
            rows = tree.rows[node.start : node.stop]
            load_weights(tree, node, data)
            if node.is_new or node.kind == LEAF:
                make_leaf(node)
                clear(table, node.branches)
                add_rows(table[0], data, rows)
                copy_line(table[0], tree.class_weights[index])
                node.is_empty = abs(table[0, -1]) < NEGLIGIBLE and (
                    node.is_new or node.is_empty > 0
                )
            else:
                recount(table, node, data, data.values[offers[node.attribute].column], rows)
            if node.is_new:
                _choose_test(
                    tree, index, data, offers, tables, sorting, counting, task_rows, rules, logs
                )
                node.first_child, node_count = node_count, node_count + node.branches
                if node_count > len(nodes):
                    raise NoRoomForNodesError
            if node.kind != LEAF:
                copy_line(table[0], tree.class_weights[index])
                distribute(tree, index, data, data.values[offers[node.attribute].column])
                for branch in range(node.branches):
                    child = nodes[node.first_child + branch]
                    copy_line(table[branch + 1], tree.branch_weights[node.first_child + branch])
                    child.is_new = node.is_new
                    if node.is_new and node.kind == THRESHOLD:
                        idle_tests += child.stop - child.start == len(rows)
                if idle_tests > _MOST_IDLE_TESTS:
                    raise EndlessTreeError
                if node.is_new and data.is_whole:
                    _divide_sorted_rows(tree, node, data, offers, counting.sorted_rows, spare)
                index = node.first_child
                continue
        if node.is_new and rules.collapses:
            collapse(tree, index)
        node.is_new = False
        if rules.prunes and prune(tree, index, data, offers, rules):
            is_entering = True
        elif index == 0:
            return
        else:
            index, is_entering = after(nodes, index)


@lean_kernel
def prune_by_rows(
    tree: Tree, data: Data, offers: NDArray[Any], rows: Ints, weights: Floats
) -> None:
    _place_at_root(tree, rows, weights)
    prune_by_held_out(tree, data, offers)
