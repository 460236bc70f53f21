"""The attributes that a search chose."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from wekabridge.results.provenance import Provenance
from wekabridge.results.tabular import DataFrame, Tabular, frame


@dataclass(frozen=True)
class Step:
    """A subset that a search evaluated, by name in the data's order."""

    subset: tuple[str, ...]
    merit: float


@dataclass(frozen=True, eq=False)
class Selection(Tabular):
    """The attributes that a search chose.

    Attributes
    ----------
    selected, indices
        Their names, and their positions in the data from 0. The class is not among them.
    merit
        The chosen subset's merit, or NaN for a ranking.
    trace
        The ``subset`` and ``merit`` of the start and then of each distinct subset, in the order
        first visited. It is empty for a search that does not reveal them.
    ranking
        For a ranking search, every ranked attribute's name and score, best first.
    seconds
        How long the work took.
    provenance
        How it was made: the engine, math, versions, options and hashes of the data.
    """

    selected: tuple[str, ...]
    indices: tuple[int, ...]
    merit: float
    trace: Sequence[Step] = field(repr=False)
    ranking: tuple[tuple[str, float], ...] = field(repr=False)
    seconds: float
    provenance: Provenance = field(repr=False)

    @property
    def notes(self) -> tuple[str, ...]:
        return self.provenance.notes

    def to_frame(self) -> DataFrame:
        """Return the ranking if there is one, and otherwise the subsets tried, in order."""
        if self.ranking:
            rows = [(name, score, name in self.selected) for name, score in self.ranking]
            return frame(rows, columns=["attribute", "score", "selected"])
        steps = self.trace or (Step(self.selected, self.merit),)
        tried = [(s.subset, s.merit, set(s.subset) == set(self.selected)) for s in steps]
        return frame(tried, columns=["subset", "merit", "selected"])

    def _tables(self) -> dict[str, DataFrame]:
        return {f"Selected: {', '.join(self.selected) or 'none'}": self.to_frame()}
