"""The association rules that an associator found."""

from dataclasses import dataclass, field
from typing import Any

from wekabridge.results.provenance import Provenance
from wekabridge.results.tabular import DataFrame, Tabular, frame


@dataclass(frozen=True)
class Rule:
    """Rows that have every item of ``premise`` tend to have those of ``consequence``.

    An item is WEKA's ``attribute=value``. The supports count rows, and ``support`` those with
    both sides. ``metrics`` has WEKA's measures by name, such as "confidence" and "lift".
    """

    premise: tuple[str, ...]
    consequence: tuple[str, ...]
    premise_support: int
    consequence_support: int
    support: int
    metrics: dict[str, float]

    def as_row(self) -> dict[str, Any]:
        """Return the fields, with each metric as one of them."""
        return {name: part for name, part in vars(self).items() if name != "metrics"} | self.metrics


@dataclass(frozen=True, eq=False)
class Associations(Tabular):
    """What the Associate tab reports.

    Attributes
    ----------
    model
        WEKA's own text, which printing the result shows.
    rules
        Each rule's ``premise``, ``consequence``, counts and ``metrics``, in WEKA's order. It is
        None for an associator that gives only text.
    seconds
        How long the work took.
    provenance
        How it was made: the engine, math, versions, options and hashes of the data.
    """

    model: str = field(repr=False)
    rules: tuple[Rule, ...] | None = field(repr=False)
    seconds: float
    provenance: Provenance = field(repr=False)

    @property
    def notes(self) -> tuple[str, ...]:
        return self.provenance.notes

    def __str__(self) -> str:
        return self.model

    def to_frame(self) -> DataFrame:
        """Return a row for each rule, with a column for each of its metrics."""
        rules = self.rules or ()
        sides = ["premise", "consequence", "premise_support", "consequence_support", "support"]
        metrics = list(rules[0].metrics) if rules else []
        return frame([rule.as_row() for rule in rules], columns=sides + metrics)
