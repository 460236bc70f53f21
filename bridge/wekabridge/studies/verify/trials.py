"""Running a record on a replay, and choosing between replays."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from wekabridge import api
from wekabridge.algorithms.pipelines import as_pipeline
from wekabridge.api import explorer
from wekabridge.errors import TrainingError
from wekabridge.specs import Scheme
from wekabridge.studies.verify.classes import has_class, with_dummy_class
from wekabridge.studies.verify.figures import Check, Result, check
from wekabridge.studies.verify.printed import plain
from wekabridge.studies.verify.record import Record
from wekabridge.studies.verify.replay import Replay, weka_options
from wekabridge_arff import Dataset


@dataclass(frozen=True)
class Trial:
    """A run of the record, and how it compares."""

    record: Record
    replay: Replay
    options: api.EngineOptions
    result: Result
    check: Check

    @property
    def weka_release(self) -> str | None:
        """The release that ran, or None for the native engine."""
        result = self.result[0] if isinstance(self.result, tuple) else self.result
        return result.provenance.versions.get("weka")


def stages(record: Record) -> dict[str, Any]:
    """Return the schemes as ``run`` or ``select`` takes them, apart so that either engine can."""
    schemes: dict[str, Scheme | None] = {"evaluator": record.scheme, "search": record.search}
    if record.tab == "Classify":
        pipeline = as_pipeline(record.scheme)
        schemes = {"classifier": record.scheme}
        if pipeline.selector is not None and not pipeline.filters:
            schemes = {"classifier": pipeline.classifier, **vars(pipeline.selector)}
    elif record.search is None and record.scheme.name.endswith("AttributeEval"):
        schemes["search"] = Scheme("Ranker")
    return {name: str(scheme) for name, scheme in schemes.items() if scheme}


def repeat(
    record: Record,
    data: Dataset,
    test: Dataset | None,
    options: api.EngineOptions,
    filters: Sequence[str] = (),
) -> Any:
    """Do what the record's tab does. ``filters`` go inside a classifier's folds."""
    seed = 1 if record.seed is None else record.seed
    match record.tab:
        case "Classify":
            return api.run(
                data,
                **stages(record),
                filters=filters,
                test=None if record.is_shuffled else data if test is None else test,
                folds=record.folds,
                split=record.split,
                seed=seed,
                preserve_order=record.preserve_order,
                costs=record.costs,
                **options,
            )
        case "Select attributes" if record.folds:
            keywords: dict[str, Any] = stages(record) | {"folds": record.folds, "seed": seed}
            return api.select_by_fold(data, **keywords, **options)
        case "Select attributes":
            data = data if has_class(record, data) else with_dummy_class(data)
            return api.select(data, **stages(record), **options)
        case "Cluster":
            hidden = set(map(plain, record.ignored.splitlines()))
            return explorer.cluster(
                data,
                str(record.scheme),
                ignore=[name for name in data.names if plain(name) in hidden],
                classes_to_clusters=record.classes_to_clusters,
                test=test,
                split=record.split,
                seed=seed,
                **weka_options(options),
            )
    return explorer.associate(data, str(record.scheme), **weka_options(options))


def trial(record: Record, replay: Replay, options: api.EngineOptions) -> Trial:
    data, is_old = replay.data, bool(record.old_release)
    result = repeat(record, data, replay.test, options)
    found = check(record.printed, result, data, is_old)
    if record.on_training.figures:
        on_training = replace(record, folds=None, split=None, preserve_order=False)
        more = check(record.on_training, repeat(on_training, data, None, options), data, is_old)
        renamed = (replace(d, figure=f"On training data, {d.figure}") for d in more.differences)
        found = Check(
            found.compared + more.compared,
            (*found.differences, *renamed),
            tuple(dict.fromkeys(found.unchecked + more.unchecked)),
        )
    return Trial(record, replay, options, result, found)


def first_trials(
    record: Record, replays: Iterable[Replay], options: api.EngineOptions
) -> list[Trial]:
    """Try replays until one matches, and return those tried."""
    trials, failures = [], []
    for replay in replays:
        try:
            trials.append(trial(record, replay, options))
        except TrainingError as error:
            failures.append(error)
            continue
        if trials[-1].check.matches is not False:
            break
    if not trials:
        raise failures[0]
    return trials


def nearest(trials: Sequence[Trial]) -> Trial:
    """Return the first, which is the likeliest, unless another is clearly nearer the record."""
    best = min(trials, key=lambda each: len(each.check.differences))
    return best if 2 * len(best.check.differences) < len(trials[0].check.differences) else trials[0]
