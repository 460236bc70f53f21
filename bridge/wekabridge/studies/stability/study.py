"""Running the stability study."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path
from time import perf_counter
from typing import get_args

from joblib import cpu_count

from wekabridge.api import describe, make_pipeline, open_engine
from wekabridge.datasets import load_wisconsin
from wekabridge.diff import Check, Comparison, compare
from wekabridge.errors import SpecError
from wekabridge.results import Progress, Watcher, ignore_progress, label_index, labelled
from wekabridge.specs import ExactMath, Math, exact_math
from wekabridge.studies import wrapper
from wekabridge.studies.readings import Reading
from wekabridge.studies.stability.design import Design, Outcome, Trial
from wekabridge.studies.stability.ledger import Ledger, saved_math
from wekabridge.studies.stability.result import Stability
from wekabridge.studies.stability.scheduling import outcomes
from wekabridge.studies.stability.statistics import parse_claim
from wekabridge_arff import DataError, Dataset

MOST_SPLITS = 1_000_000


def stability(
    data: Dataset | None = None,
    *,
    splits: int = 100,
    split: float = 80,
    seed: int = 1,
    classifier: str = wrapper.CLASSIFIER,
    evaluator: str | None = None,
    search: str | None = None,
    attributes: Sequence[str] | None = None,
    reading: Reading = "holdout",
    positive: str | None = None,
    claim: str | float | None = None,
    confirm: int = 0,
    out: str | PathLike[str] | None = None,
    math: Math | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Watcher = ignore_progress,
) -> Stability:
    """Select and classify over many stratified splits, on the native engine.

    The defaults are the wrapper paper's data and configuration.

    Parameters
    ----------
    splits, split, seed
        The number of splits, their training percentage, and the first of their consecutive seeds.
    attributes
        Names of a fixed subset, in place of an evaluator and a search.
    reading
        "holdout" tests on the test group, and "test-cv" cross-validates inside it.
    positive
        The class of sensitivity and specificity. By default it is the second of two classes;
        with more, the two are means over the classes.
    claim
        A published accuracy in percent, such as "99.27".
    confirm
        How many of the splits to run again on WEKA and compare.
    out
        A folder that keeps each finished split. A study started again there resumes.
    math
        As in :func:`run`. A study that resumes keeps the math that it began with.
    scheduler
        The address of a Dask scheduler. Otherwise splits go to joblib's current backend.
    """
    start = perf_counter()
    data = load_wisconsin().drop_missing() if data is None else data
    math = exact_math(math or (None if out is None else saved_math(Path(out))))
    design = _design(data, classifier, evaluator, search, attributes, split, reading, math)
    facts = describe(data)
    positive = _positive(data, positive)
    printed = None if claim is None else parse_claim(claim)
    seeds = _seeds(seed, splits)
    if not 0 <= confirm <= splits:
        raise SpecError(f"Between 0 and {splits} splits can be confirmed, got {confirm}.")
    if jobs is not None and jobs < 1:
        raise SpecError(f"jobs must be at least 1, got {jobs}.")

    ledger = None if out is None else Ledger(Path(out), design, seed)
    done = {} if ledger is None else {n: o for n, o in ledger.recover().items() if n in seeds}
    progress(Progress("splits", len(done), splits))
    for outcome in outcomes(design, [n for n in seeds if n not in done], jobs, scheduler):
        if ledger is not None:
            ledger.add(outcome)
        done[outcome.seed] = outcome
        progress(Progress("splits", len(done), splits))
    ordered = tuple(done[n] for n in seeds)
    seconds = perf_counter() - start

    # WEKA's search uses one core, and the native one stays in this thread, which Ctrl-C reaches.
    with ThreadPoolExecutor(jobs or cpu_count()) as threads:
        on_weka = threads.map(partial(_on_weka, design, progress), seeds[:confirm])
        pairs = zip(ordered, on_weka, strict=False)
        confirmations = {each.seed: _confirm(design, each, trial) for each, trial in pairs}
    return Stability(design, ordered, positive, printed, confirmations, seconds, facts)


def _design(
    data: Dataset,
    classifier: str,
    evaluator: str | None,
    search: str | None,
    attributes: Sequence[str] | None,
    split: float,
    reading: Reading,
    math: ExactMath,
) -> Design:
    if reading not in get_args(Reading):
        raise SpecError(f"reading is 'holdout' or 'test-cv', got {reading!r}.")
    if attributes is None:
        evaluator = evaluator or wrapper.EVALUATOR
    elif evaluator is not None or search is not None:
        raise SpecError("Give fixed attributes, or an evaluator and a search, but not both.")
    pipeline = make_pipeline(data, classifier, evaluator, search)
    names = [attributes] if isinstance(attributes, str) else attributes or ()
    indices = tuple(sorted({data.index_of(name) for name in names}))
    if data.class_index in indices:
        raise DataError(f"{data.class_attribute.name!r} is the class, and cannot predict itself.")
    if not 0 < split < 100 or not all(map(len, data.split_rows(split))):
        raise DataError(f"A {split:g}% split of {len(data)} rows leaves one group empty.")
    return Design(data, pipeline, indices, split, reading, math)


def _positive(data: Dataset, label: str | None) -> str | None:
    if label is None:
        return data.labels[1] if len(data.labels) == 2 else None
    return data.labels[label_index(data.labels, label)]


def _seeds(first: int, count: int) -> range:
    if not 1 <= count <= MOST_SPLITS:
        raise SpecError(f"A study has from 1 to {MOST_SPLITS:,} splits, got {count:,}.")
    if not 0 <= first <= 2**32 - count:
        raise SpecError(f"The seeds of splits are from 0 to {2**32 - 1}; the first is {first}.")
    return range(first, first + count)


def _on_weka(design: Design, progress: Watcher, seed: int) -> Trial:
    watcher = labelled(progress, f"WEKA, seed {seed}")
    return design.trial(
        open_engine(math=design.math, jobs=1, progress=watcher), seed, detailed=True
    )


def _confirm(design: Design, outcome: Outcome, reference: Trial) -> Comparison:
    """Hold a detailed native run of a split, and what the study recorded, against WEKA's run."""
    candidate = design.trial(
        open_engine(engine="native", math=design.math), outcome.seed, detailed=True
    )
    selecting: tuple[Check, ...] = ()
    if reference.selection and candidate.selection:
        selecting = compare(reference.selection, candidate.selection).checks
    recorded = Check("recorded outcome")
    for name, value in vars(Outcome.of(outcome.seed, reference)).items():
        recorded.equal(name, value, getattr(outcome, name))
    chosen, baseline = (
        compare(reference.chosen, candidate.chosen),
        compare(reference.baseline, candidate.baseline),
    )
    with_all = (replace(check, stage=f"{check.stage}, all attributes") for check in baseline.checks)
    return replace(chosen, checks=(*selecting, *chosen.checks, *with_all, recorded))
