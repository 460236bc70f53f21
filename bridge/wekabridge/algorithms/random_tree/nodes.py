"""The steps that take a node from the stack, and put its children there."""

import numpy as np

from wekabridge.algorithms.entropy import NEGLIGIBLE
from wekabridge.algorithms.random_tree.entropy_splits import entropy, set_fractions
from wekabridge.algorithms.random_tree.ordering import threshold_after
from wekabridge.algorithms.random_tree.variance_splits import scatter
from wekabridge.algorithms.random_tree.workspace import (
    LABEL_COUNT,
    MEAN,
    MOST_PACKED_CLASSES,
    WEIGHT,
    WEIGHT_BITS,
    Data,
    Nodes,
    Sample,
    Stack,
    Work,
)
from wekabridge.numerics import Flags, Floats, Ints
from wekabridge.numerics.compile import inlined

#: What a kernel returns in place of a number of nodes.
OUT_OF_ROOM, ENDLESS = -1, -2
#: A split leaves fewer rows in each branch, so no sound tree is this much deeper than it has rows.
_SPARE_DEPTH = 1000


@inlined
def push_root(stack: Stack, weights: Floats) -> None:
    for index in range(len(weights)):
        stack.positions[index], stack.weights[index] = index, weights[index]
    stack.waiting[0, 0], stack.waiting[0, 1], stack.waiting[0, 2] = 0, 0, len(weights)


@inlined
def count_root(data: Data, rows: Ints, weights: Floats, nodes: Nodes) -> tuple[float, float]:
    """Fill the root's sums. Return its weight and, for a numeric class, its variance."""
    sums, total, squares, weight = nodes.sums[0], 0.0, 0.0, 0.0
    nodes.fractions[0] = 1.0
    for label in range(len(sums)):
        sums[label] = 0.0
    for index in range(len(rows)):
        target, own = data.targets[rows[index]], weights[index]
        total, squares, weight = total + target * own, squares + target * target * own, weight + own
        sums[data.classes[rows[index]]] += own
    if data.is_regression:
        sums[MEAN], sums[WEIGHT] = total / weight, weight
    return weight, scatter(total, squares, weight) / weight


@inlined
def peek(stack: Stack, place: int) -> tuple[int, int, int, int]:
    """Return a waiting node's number and depth, and the start and the count of its rows."""
    start = stack.waiting[place - 1, 2] if place else 0
    return stack.waiting[place, 0], stack.waiting[place, 1], start, stack.waiting[place, 2] - start


@inlined
def load_rows(data: Data, rows: Ints, stack: Stack, work: Work, start: int, count: int) -> None:
    positions, weights = stack.positions[start:], stack.weights[start:]
    for index in range(count):
        work.positions[index], work.weights[index] = positions[index], weights[index]
        work.rows[index] = rows[positions[index]]
    for index in range(count):
        work.order[index] = index
    if data.is_regression:
        for index in range(count):
            work.targets[index] = data.targets[work.rows[index]]


@inlined
def load_classes(data: Data, work: Work, count: int, is_complete: Flags) -> tuple[int, bool]:
    """Renumber the classes in hand. Return how many they are, and whether the node is whole."""
    numbers, classes, total, is_whole = work.buckets, 0, 0, True
    for label in range(data.class_count):
        numbers[label] = 0
    for index in range(count):
        row, weight = work.rows[index], work.weights[index]
        whole = int(weight if weight < 2**WEIGHT_BITS else 0.0)
        work.labels[index], work.packed[index] = data.classes[row], whole
        numbers[work.labels[index]] = 1
        is_whole &= is_complete[row] & (whole == weight) & (whole > 0)
        total += whole
    for label in range(data.class_count):
        work.present[classes], work.class_weights[classes] = label, 0
        numbers[label], classes = classes, classes + numbers[label]
    for index in range(count):
        work.labels[index] = number = numbers[work.labels[index]]
        work.class_weights[number] += work.packed[index]
        work.packed[index] |= number << WEIGHT_BITS
    return classes, is_whole and total < len(data.logs.table) and classes <= MOST_PACKED_CLASSES


@inlined
def weight_and_purity(class_weights: Floats) -> tuple[float, bool]:
    total, most = 0.0, class_weights[0]
    for label in range(len(class_weights)):
        total += class_weights[label]
        most = class_weights[label] if class_weights[label] > most else most
    return total, bool(most == total or -NEGLIGIBLE < most - total < NEGLIGIBLE)


@inlined
def keep_split(
    data: Data, work: Work, column: int, place: int, width: int, is_whole: bool
) -> float:
    """Keep the table in hand as the best, and return its threshold."""
    branches = branch_count(data, column)
    if is_whole:
        set_fractions(work.table, branches, width, NEGLIGIBLE, work.fractions)
    for branch in range(branches):
        work.best_fractions[branch] = work.fractions[branch]
        for label in range(width):
            work.best_table[branch, label] = work.table[branch, label]
    return threshold_after(work.keys, place, data.examples[column], data.values[column])


@inlined
def whole_entropy(data: Data, work: Work, classes: int) -> float:
    for label in range(classes):
        work.sides[0, label] = work.class_weights[label]
    return entropy(work.sides, int(np.int64(1)), classes, data.logs)


@inlined
def branch_count(data: Data, column: int) -> int:
    return int(data.facts[column, LABEL_COUNT]) if data.facts[column, LABEL_COUNT] else 2


@inlined
def split(
    data: Data,
    sample: Sample,
    stack: Stack,
    work: Work,
    nodes: Nodes,
    place: int,
    first: int,
    classes: int,
) -> int:
    """Give children, numbered from ``first``, to the node at ``place``. Return 0, or a code.

    Each is handed its line of the best table, which WEKA does not count again.
    """
    node, depth, _, count = peek(stack, place)
    column = sample.columns[nodes.attributes[node]]
    branches = branch_count(data, column)
    if depth > len(sample.rows) + _SPARE_DEPTH:
        return ENDLESS
    if first + branches > len(nodes.attributes):
        return OUT_OF_ROOM
    nodes.first_children[node], nodes.branch_counts[node] = first, branches
    for branch in range(branches):
        sums = nodes.sums[first + branch]
        nodes.fractions[first + branch] = work.best_fractions[branch]
        for label in range(len(sums)):
            sums[label] = work.best_table[branch, label] if data.is_regression else 0.0
        for label in range(0 if data.is_regression else classes):
            sums[np.uint64(work.present[label])] = work.best_table[branch, label]
    find_branches(data, column, nodes.thresholds[node], stack, work, count)
    return 0 if push_children(stack, work, nodes, place, count) else OUT_OF_ROOM


@inlined
def find_branches(
    data: Data, column: int, threshold: float, stack: Stack, work: Work, count: int
) -> None:
    """Note each row's branch. A row without a value gets the number after the last."""
    values, label_count = data.values[column], data.facts[column, LABEL_COUNT]
    missing = branch_count(data, column)
    for index in range(count):
        value = values[work.rows[work.order[index]]]
        branch = value if label_count else 1.0 - (value < threshold)
        stack.branches[index] = int(branch if value == value else missing)


@inlined
def push_children(stack: Stack, work: Work, nodes: Nodes, place: int, count: int) -> bool:
    """Put the children of the node at ``place`` where it was, the first on top, if they fit."""
    node, depth, end, _ = peek(stack, place)
    first, branches, cursors = nodes.first_children[node], nodes.branch_counts[node], stack.cursors
    fractions = nodes.fractions[first:]
    for branch in range(branches + 1):
        cursors[branch] = 0
    for index in range(count):
        cursors[stack.branches[index]] += 1
    for branch in range(branches - 1, -1, -1):
        size = cursors[branch] + (cursors[branches] if fractions[branch] > 0 else 0)
        cursors[branch], end = end, end + size
        waiting = stack.waiting[place + branches - 1 - branch]
        waiting[0], waiting[1], waiting[2] = first + branch, depth + 1, end
    if end > len(stack.positions):
        return False
    for index in range(count):
        own, row = stack.branches[index], work.order[index]
        if own < branches:
            slot = np.uint64(cursors[own])
            stack.positions[slot], stack.weights[slot] = work.positions[row], work.weights[row]
            cursors[own] += 1
            continue
        for branch in range(branches):
            if fractions[branch] > 0:
                slot = np.uint64(cursors[branch])
                stack.positions[slot] = work.positions[row]
                stack.weights[slot] = fractions[branch] * work.weights[row]
                cursors[branch] += 1
    return True
