"""``wb.verify``."""

import os
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Unpack, cast

from wekabridge import api
from wekabridge.errors import SpecError
from wekabridge.studies.verify.classes import has_class
from wekabridge.studies.verify.explanations import explain
from wekabridge.studies.verify.figures import Difference, Result
from wekabridge.studies.verify.guesses import Guessed, guess
from wekabridge.studies.verify.leak import LeakFree, leak_free
from wekabridge.studies.verify.reading import parse_record, read_record
from wekabridge.studies.verify.record import Record
from wekabridge.studies.verify.replay import Replay, Replayer, TestReader, with_logged_columns
from wekabridge.studies.verify.source import read_source, shape_problems
from wekabridge.studies.verify.trials import first_trials, nearest
from wekabridge_arff import DataError, Dataset
from wekabridge_arff.files import FilePath


@dataclass(frozen=True, eq=False)
class Verification:
    """Whether a published result came out again.

    Attributes
    ----------
    matches
        True or False, or None if the record holds no results.
    found_with
        The option that made it match, such as "--seed 2", if that had to be guessed.
    weka_release
        The release that ran, such as "3.9.7", or None if the native engine did.
    class_name, filters
        The class that was found, and the filters that were replayed.
    compared, not_compared
        How many figures were compared, and the names of what could not be.
    differences, explanations
        Each differing ``figure``, with its value in the ``record`` and ``ours``; and sentences on
        what would explain them.
    leak_free
        If a filter saw the test rows, the ``result`` with it fitted in each fold. Otherwise None.
    notes
        Sentences on what was done to the data, or looks like a slip.
    result
        Our own run, such as an :class:`Evaluation`.
    record, replay, guessed
        The record as it was read, the data after its filters, and the guesses that were ``tried``.
    """

    matches: bool | None
    class_name: str | None
    filters: tuple[str, ...]
    compared: int
    differences: tuple[Difference, ...]
    explanations: tuple[str, ...]
    found_with: str | None
    weka_release: str | None
    leak_free: LeakFree | None = field(repr=False)
    not_compared: tuple[str, ...]
    notes: tuple[str, ...]
    result: Result = field(repr=False)
    record: Record = field(repr=False)
    replay: Replay = field(repr=False)
    guessed: Guessed = field(repr=False)


def verify(
    record: FilePath,
    data: api.DataLike,
    *,
    test: api.DataLike | None = None,
    class_name: str | None = None,
    seed: int | None = None,
    preserve_order: bool = False,
    costs: Any = None,
    **options: Unpack[api.EngineOptions],
) -> Verification:
    """Repeat a published result, and compare with every figure that was printed.

    Parameters
    ----------
    record
        An Explorer log, or a WEKA command line with or without its output: a file or the text.
    data
        The data, from before or after the filters that the log names.
    test
        The test set, if the record had one.
    class_name, seed, preserve_order, costs
        What a log leaves out or rounds. They are found, or guessed, unless they are given.
    **options
        As in :func:`run`.

    Examples
    --------
    >>> import wekabridge as wb
    >>> record = '''java weka.classifiers.rules.ZeroR -t wisconsin.arff
    ... Correctly Classified Instances  458  65.5222 %'''
    >>> wb.verify(record, wb.load_wisconsin()).matches
    True
    """
    is_text = isinstance(record, str) and not os.path.isfile(record) and " weka." in f" {record}"  # noqa: PTH113
    if is_text or "\n" in str(record):
        parsed, folder = parse_record(str(record)), Path()
    else:
        parsed, folder = read_record(record), Path(record).parent
    parsed = completed(parsed, folder, seed, preserve_order, costs)
    source = read_source(parsed, data, api.all_jars(options))

    def read_test(header: Dataset) -> Dataset:
        rows = cast(Dataset, api.as_test(test, header))
        return rows.matched_to(header).derive(relation=rows.relation)

    return verify_record(parsed, source, None if test is None else read_test, class_name, options)


def completed(
    record: Record, folder: Path, seed: int | None, preserve_order: bool, costs: Any
) -> Record:
    """Add what the user says. A command's cost file is looked for in the record's ``folder``."""
    if costs is None and record.cost_file and (folder / record.cost_file).is_file():
        costs = str(folder / record.cost_file)
    if costs is None and record.cost_file and record.costs is None:
        raise SpecError(f"The command reads its costs from {record.cost_file}. Give --costs.")
    return replace(
        record,
        seed=record.seed if seed is None else seed,
        preserve_order=record.preserve_order or preserve_order,
        costs=record.costs if costs is None else costs,
    )


def verify_record(
    record: Record,
    source: Dataset,
    read_test: TestReader | None,
    class_name: str | None,
    options: api.EngineOptions,
) -> Verification:
    if record.has_test_file and read_test is None:
        raise SpecError("The record tests on a separate file. Name it with --test.")
    if read_test is not None and not record.has_test_file:
        raise SpecError("The record does not test on a separate file, so it takes no --test.")
    replays = Replayer(record, source, read_test, class_name, options).replays()
    try:
        trials = first_trials(record, (_fitted(record, each) for each in replays), options)
    except SpecError as error:
        if record.old_release is None:
            raise
        hint = (
            f"The log has the layout of WEKA {record.old_release}, which is too old to run here. "
            "If a class or an option has been renamed since, change it in a copy of the log."
        )
        raise SpecError(f"{error}\n{hint}") from None
    best, guessed = nearest(trials), Guessed()
    problems = shape_problems(record, best.replay.data, best.replay.test)
    # No seed makes up for other rows.
    if best.check.matches is False and record.instances in (None, len(best.replay.data)):
        guessed = guess([best, *(each for each in trials if each is not best)])
        best = guessed.match or best
    failed = best.check.matches is False
    without_leak, leak_notes = leak_free(best)
    data = best.replay.data
    return Verification(
        matches=best.check.matches,
        class_name=data.class_attribute.name if has_class(record, data) else None,
        filters=best.replay.filters,
        compared=best.check.compared,
        differences=best.check.differences,
        explanations=tuple(explain(best, source)) if failed else (),
        found_with=guessed.tried[-1] if guessed.match else None,
        weka_release=best.weka_release,
        leak_free=without_leak,
        not_compared=(*record.passed_over, *best.check.unchecked),
        notes=(*source.passed_over, *best.replay.notes, *(() if failed else problems), *leak_notes),
        result=best.result,
        record=best.record,
        replay=best.replay,
        guessed=guessed,
    )


def _fitted(record: Record, replay: Replay) -> Replay:
    """Refuse data with other columns, on which the record's settings mean nothing."""
    replay = with_logged_columns(record, replay)
    if record.attributes not in (None, len(replay.data.attributes)):
        problems = "\n".join(shape_problems(record, replay.data))
        raise DataError(f"{replay.data.source or 'This'} is not the log's data.\n{problems}")
    return replay
