from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

from wekabridge.algorithms.random_tree.spec import attributes_tried
from wekabridge.algorithms.random_tree.tree import MOST_DECIMAL_PLACES, Tree
from wekabridge.algorithms.stored_numbers import whole_number
from wekabridge.algorithms.zero_r.parameters import fallback_text
from wekabridge.numerics import Floats
from wekabridge.numerics.arithmetic import sum_in_order
from wekabridge.numerics.java_text import fixed
from wekabridge.results import Parameters
from wekabridge.results.json_values import Field
from wekabridge.specs import Scheme
from wekabridge_arff import Attribute, Dataset


@dataclass(frozen=True, eq=False)
class RandomTreeParameters(Parameters):
    """The tree's answers are class weights, or means.

    For a numeric class, each leaf also has the weight and the scatter that WEKA prints. ``gains``
    is there for a forest to add up: each attribute's sum of gains, and its number of nodes.
    """

    tree: Tree
    leaf_weights: Floats
    leaf_scatters: Floats
    allow_unclassified: bool
    max_depth: int
    decimal_places: int
    gains: Floats | None = field(default=None, compare=False)

    @classmethod
    def from_json(cls, field: Field, attributes: Sequence[Attribute], target: Attribute) -> Self:
        allow_unclassified = field["allow_unclassified"].flag()
        tree = Tree.from_json(field["tree"], attributes, target, not allow_unclassified)
        leaves = 0 if target.labels or not attributes else tree.leaf_count
        return cls(
            tree,
            field["leaf_weights"].vector(leaves),
            field["leaf_scatters"].vector(leaves),
            allow_unclassified,
            whole_number(field["max_depth"], 2**31 - 1),
            whole_number(field["decimal_places"], MOST_DECIMAL_PLACES),
        )

    def path(self, header: Dataset, values: Sequence[float]) -> list[str]:
        """Return the tests that a case passes. ``values`` follows the header's attributes."""
        return self.tree.path(header, values, self.decimal_places)

    def changed_options(self, scheme: Scheme, header: Dataset) -> dict[str, object]:
        """Training writes the number that it chose into ``-K``."""
        return {"-K": attributes_tried(int(scheme.value_of("-K", "0")), len(header.predictors))}

    def text(self, header: Dataset) -> str:
        if not header.predictors:
            return fallback_text("RandomTree", self.tree.zero_r_text(header))
        lines = self.tree.lines(
            header, self.decimal_places, lambda node, _, leaf: self._ending(header, node, leaf)
        )
        return (
            f"\nRandomTree\n==========\n{lines}\n\nSize of the tree : {len(self.tree.attributes)}"
            + f"\nMax depth of tree: {self.max_depth}" * (self.max_depth > 0)
        )

    def _ending(self, header: Dataset, node: int, leaf: int) -> str:
        answer, places = self.tree.answer(node, header), self.decimal_places
        if answer is None:
            return f" : {header.labels[0] if header.labels else 0} (0/0)"
        if header.labels:
            best, weight = header.labels[answer.argmax()], sum_in_order(answer)
            error = weight - answer.max()
        else:
            best, weight = fixed(answer[0], places), self.leaf_weights[leaf]
            error = self.leaf_scatters[leaf] / weight if weight > 0 else 0.0
        return f" : {best} ({fixed(weight, places)}/{fixed(error, places)})"
