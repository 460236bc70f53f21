from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Self, cast

import numpy as np

from wekabridge.algorithms.random_tree.tree import MOST_DECIMAL_PLACES, Tree
from wekabridge.algorithms.stored_numbers import whole_number
from wekabridge.numerics import Floats
from wekabridge.numerics.arithmetic import sum_in_order
from wekabridge.numerics.java_text import fixed
from wekabridge.results import Parameters
from wekabridge.results.json_values import Field
from wekabridge_arff import Attribute, Dataset


@dataclass(frozen=True, eq=False)
class REPTreeParameters(Parameters):
    """The tree's answers are probabilities, or means. The rest is what WEKA prints of each leaf.

    ``grown`` and ``held_out`` have the class weights of the rows that grew the tree and of those
    that pruned it, or for a numeric class their sum of squared errors and their weight.
    """

    tree: Tree
    grown: Floats
    held_out: Floats
    decimal_places: int

    @classmethod
    def from_json(cls, field: Field, attributes: Sequence[Attribute], target: Attribute) -> Self:
        tree = Tree.from_json(field["tree"], attributes, target)
        shape = tree.leaf_count, len(target.labels) or 2
        places = whole_number(field["decimal_places"], MOST_DECIMAL_PLACES)
        return cls(tree, field["grown"].matrix(*shape), field["held_out"].matrix(*shape), places)

    @classmethod
    def of_zero_r(cls, tree: Tree, decimal_places: int) -> Self:
        nothing = np.zeros((1, max(2, len(tree.answer_values))))
        return cls(tree, nothing, nothing, decimal_places)

    def path(self, header: Dataset, values: Sequence[float]) -> list[str]:
        """Return the tests that a case passes. ``values`` follows the header's attributes."""
        return self.tree.path(header, values, self.decimal_places)

    def text(self, header: Dataset) -> str:
        if not header.predictors:
            fallback = self.tree.zero_r_text(header)
            return f"No attributes other than class. Using ZeroR.\n\n{fallback}"
        lines = self.tree.lines(header, self.decimal_places, partial(self._ending, header))
        return f"\nREPTree\n============\n{lines}\n\nSize of the tree : {len(self.tree.attributes)}"

    def _ending(self, header: Dataset, node: int, parent: int, leaf: int) -> str:
        answer, places = self.tree.answer(node, header), self.decimal_places
        answer = cast(Floats, self.tree.answer(parent, header)) if answer is None else answer
        figures = []
        for counts in (self.grown[leaf], self.held_out[leaf]):
            if header.labels:
                weight = sum_in_order(counts)
                error = weight - counts[answer.argmax()]
            else:
                weight, error = counts[1], counts[0] / counts[1] if counts[1] > 0 else 0.0
            figures.append(f"{fixed(weight, places)}/{fixed(error, places)}")
        best = header.labels[answer.argmax()] if header.labels else fixed(answer[0], places)
        return f" : {best} ({figures[0]}) [{figures[1]}]"
