"""Taking rows down a finished tree."""

import numpy as np

from wekabridge.algorithms.entropy import NEGLIGIBLE
from wekabridge.algorithms.j48.parameters import LEAF
from wekabridge.algorithms.j48.routing import branch_of
from wekabridge.numerics import Floats, Ints
from wekabridge.numerics.compile import lean_kernel


@lean_kernel
def predict_rows(
    tests: tuple[Ints, Ints, Ints, Ints, Ints],
    cuts: Floats,
    class_weights: Floats,
    branch_weights: Floats,
    laplace: bool,
    values: Floats,
    rows: Ints,
    forks: Ints,
    sums: Floats,
    out: Floats,
) -> None:
    """Fill ``out`` with probabilities.

    At a missing value a row forks, and the branches' results are added in order. Each open fork has
    a line of ``forks``, with its node and next child, and one of ``sums``, ending in its weight.
    """
    kinds, columns, branches, first_children, empty = tests
    class_count = out.shape[1]
    for position, row in enumerate(rows):
        node, weight, depth = 0, 1.0, 0
        for label in range(class_count):
            sums[0, label] = 0.0
        while True:
            line, is_fork = class_weights[node], False
            while kinds[node] != LEAF:
                value = values[columns[node], row]
                is_fork = np.isnan(value)
                if is_fork:
                    break
                child = first_children[node] + branch_of(kinds[node], cuts[node], value)
                if empty[child]:
                    line = branch_weights[child] if branch_weights[child, -1] > NEGLIGIBLE else line
                    break
                node, line = child, class_weights[child]
            if is_fork:
                depth += 1
                forks[depth, 0], forks[depth, 1] = node, first_children[node]
                for label in range(class_count):
                    sums[depth, label] = 0.0
                sums[depth, -1] = weight
            elif laplace:
                for label in range(class_count):
                    sums[depth, label] += weight * ((line[label] + 1) / (line[-1] + class_count))
            elif not abs(line[-1]) < NEGLIGIBLE:
                for label in range(class_count):
                    sums[depth, label] += weight * (line[label] / line[-1])
            while depth > 0:
                fork, node = forks[depth, 0], forks[depth, 1]
                forks[depth, 1] += 1
                if node == first_children[fork] + branches[fork]:
                    depth -= 1
                    for label in range(class_count):
                        sums[depth, label] += sums[depth + 1, label]
                elif not empty[node]:
                    weight = branch_weights[node, -1] / class_weights[fork, -1] * sums[depth, -1]
                    break
            if depth == 0:
                break
        for label in range(class_count):
            out[position, label] = sums[0, label]
