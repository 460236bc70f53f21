from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from wekabridge.algorithms.catalogue import parameters_from_json
from wekabridge.algorithms.zero_r.parameters import ZeroRParameters, fallback_text
from wekabridge.numerics import Floats
from wekabridge.numerics.java_text import rounded_text
from wekabridge.results import Parameters
from wekabridge.results.json_values import Field
from wekabridge_arff import Attribute, Dataset


@dataclass(frozen=True, eq=False)
class AdaBoostM1Parameters(Parameters):
    """The classifiers and the weight of each one's vote, or, with none, ZeroR's ``priors``."""

    members: tuple[Parameters, ...]
    votes: Floats
    priors: Floats | None = None

    @property
    def predicts_in_order(self) -> bool:
        return any(member.predicts_in_order for member in self.members)

    @classmethod
    def from_json(cls, field: Field, attributes: Sequence[Attribute], target: Attribute) -> Self:
        members = tuple(
            parameters_from_json(member, attributes, target) for member in field["members"].items()
        )
        priors = None if members else field["priors"].vector(len(target.labels))
        return cls(members, field["votes"].vector(len(members)), priors)

    def text(self, header: Dataset) -> str | None:
        if self.priors is not None:
            return fallback_text("AdaBoostM1", ZeroRParameters(self.priors).text(header))
        texts = [member.text(header) for member in self.members]
        if None in texts:
            return None
        if len(texts) == 1:
            return f"AdaBoostM1: No boosting possible, one classifier used!\n{texts[0]}\n"
        parts = [
            f"{text}\n\nWeight: {rounded_text(vote)}\n\n"
            for text, vote in zip(texts, self.votes.tolist(), strict=True)
        ]
        return (
            f"AdaBoostM1: Base classifiers and their weights: \n\n{''.join(parts)}"
            f"Number of performed Iterations: {len(parts)}\n"
        )
