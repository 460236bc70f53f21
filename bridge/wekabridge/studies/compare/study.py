"""Running a comparison of classifiers."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import zip_longest
from os import PathLike
from time import perf_counter
from typing import Any, Unpack

from wekabridge.api import DataLike, EngineOptions, as_dataset, describe, make_mode, make_pipeline
from wekabridge.api.inputs import listed_schemes
from wekabridge.errors import SpecError
from wekabridge.results import DataFacts, Progress, ignore_progress, label_index
from wekabridge.specs import Scheme, SchemeLike
from wekabridge.studies.compare.contest import FOLDER, Contest, Repeat, class_kind, naming
from wekabridge.studies.compare.measures import choose_measure
from wekabridge.studies.compare.result import Experiment
from wekabridge.studies.engine_choice import Engines
from wekabridge.studies.ledger import Ledger
from wekabridge.studies.scheduling import complete, spread
from wekabridge_arff import Dataset

MOST_REPEATS = 10_000


def compare(
    data: DataLike | Sequence[DataLike] | Mapping[str, DataLike],
    classifiers: Sequence[SchemeLike],
    *,
    filters: Sequence[SchemeLike] = (),
    evaluator: SchemeLike | None = None,
    search: SchemeLike | None = None,
    repeats: int = 10,
    folds: int = 10,
    seed: int = 1,
    measure: str | None = None,
    positive: str | None = None,
    significance: float = 0.05,
    out: str | PathLike[str] | None = None,
    scheduler: str | None = None,
    **options: Unpack[EngineOptions],
) -> Experiment:
    """Compare classifiers by repeated cross-validation, as WEKA's Experimenter does.

    Parameters
    ----------
    data
        One data set, a list of them, or a dictionary of them by name.
    classifiers
        The first is the baseline, against which the others take the corrected paired t-test.
    filters, evaluator, search
        Stages before every classifier, which are fitted on each fold's training rows.
    repeats, folds, seed
        How many cross-validations, their folds, and the first of their consecutive seeds.
    measure
        By default "accuracy", or "root_relative_squared_error" for a numeric class.
    positive
        The class of a measure such as "recall". By default the first, as in the Experimenter.
    significance
        The greatest p-value that counts as a win or a loss.
    out
        A folder that keeps each finished repeat. A study started again there resumes.
    scheduler
        The address of a Dask scheduler.
    **options
        As in :func:`run`, but ``engine`` is "auto" by default, and chooses for each classifier.

    Examples
    --------
    >>> import wekabridge as wb
    >>> found = wb.compare(wb.load_wisconsin(), ["ZeroR", "NaiveBayes"], repeats=2, jobs=1)
    >>> found.results[1].versus_baseline
    'better'
    """
    start = perf_counter()
    schemes, filters = list(map(Scheme.of, listed_schemes(classifiers))), listed_schemes(filters)
    _check(schemes, repeats, seed, significance)
    engines = Engines.of(options, FOLDER.saved_settings(out).get("math"))
    sets, facts = _named(data, [*schemes, *filters, evaluator], engines)
    contests = []
    for name, each in sets.items():
        with naming(name):
            make_mode(each, folds=folds)
            pipelines = [make_pipeline(each, one, evaluator, search, filters) for one in schemes]
            label = _positive(each, positive)
        contests.append([Contest(name, each, one, label, folds, engines) for one in pipelines])
    chosen = choose_measure(measure, {name: class_kind(each) for name, each in sets.items()})

    seeds, progress = range(seed, seed + repeats), options.get("progress", ignore_progress)
    wanted = {(*each.identity, n): each for row in contests for each in row for n in seeds}
    done = complete(
        wanted,
        partial(_run, wanted, options.get("jobs"), scheduler),
        None if out is None else Ledger(out, FOLDER, {"folds": folds, **engines.settings()}),
        engines.choice,
        lambda count: progress(Progress("folds", count * folds, len(wanted) * folds)),
    )
    found = [[[done[*each.identity, n] for n in seeds] for each in row] for row in contests]
    names = tuple(map(str, schemes))
    return Experiment(facts, names, contests, found, chosen, significance, perf_counter() - start)


def _check(classifiers: Sequence[Scheme], repeats: int, seed: int, significance: float) -> None:
    if not classifiers:
        raise SpecError("Give the classifiers to compare. The first is the baseline.")
    if not 1 <= repeats <= MOST_REPEATS:
        raise SpecError(f"A comparison has from 1 to {MOST_REPEATS:,} repeats, got {repeats:,}.")
    if not -(2**31) < seed <= 2**31 - repeats:
        raise SpecError(f"Every repeat's seed must fit Java's 32-bit integer; the first is {seed}.")
    if not 0 < significance < 1:
        raise SpecError(f"The significance level is between 0 and 1, got {significance:g}.")


def _named(
    data: Any, schemes: Sequence[SchemeLike | None], engines: Engines
) -> tuple[dict[str, Dataset], tuple[DataFacts, ...]]:
    """Return the data sets by distinct names, and what a result says of each."""
    if isinstance(data, Mapping):
        given = list(data.items())
    else:
        given = [(None, each) for each in (data if isinstance(data, list | tuple) else [data])]
    if not given:
        raise SpecError("Give at least one data set to compare the classifiers on.")
    sets: dict[str, Dataset] = {}
    facts, uses = [], Counter[str]()
    for key, source in given:
        loaded = as_dataset(source, schemes, engines.jars)
        about = describe(loaded)
        name = stem = about.name if key is None else str(key)
        while name in sets:
            uses[stem] += 1
            name = f"{stem} ({uses[stem] + 1})"
        sets[name] = loaded
        facts.append(replace(about, name=name))
    return sets, tuple(facts)


def _positive(data: Dataset, label: str | None) -> str | None:
    if class_kind(data) == "numeric":
        return None
    return data.labels[0 if label is None else label_index(data.labels, label)]


def _run(
    contests: Mapping[Any, Contest], jobs: int | None, scheduler: str | None, missing: Sequence[Any]
) -> Iterator[Repeat]:
    seeds: dict[Contest, list[int]] = defaultdict(list)
    for key in missing:
        seeds[contests[key]].append(key[-1])
    for is_native in (False, True):
        turns = []
        for contest, own in seeds.items():
            if contest.engines.is_native(contest.pipeline) == is_native:
                size = contest.native_batch if is_native else 1
                batches = (own[first : first + size] for first in range(0, len(own), size))
                turns.append([partial(contest.repeats, batch) for batch in batches])
        # Every contest has its first turn early, so that one that cannot run stops the study soon.
        works = [work for turn in zip_longest(*turns) for work in turn if work]
        for finished in spread(works, jobs, scheduler, on_weka=not is_native):
            yield from finished
