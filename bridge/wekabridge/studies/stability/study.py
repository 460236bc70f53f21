"""Running the stability study."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from os import PathLike
from time import perf_counter
from typing import Any, Unpack, get_args

from joblib import cpu_count

from wekabridge.api import DataLike, EngineOptions, as_dataset, describe, make_pipeline
from wekabridge.api.inputs import listed_schemes
from wekabridge.datasets import load_wisconsin
from wekabridge.diff import Check, Comparison, compare
from wekabridge.errors import SpecError, UnsupportedError
from wekabridge.results import Progress, Watcher, ignore_progress, label_index, labelled
from wekabridge.specs import Pipeline, SchemeLike
from wekabridge.studies import wrapper
from wekabridge.studies.engine_choice import Engines
from wekabridge.studies.ledger import Ledger
from wekabridge.studies.readings import Reading
from wekabridge.studies.scheduling import complete, spread
from wekabridge.studies.stability.design import FOLDER, Design, Outcome, Trial
from wekabridge.studies.stability.result import Stability
from wekabridge.studies.stability.statistics import parse_claim
from wekabridge_arff import DataError, Dataset

MOST_SPLITS = 1_000_000


def stability(
    data: DataLike | None = None,
    *,
    splits: int = 100,
    split: float = 80,
    seed: int = 1,
    classifier: SchemeLike | None = None,
    filters: Sequence[SchemeLike] = (),
    evaluator: SchemeLike | None = None,
    search: SchemeLike | None = None,
    attributes: Sequence[str] | None = None,
    reading: Reading = "holdout",
    positive: str | None = None,
    claim: str | float | None = None,
    confirm: int = 0,
    out: str | PathLike[str] | None = None,
    scheduler: str | None = None,
    **options: Unpack[EngineOptions],
) -> Stability:
    """Select and classify over many stratified splits.

    The default data is the wrapper paper's. So is the configuration, a wrapper and then
    NaiveBayes, unless a classifier, filters or attributes are given.

    Parameters
    ----------
    data
        A Dataset, a pandas frame or a file, with a nominal class.
    classifier, filters, evaluator, search
        What to run on each split, as in :func:`run`. The classifier is NaiveBayes by default.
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
    scheduler
        The address of a Dask scheduler. Otherwise splits go to joblib's current backend.
    **options
        As in :func:`run`, but ``engine`` is "auto" by default, and a study that resumes keeps
        the math that it began with.

    Examples
    --------
    >>> import wekabridge as wb
    >>> study = wb.stability(classifier="NaiveBayes", splits=5, jobs=1)
    >>> len(study.splits), study.spreads["accuracy"].minimum > 0.9
    (5, True)
    """
    start = perf_counter()
    saved, filters = FOLDER.saved_settings(out), listed_schemes(filters)
    engines = Engines.of(options, saved.get("math"))
    jobs, progress = options.get("jobs"), options.get("progress", ignore_progress)
    if evaluator is None and attributes is None and _adds_wrapper(classifier, filters, saved):
        evaluator = wrapper.EVALUATOR
    classifier = wrapper.CLASSIFIER if classifier is None else classifier
    if data is None:
        data = load_wisconsin().drop_missing()
    data = as_dataset(data, [classifier, *filters, evaluator], engines.jars)
    if attributes is not None and (evaluator is not None or search is not None):
        raise SpecError("Give fixed attributes, or an evaluator and a search, but not both.")
    pipeline = make_pipeline(data, classifier, evaluator, search, filters)
    design = _design(data, pipeline, attributes, split, reading, engines)
    facts = describe(data)
    positive = _positive(data, positive)
    printed = None if claim is None else parse_claim(claim)
    seeds = _seeds(seed, splits)
    _check_confirm(design, confirm, splits)
    on_weka = not engines.is_native(pipeline)

    def run(missing: list[int]) -> Iterator[Outcome]:
        works = [partial(design.outcome, each) for each in missing]
        return spread(works, jobs, scheduler, on_weka=on_weka)

    done = complete(
        seeds,
        run,
        None if out is None else Ledger(out, FOLDER, _settings(design, seed, saved)),
        engines.choice,
        lambda count: progress(Progress("splits", count, splits)),
    )
    ordered = tuple(done[n] for n in seeds)
    seconds = perf_counter() - start

    # WEKA's search uses one core, and the native one stays in this thread, which Ctrl-C reaches.
    with ThreadPoolExecutor(jobs or cpu_count()) as threads:
        references = threads.map(partial(_on_weka, design, progress), seeds[:confirm])
        pairs = zip(ordered, references, strict=False)
        confirmations = {each.seed: _confirm(design, each, trial) for each, trial in pairs}
    return Stability(design, ordered, positive, printed, confirmations, seconds, facts)


def _adds_wrapper(
    classifier: SchemeLike | None, filters: Sequence[SchemeLike], saved: dict[str, Any]
) -> bool:
    """The first release put the wrapper before any classifier, and its folders resume so."""
    was_added = "filters" not in saved and saved.get("evaluator") == wrapper.EVALUATOR
    return not filters and (classifier is None or was_added)


def _settings(design: Design, seed: int, saved: dict[str, Any]) -> dict[str, object]:
    """Return what a folder says of its study. Only the first release's have no "filters"."""
    stamp = {"filters": ""} if "filters" in saved or not saved else {}
    settings = stamp | design.settings() | design.engines.settings()
    return {"data": design.data.digest, **settings, "first seed": seed}


def _design(
    data: Dataset,
    pipeline: Pipeline,
    attributes: Sequence[str] | None,
    split: float,
    reading: Reading,
    engines: Engines,
) -> Design:
    if reading not in get_args(Reading):
        raise SpecError(f"reading is 'holdout' or 'test-cv', got {reading!r}.")
    names = [attributes] if isinstance(attributes, str) else attributes
    indices = None if names is None else tuple(sorted({data.index_of(name) for name in names}))
    if data.class_index in (indices or ()):
        raise DataError(f"{data.class_attribute.name!r} is the class, and cannot predict itself.")
    if not 0 < split < 100 or not all(map(len, data.split_rows(split))):
        raise DataError(f"A {split:g}% split of {len(data)} rows leaves one group empty.")
    return Design(data, pipeline, indices, split, reading, engines)


def _check_confirm(design: Design, confirm: int, splits: int) -> None:
    if not 0 <= confirm <= splits:
        raise SpecError(f"Between 0 and {splits} splits can be confirmed, got {confirm}.")
    if not confirm:
        return
    refusal = "Confirming holds the native engine against WEKA, so it needs a native pipeline"
    try:
        is_native = replace(design.engines, choice="native").is_native(design.pipeline)
    except UnsupportedError as error:
        raise UnsupportedError(f"{refusal}. {error}") from None
    if not is_native:
        raise UnsupportedError(f"{refusal}, without jars.")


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
    return design.trial(design.engines.open("weka", 1, watcher), seed, detailed=True)


def _confirm(design: Design, outcome: Outcome, reference: Trial) -> Comparison:
    """Hold a detailed native run of a split, and what the study recorded, against WEKA's run."""
    candidate = design.trial(design.engines.open("native", None), outcome.seed, detailed=True)
    selecting: tuple[Check, ...] = ()
    if reference.selection and candidate.selection:
        selecting = compare(reference.selection, candidate.selection).checks
    recorded = Check("recorded outcome")
    for name, value in vars(Outcome.of(outcome.seed, reference)).items():
        if name != "engine":
            recorded.equal(name, value, getattr(outcome, name))
    chosen, baseline = (
        compare(reference.chosen, candidate.chosen),
        compare(reference.baseline, candidate.baseline),
    )
    with_all = (replace(check, stage=f"{check.stage}, all attributes") for check in baseline.checks)
    return replace(chosen, checks=(*selecting, *chosen.checks, *with_all, recorded))
