import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from wekabridge.numerics import Floats, Ints
from wekabridge.numerics.java_text import double_text, fixed, rounded_text
from wekabridge.results import Parameters
from wekabridge.results.json_values import Field
from wekabridge_arff import Attribute, Dataset

#: The kinds of node. Saved models and compiled kernels hold these numbers.
LEAF, THRESHOLD, ONE_LABEL, EACH_LABEL = range(4)

_NEGLIGIBLE = 1e-6


@dataclass(frozen=True, eq=False)
class J48Parameters(Parameters):
    """A tree, with an entry in each array for each node, level by level from the root.

    A node tests the attribute at position ``attributes`` against ``cuts``, a threshold or a label's
    index, and has that many ``branches``. ``class_weights`` has the training weight of each class
    at the node, and then their total. ``branch_weights`` has the same as the node's parent counted
    it, which can differ where values were missing. An ``empty`` leaf got no training rows.
    """

    kinds: Ints
    attributes: Ints
    cuts: Floats
    branches: Ints
    empty: Ints
    class_weights: Floats
    branch_weights: Floats
    pruned: bool
    binary_splits: bool
    laplace: bool

    @cached_property
    def first_children(self) -> Ints:
        return np.asarray(1 + self.branches.cumsum() - self.branches)

    @classmethod
    def from_json(cls, field: Field, attributes: Sequence[Attribute], target: Attribute) -> Self:
        kinds = field["kinds"].indices(EACH_LABEL + 1)
        count, width = len(kinds), len(target.labels) + 1
        tree = cls(
            kinds,
            field["attributes"].indices(max(1, len(attributes)), count),
            field["cuts"].vector(count),
            field["branches"].indices(count, count),
            field["empty"].indices(2, count),
            field["class_weights"].matrix(count, width),
            field["branch_weights"].matrix(count, width),
            *(field[name].flag() for name in ("pruned", "binary_splits", "laplace")),
        )
        if tree.branches.sum() != count - 1 or (tree.first_children <= np.arange(count)).any():
            field["branches"].refuse("does not describe a tree")
        for node in range(count):
            if tree.branches[node] != tree._branches_needed(node, attributes):
                field["kinds"].refuse(f"has a test at {node} that does not suit its attribute")
        return tree

    def _branches_needed(self, node: int, attributes: Sequence[Attribute]) -> int | None:
        kind = self.kinds[node]
        if kind == LEAF or not attributes:
            return 0 if kind == LEAF else None
        attribute = attributes[self.attributes[node]]
        if attribute.kind != "nominal":
            return 2 if kind == THRESHOLD else None
        if kind == ONE_LABEL:
            return 2 if float(self.cuts[node]) in range(len(attribute.labels)) else None
        return (len(attribute.labels) or None) if kind == EACH_LABEL else None

    def text(self, header: Dataset) -> str:
        lines = [] if self.branches[0] else [self._leaf_text(header, 0, self.class_weights[0])]
        waiting = [(0, branch, 0) for branch in reversed(range(self.branches[0]))]
        while waiting:
            node, branch, depth = waiting.pop()
            child = self.first_children[node] + branch
            line = "\n" + "|   " * depth + self._test_text(header, node, branch)
            if self.kinds[child] == LEAF:
                line += self._leaf_text(header, node, self.branch_weights[child])
            lines.append(line)
            waiting += [(child, each, depth + 1) for each in reversed(range(self.branches[child]))]
        return (
            f"J48 {'pruned' if self.pruned else 'unpruned'} tree\n{'-' * 18}\n{''.join(lines)}\n\n"
            f"Number of Leaves  : \t{np.count_nonzero(self.kinds == LEAF)}\n\n"
            f"Size of the tree : \t{len(self.kinds)}\n"
        )

    def path(self, header: Dataset, values: Sequence[float]) -> list[str]:
        """Return the tests that a row passes, from the root, as the printed tree words them.

        ``values`` follow the attributes of ``header``. At a missing one the row goes down every
        branch, so the path ends there, with "<attribute> is missing".
        """
        node, passed = 0, list[str]()
        while self.kinds[node] != LEAF:
            kind, value, cut = self.kinds[node], values[self.attributes[node]], self.cuts[node]
            if math.isnan(value):
                return [*passed, f"{header.attributes[self.attributes[node]].name} is missing"]
            goes_first = value <= cut if kind == THRESHOLD else value == cut
            branch = int(value if kind == EACH_LABEL else not goes_first)
            passed.append(self._test_text(header, node, branch))
            node = self.first_children[node] + branch
        return passed

    def _test_text(self, header: Dataset, node: int, branch: int) -> str:
        attribute, cut = header.attributes[self.attributes[node]], float(self.cuts[node])
        if self.kinds[node] == EACH_LABEL:
            return f"{attribute.name} = {attribute.labels[branch]}"
        if self.kinds[node] == ONE_LABEL:
            return f"{attribute.name} {'!=' if branch else '='} {attribute.labels[int(cut)]}"
        threshold = double_text(cut) if self.binary_splits else fixed(cut, 6)
        return f"{attribute.name} {'>' if branch else '<='} {threshold}"

    def _leaf_text(self, header: Dataset, parent: int, weights: Floats) -> str:
        total, label, most = weights[-1], 0, 0.0
        voting = weights if total > _NEGLIGIBLE else self.class_weights[parent]
        for index, weight in enumerate(voting[:-1].tolist()):
            if weight - most > _NEGLIGIBLE:
                label, most = index, weight
        errors = total - weights[label]
        wrong = f"/{rounded_text(errors)}" if errors > _NEGLIGIBLE else ""
        return f": {header.labels[label]} ({rounded_text(total)}{wrong})"
