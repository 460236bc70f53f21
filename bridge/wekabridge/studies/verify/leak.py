"""The result that a record would have had, had its filters not seen the test rows."""

from collections.abc import Iterator
from dataclasses import dataclass

from wekabridge.api import explorer
from wekabridge.results import Evaluation, Regression
from wekabridge.studies.verify.classes import as_class
from wekabridge.studies.verify.relation import short_name
from wekabridge.studies.verify.replay import Replay, Step, weka_options
from wekabridge.studies.verify.trials import Trial, repeat
from wekabridge_arff import Dataset, InputError

#: Supervised filters that only reorder labels or choose a fold.
_HARMLESS = ("ClassOrder", "StratifiedRemoveFolds")


@dataclass(frozen=True)
class LeakFree:
    """``filters`` were fitted inside each fold, because of those in ``leaking``."""

    leaking: tuple[str, ...]
    filters: tuple[str, ...]
    result: Evaluation | Regression


def leak_free(trial: Trial) -> tuple[LeakFree | None, list[str]]:
    """Return the result without the leak if there is one, and notes on what cannot be measured."""
    record, replay = trial.record, trial.replay
    if record.tab != "Classify" or not record.is_shuffled:
        return None, []
    notes = [
        f"The data has already been through {short_name(text)}, which may have let the test rows "
        "into training. To measure that, give the data as it was before."
        for text in replay.skipped
        if _copies_rows(text) or (".supervised." in text and short_name(text) not in _HARMLESS)
    ]
    leaking = leaking_steps(replay)
    if not leaking:
        return None, notes
    names, failure = tuple(step.filter.short_name for step in leaking), ""
    try:
        for data, inside in _arrangements(trial, leaking):
            filters = tuple(str(step.filter) for step in inside)
            try:
                result = repeat(record, data, None, trial.options | {"engine": "weka"}, filters)
            except InputError as error:
                failure = str(error)
            else:
                return LeakFree(names, filters, result), notes
    except InputError as error:
        failure = str(error)
    note = f"{' and '.join(names)} saw the test rows, but cannot be fitted inside the folds."
    return None, [*notes, f"{note} {failure}".strip()]


def leaking_steps(replay: Replay) -> list[Step]:
    return [step for step in replay.steps if _leaks(step, replay.data)]


def _leaks(step: Step, final: Dataset) -> bool:
    name = step.filter.short_name
    if _copies_rows(str(step.filter)):
        return True
    if name in _HARMLESS or (name == "NominalToBinary" and final.labels):
        return False
    learns = ".supervised." in step.filter.name or name == "RemoveMisclassified"
    return learns and step.class_name == final.class_attribute.name


def _copies_rows(text: str) -> bool:
    return ".instance.SMOTE" in text or (".Resample" in text and "-no-replacement" not in text)


def _arrangements(trial: Trial, leaking: list[Step]) -> Iterator[tuple[Dataset, list[Step]]]:
    """Yield data, with the filters to fit in its folds: first in the logged order."""
    steps, target = trial.replay.steps, trial.replay.data.class_attribute
    later = list(steps[[step is leaking[0] for step in steps].index(True) :])
    data = later[0].before
    # Inside the folds, a filter could neither make the class nor take rows out of the test.
    others = [step for step in later if not any(step is each for each in leaking)]
    drops_rows = any(".instance." in step.filter.name for step in others)
    if target.name in data.names and not drops_rows:
        before = data.attributes[data.index_of(target.name)]
        if set(before.labels) == set(target.labels):
            yield data.with_class(target.name), later
    for step in others:
        data = data.with_class(step.class_name) if step.class_name in data.names else data
        uses_class, options = step.class_name is not None, weka_options(trial.options)
        data = explorer.filter(data, [str(step.filter)], use_class=uses_class, **options)
    yield as_class(trial.record, data, data.index_of(target.name)), leaking
