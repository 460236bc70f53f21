from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from wekabridge.algorithms.bagging.out_of_bag import OutOfBag
from wekabridge.algorithms.catalogue import parameters_from_json
from wekabridge.results import Parameters
from wekabridge.results.json_values import Field
from wekabridge_arff import Attribute, Dataset


@dataclass(frozen=True, eq=False)
class BaggingParameters(Parameters):
    """``base`` is the members' class and options as WEKA lists them."""

    members: tuple[Parameters, ...]
    base: str
    print_members: bool
    out_of_bag: OutOfBag | None

    @property
    def predicts_in_order(self) -> bool:
        return any(member.predicts_in_order for member in self.members[:1])

    @classmethod
    def from_json(cls, field: Field, attributes: Sequence[Attribute], target: Attribute) -> Self:
        return cls(*cls._shared_fields(field, attributes, target))

    @staticmethod
    def _shared_fields(
        field: Field, attributes: Sequence[Attribute], target: Attribute
    ) -> tuple[Any, Any, Any, Any]:
        members = field["members"].items()
        if len({member["type"].text() for member in members}) > 1:
            field["members"].refuse("must all be of one type")
        out_of_bag = field.optional("out_of_bag")
        return (
            tuple(parameters_from_json(member, attributes, target) for member in members),
            field["base"].text(),
            field["print_members"].flag(),
            out_of_bag and OutOfBag.from_json(out_of_bag),
        )

    def text(self, header: Dataset) -> str | None:
        texts = [member.text(header) for member in self.members if self.print_members]
        if None in texts:
            return None
        return (
            f"Bagging with {len(self.members)} iterations and base learner\n\n{self.base}"
            + "All the base classifiers: \n\n" * self.print_members
            + "".join(f"{text}\n\n" for text in texts)
            + (self.out_of_bag.text(bool(header.labels)) if self.out_of_bag else "")
        )
