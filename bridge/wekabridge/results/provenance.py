"""How a result was made, and of what."""

from dataclasses import dataclass

from wekabridge.specs import EngineName, ExactMath


@dataclass(frozen=True)
class DataFacts:
    """What a run was given. ``notes`` say what reading passed over, and what looks like an ID."""

    name: str
    rows: int
    class_name: str
    class_kind: str
    notes: tuple[str, ...]
    digest: str


@dataclass(frozen=True)
class Provenance:
    """How a result was made.

    ``options`` maps "classifier", "evaluator" and "search" to option strings with full class
    names, and "mode" to the way of testing, seed included. ``digests`` maps "train" and "test"
    to hashes of the data. A loaded model has no ``data``.
    """

    engine: EngineName
    math: ExactMath
    versions: dict[str, str]
    options: dict[str, str]
    digests: dict[str, str]
    data: DataFacts | None = None

    @property
    def notes(self) -> tuple[str, ...]:
        return () if self.data is None else self.data.notes
