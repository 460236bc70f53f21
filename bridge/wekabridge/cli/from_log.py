"""``--from-log``: a job from a log, on the data and the class that ``verify`` would use."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from wekabridge.api import EngineOptions
from wekabridge.cli.job import Job, Loaded
from wekabridge.cli.options import Reading
from wekabridge.errors import SpecError
from wekabridge.report.blocks import Block, Facts, note_blocks
from wekabridge.report.verification import log_line
from wekabridge.studies.verify.figures import Check, Result, check
from wekabridge.studies.verify.leak import leaking_steps
from wekabridge.studies.verify.reading import read_record
from wekabridge.studies.verify.record import Record
from wekabridge.studies.verify.relation import logged_filters, other_filters
from wekabridge.studies.verify.replay import Replay, Replayer
from wekabridge.studies.verify.source import read_source, shape_problems
from wekabridge.studies.verify.trials import first_trials, nearest, stages
from wekabridge.studies.verify.verification import completed
from wekabridge_arff import DataError
from wekabridge_arff.shell import typed


@dataclass(frozen=True)
class Logged:
    """A log, and how its data was made again."""

    record: Record
    replay: Replay

    def facts(self, result: Result) -> dict[str, Any]:
        facts = {"matches_log": self._check(result).matches, "replayed": self.replay.filters}
        return {name: value for name, value in facts.items() if value not in (None, ())}

    def verdict(self, result: Result) -> Block:
        return log_line(self._check(result))

    def replay_blocks(self) -> Iterator[Block]:
        if self.replay.steps:
            yield Facts([("Replayed on all rows", text) for text in self.replay.filters])
        yield from note_blocks(self.replay.notes)
        if self.record.is_shuffled and (leaking := leaking_steps(self.replay)):
            names = " and ".join(step.filter.short_name for step in leaking)
            yield from note_blocks([f"{names} saw the test rows. verify measures that leak."])

    def refuse_saving(self) -> None:
        """A model of filtered rows would later be given raw ones, and predict nonsense."""
        if any(step.filter.short_name != "Remove" for step in self.replay.steps):
            options = typed(*(word for text in self.replay.filters for word in ("--filter", text)))
            raise SpecError(
                "A saved model would lack the filters that were replayed from the log. "
                f"To make them part of it, give --classifier in place of --from-log, and {options}"
            )

    def _check(self, result: Result) -> Check:
        return check(self.record.printed, result, self.replay.data, bool(self.record.old_release))


def load_logged(
    asked: Job, log_file: Path, data_file: Path, reading: Reading, options: EngineOptions
) -> Loaded:
    record = read_record(log_file)
    if record.tab in ("Cluster", "Associate"):
        raise SpecError(
            f"{log_file} is from the {record.tab} tab. Repeat it with wekabridge verify."
        )
    record = completed(record, log_file.parent, asked.seed, asked.preserve_order, asked.costs)
    job, jars = _completed(asked, record, data_file), list(map(Path, options["jars"]))
    on_training = asked.test is None and job.test is not None
    source = read_source(record, data_file, jars, **vars(reading))
    read_test = None if asked.test is None else partial(reading.read_test, asked.test)
    try:
        replays = list(Replayer(record, source, read_test, reading.class_name, options).replays())
        replay = replays[0]
        if len(replays) > 1 and record.has_results:
            replay = nearest(first_trials(record, replays, options)).replay
        problems = shape_problems(record, replay.data, replay.test)
        problems += other_filters(record.relation, source.relation)
        if problems:
            raise DataError("\n".join(problems))
    except DataError as error:
        logged = ", ".join(logged_filters(record.relation))
        raise DataError(
            f"{data_file} is not the data of {log_file}.\n{error}\n"
            + (f"The log's data had been through {logged}.\n" if logged else "")
            + "To use the settings on this data, replace --from-log with:\n"
            + f"  {typed(*job.arguments())}"
        ) from None
    inputs = [data_file, job.test, log_file, *job.scheme_files(), *jars]
    test = replay.data if on_training else replay.test
    return Loaded(job, replay.data, test, inputs, Logged(record, replay))


def _completed(job: Job, record: Record, data_file: Path) -> Job:
    logged: dict[str, Any] = stages(record) | {"seed": record.seed, "costs": record.costs}
    if (job.test, job.folds, job.split) == (None, None, None):
        if record.has_test_file:
            raise SpecError(f"{job.from_log} tests on a separate file. Name it with --test.")
        on_training = record.tab == "Classify" and not record.is_shuffled
        test = data_file if on_training else None
        logged |= {"test": test, "folds": record.folds, "split": record.split}
        job = replace(job, preserve_order=record.preserve_order)
    unset = {name: value for name, value in logged.items() if getattr(job, name) is None}
    return replace(job, from_log=None, **unset)
