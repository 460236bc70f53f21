"""A finished tree in flat arrays, as RandomTree and REPTree both have it."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Self, cast

import numpy as np
from numpy.typing import NDArray

from wekabridge.algorithms.zero_r.parameters import ZeroRParameters
from wekabridge.numerics import Flags, Floats
from wekabridge.numerics.java_text import fixed
from wekabridge.results.json_values import Field
from wekabridge_arff import Attribute, Dataset

Numbers = NDArray[np.int32]
MOST_DECIMAL_PLACES = 340


@dataclass(frozen=True, eq=False)
class Tree:
    """Nodes are numbered level by level, from the root at 0.

    Node ``n`` tests ``attributes[n]``, which is -1 in a leaf, and its children run from
    ``first_children[n]`` up to ``first_children[n + 1]``. A case without the value goes to each
    child by its ``fractions``.

    The node's *answer* runs likewise from ``answer_starts[n]``, and lists the ``answer_classes``
    whose ``answer_values`` are not 0. Leaves have answers. An empty leaf has none, and its
    parent has one in its place.
    """

    tag = "tree"

    attributes: Numbers
    thresholds: Floats
    fractions: Floats
    first_children: Numbers
    answer_starts: Numbers
    answer_classes: Numbers
    answer_values: Floats
    is_nominal: Flags = field(compare=False)

    @classmethod
    def from_json(
        cls,
        field: Field,
        attributes: Sequence[Attribute],
        target: Attribute,
        parents_answer: bool = True,
    ) -> Self:
        tested = field["attributes"].vector()
        count = len(tested)
        if not count or not np.isin(tested, np.arange(-1, len(attributes))).all():
            field["attributes"].refuse(f"must hold whole numbers from -1 to {len(attributes) - 1}")
        is_nominal = np.array([each.kind == "nominal" for each in attributes], dtype=np.bool_)
        branch_counts = [len(each.labels) if each.kind == "nominal" else 2 for each in attributes]
        branches = np.array([*branch_counts, 0])[tested.astype(np.int64)]
        first_children = field["first_children"].indices(count + 1, count + 1)
        if (
            not np.array_equal(first_children, np.cumsum([1, *branches]))
            or (first_children[:-1] <= np.arange(count)).any()
            or not branches[tested >= 0].all()
        ):
            field["first_children"].refuse("does not make a tree of the attributes' branches")
        values = field["answer_values"].vector()
        has_answer = np.diff(field["answer_starts"].ascending(count + 1)) > 0
        stand_ins = np.append(0, np.repeat(np.arange(count), branches))
        is_mute = (tested < 0) & ~has_answer & ~has_answer[stand_ins]
        if is_mute[0] or (parents_answer and is_mute.any()):
            field["answer_starts"].refuse("leaves a leaf without an answer")
        return cls(
            tested.astype(np.int32),
            field["thresholds"].vector(count),
            field["fractions"].vector(count),
            first_children.astype(np.int32),
            field["answer_starts"].indices(len(values) + 1).astype(np.int32),
            field["answer_classes"].indices(len(target.labels) or 1, len(values)).astype(np.int32),
            values,
            is_nominal,
        )

    @classmethod
    def of_one_leaf(cls, answer: Floats) -> Self:
        numbers = ([-1], [1, 1], [0, len(answer)], range(len(answer)))
        tested, *rest = (np.array(each, dtype=np.int32) for each in numbers)
        no_attributes = np.zeros(0, dtype=np.bool_)
        return cls(
            tested, np.zeros(1), np.ones(1), rest[0], rest[1], rest[2], answer, no_attributes
        )

    @property
    def leaf_count(self) -> int:
        return int(np.count_nonzero(self.attributes < 0))

    def answer(self, node: int, header: Dataset) -> Floats | None:
        """Return a node's value for each class, or None if it has no answer."""
        entries = slice(self.answer_starts[node], self.answer_starts[node + 1])
        values = np.zeros(len(header.labels) or 1)
        values[self.answer_classes[entries]] = self.answer_values[entries]
        return values if entries.start < entries.stop else None

    def zero_r_text(self, header: Dataset) -> str:
        """Describe the one leaf of a tree that had no attributes."""
        return ZeroRParameters(cast(Floats, self.answer(0, header))).text(header)

    def lines(self, header: Dataset, decimals: int, ending: Callable[[int, int, int], str]) -> str:
        """Return the tree as WEKA prints it.

        ``ending`` describes a leaf, given its node, its parent and its number among the leaves.
        """
        leaves = np.cumsum(self.attributes < 0) - 1
        if self.attributes[0] < 0:
            return ending(0, 0, 0)
        parts, waiting = [], list(self._children(0, 0))
        while waiting:
            parent, node, depth = waiting.pop()
            parts.append("\n" + "|   " * depth + self._test(parent, node, header, decimals))
            if self.attributes[node] < 0:
                parts.append(ending(node, parent, leaves[node]))
            waiting += self._children(node, depth + 1)
        return "".join(parts)

    def path(self, header: Dataset, values: Sequence[float], decimals: int) -> list[str]:
        """Return the tests that a case passes, down to a leaf or to a value that it lacks."""
        tests, node = list[str](), 0
        while (attribute := self.attributes[node]) >= 0:
            value = values[attribute]
            if math.isnan(value):
                return [*tests, f"{header.names[attribute]} is missing"]
            branch = int(value if self.is_nominal[attribute] else not value < self.thresholds[node])
            parent, node = node, self.first_children[node] + branch
            tests.append(self._test(parent, node, header, decimals))
        return tests

    def _children(self, node: int, depth: int) -> Iterator[tuple[int, int, int]]:
        children = range(self.first_children[node], self.first_children[node + 1])
        return ((node, child, depth) for child in reversed(children))

    def _test(self, parent: int, child: int, header: Dataset, decimals: int) -> str:
        attribute = header.attributes[self.attributes[parent]]
        branch = child - self.first_children[parent]
        if attribute.kind == "nominal":
            return f"{attribute.name} = {attribute.labels[branch]}"
        return (
            f"{attribute.name} {'>=' if branch else '<'} {fixed(self.thresholds[parent], decimals)}"
        )


def shown_places(places: int) -> int:
    """Return the decimal places that Java shows when it is asked for so many."""
    return min(max(int(places), 0), MOST_DECIMAL_PLACES)
