from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from wekabridge.algorithms.bagging.parameters import BaggingParameters
from wekabridge.algorithms.random_tree.tree import MOST_DECIMAL_PLACES
from wekabridge.algorithms.stored_numbers import whole_number
from wekabridge.numerics import Floats, Ints
from wekabridge.numerics.java_text import aligned
from wekabridge.results.json_values import Field
from wekabridge_arff import Attribute, Dataset


@dataclass(frozen=True, eq=False)
class Importance:
    """Each attribute's mean gain over the nodes that test it, and the number of those nodes.

    ``ranking`` lists the attributes from the most important, with ties as WEKA leaves them.
    """

    tag = "importance"

    scores: Floats
    node_counts: Floats
    ranking: Ints
    decimal_places: int

    @classmethod
    def from_json(cls, field: Field, count: int) -> Self:
        return cls(
            field["scores"].vector(count),
            field["node_counts"].vector(count),
            field["ranking"].indices(count, count),
            whole_number(field["decimal_places"], MOST_DECIMAL_PLACES),
        )

    def text(self, header: Dataset) -> str:
        return (
            "\n\nAttribute importance based on average impurity decrease "
            "(and number of nodes using that attribute)\n\n"
        ) + "".join(
            f"{aligned(self.scores[each], 10, self.decimal_places)} "
            f"({aligned(self.node_counts[each], 6, 0)})  {header.attributes[each].name}\n"
            for each in self.ranking
        )


@dataclass(frozen=True, eq=False)
class RandomForestParameters(BaggingParameters):
    importance: Importance | None

    @classmethod
    def from_json(cls, field: Field, attributes: Sequence[Attribute], target: Attribute) -> Self:
        importance = field.optional("importance")
        return cls(
            *cls._shared_fields(field, attributes, target),
            Importance.from_json(importance, len(attributes)) if importance else None,
        )

    def text(self, header: Dataset) -> str:
        importance = self.importance.text(header) if self.importance else ""
        return f"RandomForest\n\n{super().text(header)}{importance}"


def ranking_of(ascending: Ints, class_index: int) -> Ints:
    """WEKA sorts the class among the attributes, and lists them from the end."""
    columns: Ints = ascending[ascending != class_index][::-1].astype(int)
    return columns - (columns > class_index)
