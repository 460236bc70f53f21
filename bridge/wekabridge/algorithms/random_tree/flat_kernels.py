"""Making a :class:`Tree` of grown nodes, and predicting with one."""

import numpy as np

from wekabridge.algorithms.random_tree.tree import Numbers
from wekabridge.algorithms.random_tree.workspace import Nodes
from wekabridge.numerics import Flags, Floats, Ints
from wekabridge.numerics.compile import kernel

TreeArrays = tuple[Numbers, Floats, Floats, Numbers, Numbers, Numbers, Floats]


@kernel
def flatten(
    nodes: Nodes, node_count: int, class_count: int, is_nominal: Flags, parents_answer: bool
) -> tuple[TreeArrays, Numbers]:
    """Return a tree's arrays, and each node's old number. Pruned nodes are left behind."""
    sources, count, entries, node = np.empty(node_count, dtype=np.int32), 1, 0, 0
    sources[0] = 0
    while node < count:
        source = sources[node]
        is_needed = nodes.attributes[source] < 0
        for branch in range(0 if is_needed else nodes.branch_counts[source]):
            child = sources[count] = nodes.first_children[source] + branch
            is_needed |= parents_answer and not nodes.has_answer[child]
            count += 1
        nodes.has_answer[source] &= is_needed
        if nodes.has_answer[source]:
            own = 0
            for label in range(class_count):
                own += nodes.sums[source, label] != 0
            entries += own if own else 1
        node += 1
    attributes = np.empty(count, dtype=np.int32)
    first_children = np.empty(count + 1, dtype=np.int32)
    thresholds, fractions = np.empty(count), np.empty(count)
    starts, classes = np.empty(count + 1, dtype=np.int32), np.empty(entries, dtype=np.int32)
    values = np.empty(entries)
    first_children[0], starts[0], entry = 1, 0, 0
    for node in range(count):
        source = sources[node]
        attribute = attributes[node] = nodes.attributes[source]
        is_numeric = attribute >= 0 and not is_nominal[attribute]
        thresholds[node] = nodes.thresholds[source] if is_numeric else 0.0
        fractions[node] = nodes.fractions[source]
        branches = nodes.branch_counts[source] if attribute >= 0 else 0
        first_children[node + 1] = first_children[node] + branches
        for label in range(class_count if nodes.has_answer[source] else 0):
            # An answer of nothing but zeros keeps its last one.
            value = nodes.sums[source, label]
            if value != 0 or (label == class_count - 1 and entry == starts[node]):
                classes[entry], values[entry] = label, value
                entry += 1
        starts[node + 1] = entry
    arrays = attributes, thresholds, fractions, first_children, starts, classes, values
    return arrays, sources[:count]


@kernel
def descend(
    tree: TreeArrays,
    is_nominal: Flags,
    normalizes: bool,
    empty_answer: Floats,
    cells: Floats,
    columns: Ints,
    rows: Ints,
    answers: Floats,
) -> bool:
    """Fill in each row's answer, and say whether all have one.

    An empty leaf gives ``empty_answer``, unless that has no length. Each test of a missing value
    opens a frame, which holds the child in hand and the sum of the answers so far.
    """
    attributes, thresholds, fractions, first_children, starts, classes, values = tree
    levels, start, class_count = 1, 0, answers.shape[1]
    while start < len(attributes):
        levels, start = levels + 1, first_children[start]
    frames, sums = np.empty((levels, 2), dtype=np.int32), np.empty((levels, class_count))
    for index in range(len(rows)):
        row, node, depth, is_descending = np.uint64(rows[index]), np.uint32(0), 0, True
        while is_descending:
            parent = node
            while attributes[node] >= 0:
                attribute = np.uint32(attributes[node])
                value = cells[row, np.uint64(columns[attribute])]
                if value != value:
                    break
                branch = int(value) if is_nominal[attribute] else int(not value < thresholds[node])
                parent, node = node, np.uint32(first_children[node] + branch)
            if attributes[node] >= 0:
                frames[depth, 0], frames[depth, 1] = first_children[node], first_children[node + 1]
                for label in range(class_count):
                    sums[depth, label] = 0.0
                node, depth = np.uint32(first_children[node]), depth + 1
                continue
            node = parent if starts[node] == starts[node + 1] else node
            has_answer, total = starts[node] < starts[node + 1], 1.0
            if has_answer and normalizes:
                total = 0.0
                for entry in range(starts[node], starts[node + 1]):
                    total += values[entry]
                if total == 0 or total != total:
                    return False
            for label in range(class_count):
                answers[index, label] = 0.0 if total > 0 else -0.0
            for entry in range(starts[node], starts[node + 1]):
                answers[index, classes[entry]] = values[entry] / total
            for label in range(0 if has_answer else len(empty_answer)):
                answers[index, label], has_answer = empty_answer[label], True
            is_descending = False
            while depth and not is_descending:
                child = frames[depth - 1, 0]
                for label in range(class_count if has_answer else 0):
                    sums[depth - 1, label] += fractions[child] * answers[index, label]
                frames[depth - 1, 0], node = child + 1, np.uint32(child + 1)
                is_descending = child + 1 < frames[depth - 1, 1]
                if not is_descending:
                    depth, has_answer = depth - 1, True
                    for label in range(class_count):
                        answers[index, label] = sums[depth, label]
            if not (has_answer or is_descending):
                return False
    return True
