"""After a mismatch: trying the settings that a log leaves out."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from wekabridge import api
from wekabridge.specs import exact_math
from wekabridge.studies.verify.record import Record
from wekabridge.studies.verify.trials import Trial, trial

SEEDS = (0, *range(2, 11), 42, 100, 123)
#: No further guess is begun after this many seconds.
PATIENCE = 60


@dataclass(frozen=True)
class Guessed:
    """The options of each guess that was tried, and the last one's trial if it matched."""

    tried: tuple[str, ...] = ()
    match: Trial | None = None
    ran_out_of_time: bool = False


def guess(trials: Sequence[Trial]) -> Guessed:
    """Try each guess on each of the replays that have failed."""
    tried, deadline = list[str](), time.monotonic() + PATIENCE
    for words, record, options in _guesses(trials[0].record, trials[0].options):
        for each in trials:
            if time.monotonic() > deadline:
                return Guessed(tuple(tried), ran_out_of_time=True)
            if (again := trial(record, each.replay, options)).check.matches:
                return Guessed((*tried, words), again)
        tried.append(words)
    return Guessed(tuple(tried))


def _guesses(
    record: Record, options: api.EngineOptions
) -> Iterator[tuple[str, Record, api.EngineOptions]]:
    is_open = record.tab == "Classify" and record.seed is None and not record.preserve_order
    if is_open and record.split:
        yield "--preserve-order", replace(record, preserve_order=True), options
    # WEKA has x86 math only on the processors where it is the default.
    if options.get("math") is None and exact_math("platform") == "x86":
        yield "--math portable", record, options | {"math": "portable"}
    for seed in SEEDS if is_open and record.is_shuffled else ():
        yield f"--seed {seed}", replace(record, seed=seed), options
