"""How a result was made."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TypeAlias

from wekabridge.report.blocks import Block, Facts, Paragraph, note_blocks
from wekabridge.report.text import counted, duration
from wekabridge.results import DataFacts, Provenance, Selection, Tested
from wekabridge.specs import EngineName

_Run: TypeAlias = Tested | Selection | Sequence[Selection]

_MATH_MEANINGS = {
    "x86": "exp and log round as Java's do on Intel and AMD processors",
    "portable": "exp and log round as Java's do on ARM processors",
}
_HASH_NAMES = {
    "train": "Hash of the training data",
    "test": "Hash of the test data",
    "model": "Hash of the model's file",
}


def opening(data: DataFacts | None, items: Sequence[tuple[str, str]]) -> Iterator[Block]:
    """Say what a result is of, how it was made, and what the reader should know of its data."""
    if data is None:
        yield Facts(items)
        return
    name = ("Data", f"{data.name}, {counted(data.rows, 'row')}")
    yield Facts([name, ("Class", f"{data.class_name} ({data.class_kind})"), *items])
    yield from note_blocks(data.notes)


def settings(*results: _Run) -> Iterator[Block]:
    """Open the account of one job, given its result on each engine that ran it."""
    runs = list(map(timed, results))
    first = runs[0][0]
    items = [(name.capitalize(), value) for name, value in first.options.items()]
    times = "; ".join(f"{engine_name(run)}, {duration(seconds)}" for run, seconds in runs)
    items.append(("Engine" + "s" * (len(runs) > 1), times))
    if all(run.math == first.math for run, _ in runs):
        items.append(("Math", math_text(first.math)))
    else:
        items += [(f"Math, {engine_name(run)}", math_text(run.math)) for run, _ in runs]
    return opening(first.data, items)


def engine_name(provenance: Provenance) -> str:
    return engines_text([provenance.engine])


def engines_text(engines: Iterable[str]) -> str:
    return " and ".join("WEKA" if name == "weka" else name for name in sorted(engines))


def times_taken(seconds: Mapping[EngineName, float]) -> Paragraph:
    names = {"native": "The native engine", "weka": "WEKA"}
    return Paragraph(" ".join(f"{names[each]} took {duration(seconds[each])}." for each in seconds))


def math_text(math: str) -> str:
    return f"{math} ({_MATH_MEANINGS[math]})"


def ingredients(*provenances: Provenance, digests: bool = True) -> Facts:
    """Return the versions, math and data hashes that a repeat needs in order to match.

    Without ``digests``, the run is one fold's, and the hash is of all the data.
    """
    items = {}
    for run in provenances:
        versions = ", ".join(map(" ".join, run.versions.items()))
        items[f"Versions ({engine_name(run)} engine)"] = f"{versions}; math {math_text(run.math)}"
    first = provenances[0]
    if digests:
        items |= {_HASH_NAMES.get(name, name): value for name, value in first.digests.items()}
    elif first.data is not None:
        items["Hash of the data"] = first.data.digest
    return Facts(list(items.items()))


def timed(run: _Run) -> tuple[Provenance, float]:
    """Return a run's provenance and seconds. Selection by fold has them for each fold."""
    if isinstance(run, Sequence):
        return run[0].provenance, sum(selection.seconds for selection in run)
    return run.provenance, run.seconds
