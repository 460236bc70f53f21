"""What a grown REPTree's nodes predict, and what the held-out rows change in that."""

from wekabridge.algorithms.random_tree.workspace import (
    LABEL_COUNT,
    MEAN,
    WEIGHT,
    Data,
    Nodes,
    Sample,
    Stack,
)
from wekabridge.numerics import Floats
from wekabridge.numerics.compile import lean_kernel, subroutine


@subroutine
def _to_probabilities(weights: Floats, head_start: float) -> bool:
    """Add ``head_start`` to each class's weight and divide by their sum. Say if that has weight."""
    total = 0.0
    for label in range(len(weights)):
        weights[label] += head_start
        total += weights[label]
    for label in range(len(weights)):
        weights[label] /= total
    return abs(total) > 0


@lean_kernel
def set_answers(
    nodes: Nodes, is_regression: bool, head_start: float, grown: Floats, guesses: Floats
) -> bool:
    """Copy the nodes' sums to ``grown`` and turn them into answers. Say if each has weight.

    ``guesses`` receives each node's class or mean.
    """
    for node in range(len(grown)):
        if not nodes.has_answer[node]:
            continue
        sums = nodes.sums[node]
        for cell in range(len(sums)):
            grown[node, cell] = sums[cell]
        if not (is_regression or _to_probabilities(sums, head_start)):
            return False
        best = 0
        for label in range(len(sums)):
            best = label if sums[label] > sums[best] else best
        guesses[node] = sums[MEAN] if is_regression else best
    return True


@lean_kernel
def prune(
    data: Data,
    sample: Sample,
    guesses: Floats,
    counts: Floats,
    errors: Floats,
    stack: Stack,
    nodes: Nodes,
) -> None:
    """Send held-out rows down, and make a leaf of each node whose children do no better on them.

    ``guesses`` has each node's class or mean. ``counts`` receives the rows' class weights, or
    their weight and weighted sum, and ``errors`` has two lines: as a leaf, and once pruned.
    """
    for index in range(len(sample.rows)):
        row, waiting = sample.rows[index], 1
        stack.positions[0], stack.weights[0], target = 0, sample.weights[index], data.targets[row]
        while waiting:
            waiting -= 1
            node, weight = stack.positions[waiting], stack.weights[waiting]
            counts[node, data.classes[row]] += weight
            if data.is_regression:
                counts[node, 1] += weight * target
                errors[0, node] += (guesses[node] - target) * (guesses[node] - target) * weight
            elif guesses[node] != target:
                errors[0, node] += weight
            if nodes.attributes[node] < 0:
                continue
            column, first = sample.columns[nodes.attributes[node]], nodes.first_children[node]
            value = data.values[column, row]
            start, stop = first, first + nodes.branch_counts[node]
            if value == value:
                is_nominal = data.facts[column, LABEL_COUNT] > 0
                start += int(value) if is_nominal else int(not value < nodes.thresholds[node])
                stop = start + 1
            for child in range(start, stop):
                fraction = 1.0 if value == value else nodes.fractions[child]
                guesses[child] = guesses[child] if nodes.has_answer[child] else guesses[node]
                stack.positions[waiting], stack.weights[waiting] = child, weight * fraction
                waiting += fraction > 0
    # A node's children come after it, so they are pruned before it.
    for node in range(len(guesses) - 1, -1, -1):
        below = 0.0
        for branch in range(nodes.branch_counts[node] if nodes.attributes[node] >= 0 else 0):
            below += errors[1, nodes.first_children[node] + branch]
        if below >= errors[0, node]:
            nodes.attributes[node] = -1
        errors[1, node] = below if nodes.attributes[node] >= 0 else errors[0, node]


@lean_kernel
def backfit(
    nodes: Nodes, is_regression: bool, head_start: float, grown: Floats, counts: Floats
) -> bool:
    """Let the held-out rows count in the answers too. Say if each answer has weight."""
    for node in range(len(grown)):
        sums = nodes.sums[node]
        if is_regression:
            both = grown[node, WEIGHT] + counts[node, 0]
            if both > 0:
                sums[MEAN] = (grown[node, MEAN] * grown[node, WEIGHT] + counts[node, 1]) / both
                nodes.has_answer[node] = True
            continue
        weight = 0.0
        for label in range(len(sums)):
            sums[label] = grown[node, label] + counts[node, label]
            weight += sums[label]
        nodes.has_answer[node] = weight > 0
        if weight > 0 and not _to_probabilities(sums, head_start):
            return False
    return is_regression or bool(nodes.has_answer[0])
