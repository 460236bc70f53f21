"""Selecting, evaluating and training, on either engine."""

import warnings
from collections.abc import Iterator, Sequence
from dataclasses import replace
from os import PathLike
from typing import Any, TypedDict, TypeVar, Unpack

from wekabridge.algorithms.catalogue import checked
from wekabridge.engines.protocol import Engine
from wekabridge.errors import SpecError
from wekabridge.results import (
    DataFacts,
    Model,
    Progress,
    Selection,
    Tested,
    Watcher,
    ignore_progress,
)
from wekabridge.specs import (
    CrossValidation,
    EngineName,
    Math,
    Mode,
    PercentageSplit,
    Pipeline,
    Scheme,
    Selector,
    SuppliedTest,
    exact_math,
)
from wekabridge_arff import DataError, Dataset, DataWarning
from wekabridge_arff.limits import MAX_CLASS_LABELS

Result = TypeVar("Result", bound=Tested | Selection | Model)


class EngineOptions(TypedDict, total=False):
    """The keywords of :func:`open_engine`, which every function here accepts."""

    engine: EngineName
    math: Math | None
    jobs: int | None
    jars: Sequence[str | PathLike[str]]
    progress: Watcher


def open_engine(
    *,
    engine: EngineName = "weka",
    math: Math | None = None,
    jobs: int | None = None,
    jars: Sequence[str | PathLike[str]] = (),
    progress: Watcher = ignore_progress,
) -> Engine:
    """Return an engine. Nothing starts until it is used.

    Parameters
    ----------
    engine
        "weka" for real WEKA in a worker process, or "native".
    math
        Whose ``exp`` and ``log`` to use. The default, "platform", is the stock JVM's on this
        machine, and so the Explorer's: "x86" on Intel and AMD processors, "portable" elsewhere.
    jobs
        The most cores to use; all of them by default. Results do not depend on it.
    jars
        Plug-in schemes for the WEKA engine.
    progress
        Called with a :class:`Progress` as subsets and folds finish.
    """
    math = exact_math(math)
    if jobs is not None and jobs < 1:
        raise SpecError(f"jobs must be at least 1, got {jobs}.")
    # Each engine is imported on demand, so that neither pays for the other's libraries.
    if engine == "weka":
        from wekabridge.engines.weka import WekaEngine

        return WekaEngine(math=math, jobs=jobs, jars=jars, progress=progress)
    if engine != "native":
        raise SpecError(f"engine is 'weka' or 'native', got {engine!r}.")
    if jars:
        raise SpecError("Plug-in jars need the weka engine.")
    from wekabridge.engines.native import NativeEngine

    return NativeEngine(math=math, jobs=jobs, progress=progress)


def select(
    data: Dataset, *, evaluator: str, search: str = "BestFirst", **options: Unpack[EngineOptions]
) -> Selection:
    """Select attributes on all of ``data``, with WEKA's option strings."""
    selector, facts = make_selector(data, evaluator, search), describe(data)
    return with_facts(open_engine(**options).select(data, selector), facts)


def select_on_folds(
    engine: Engine, data: Dataset, selector: Selector, mode: Mode, *, detailed: bool = False
) -> Iterator[Selection]:
    """Select on the training rows of each fold, as the Select attributes tab does."""
    for rows in engine.training_rows(data, mode):
        yield engine.select(data.take(rows), selector, detailed=detailed)


def run(
    data: Dataset,
    *,
    classifier: str,
    filters: Sequence[str] = (),
    evaluator: str | None = None,
    search: str | None = None,
    test: Dataset | None = None,
    folds: int | None = None,
    split: float | None = None,
    seed: int = 1,
    preserve_order: bool = False,
    costs: Any = None,
    **options: Unpack[EngineOptions],
) -> Any:
    """Train and evaluate a classifier, after selection if there is an ``evaluator``.

    Give one of ``test``, ``folds`` and ``split`` (a percentage); the default is 10 folds.
    Each fold selects on its own training rows only.
    """
    pipeline = make_pipeline(data, classifier, evaluator, search, filters)
    mode = make_mode(data, test, folds, split, seed, preserve_order)
    facts = describe(data, test)
    return with_facts(open_engine(**options).evaluate(data, pipeline, mode, costs=costs), facts)


def fit(
    data: Dataset,
    *,
    classifier: str,
    filters: Sequence[str] = (),
    evaluator: str | None = None,
    search: str | None = None,
    **options: Unpack[EngineOptions],
) -> Model:
    """Train a classifier on all of ``data``, after selection if there is an ``evaluator``."""
    pipeline = make_pipeline(data, classifier, evaluator, search, filters)
    facts = describe(data)
    return with_facts(open_engine(**options).fit(data, pipeline).with_ranges(data), facts)


def describe(data: Dataset, test: Dataset | None = None) -> DataFacts:
    """Return what a result says of its data, and warn of a column that looks like an ID."""
    for note in data.notes[len(data.passed_over) :]:
        warnings.warn(note, DataWarning, stacklevel=3)
    notes = data.notes
    if test is not None:
        notes += tuple(f"{test.source or 'The test data'}: {note}" for note in test.passed_over)
    target = data.class_attribute
    return DataFacts(data.source or data.relation, len(data), target.name, target.kind, notes)


def with_facts(result: Result, facts: DataFacts) -> Result:
    return replace(result, provenance=replace(result.provenance, data=facts))


def make_selector(data: Dataset, evaluator: str, search: str | None) -> Selector:
    return Selector(_scheme_for(data, evaluator), _scheme_for(data, search or "BestFirst"))


def make_pipeline(
    data: Dataset,
    classifier: str,
    evaluator: str | None = None,
    search: str | None = None,
    filters: Sequence[str] = (),
) -> Pipeline:
    if evaluator is None and search is not None:
        raise SpecError("A search needs an evaluator.")
    selector = None if evaluator is None else make_selector(data, evaluator, search)
    return Pipeline(
        _scheme_for(data, classifier), selector, tuple(_scheme_for(data, each) for each in filters)
    )


def make_mode(
    data: Dataset,
    test: Dataset | None = None,
    folds: int | None = None,
    split: float | None = None,
    seed: int = 1,
    preserve_order: bool = False,
) -> Mode:
    if sum(choice is not None for choice in (test, folds, split)) > 1:
        raise SpecError("Give only one of a test set, a number of folds and a split percentage.")
    if split is not None:
        parts = PercentageSplit(split, seed, preserve_order)
        if not 0.5 <= len(data) * split / 100 < len(data) - 0.5:
            raise DataError(f"A {split:g}% split of {len(data)} rows leaves one part empty.")
        return parts
    if preserve_order:
        raise SpecError("The order of rows can be preserved only in a percentage split.")
    if test is not None:
        if not len(test):
            raise DataError(f"{test.source or 'The test data'} has no rows to test on.")
        return SuppliedTest(test.matched_to(data))
    mode = CrossValidation(10 if folds is None else folds, seed)
    if mode.folds > len(data):
        raise DataError(f"{mode.folds} folds need as many rows, and the data has {len(data)}.")
    return mode


def _scheme_for(data: Dataset, text: str) -> Scheme:
    target = data.class_attribute
    if target.kind in ("string", "relational"):
        raise DataError(
            f"The class {target.name!r} is {target.kind}, and WEKA predicts labels or numbers. "
            f"Make it nominal with --nominal {target.name!r}, or choose another with --class "
            "(in Python, read's nominal= and Dataset.with_class)."
        )
    if not len(data):
        raise DataError(f"{data.source or 'The data'} has no rows to learn from.")
    if len(target.labels) > MAX_CLASS_LABELS:
        raise DataError(
            f"The class {target.name!r} has over {MAX_CLASS_LABELS:,} labels, the limit."
        )
    return checked(Scheme.parse(text), data)


def select_by_fold(
    data: Dataset,
    *,
    evaluator: str,
    search: str | None = None,
    folds: int = 10,
    seed: int = 1,
    **options: Unpack[EngineOptions],
) -> tuple[Selection, ...]:
    """Select attributes on the training rows of each of WEKA's folds."""
    selector, engine = make_selector(data, evaluator, search), open_engine(**options)
    mode, facts, selections = make_mode(data, folds=folds, seed=seed), describe(data), []
    for selection in select_on_folds(engine, data, selector, mode):
        selections.append(with_facts(selection, facts))
        options.get("progress", ignore_progress)(Progress("folds", len(selections), folds))
    return tuple(selections)
