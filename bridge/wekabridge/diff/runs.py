"""Running one configuration twice: on WEKA, and on a candidate."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from operator import methodcaller
from os import PathLike
from typing import Any, TypeAlias

from wekabridge.api import (
    DataLike,
    all_jars,
    as_dataset,
    as_test,
    describe,
    make_mode,
    make_pipeline,
    make_selector,
    open_engine,
    select_on_folds,
    with_facts,
)
from wekabridge.api.costs import CostsLike, cost_matrix
from wekabridge.api.inputs import listed_schemes
from wekabridge.diff.comparison import Comparison, Run
from wekabridge.diff.data import check_round_trip
from wekabridge.diff.saved import compare_saved
from wekabridge.diff.stages import compare
from wekabridge.diff.tally import Check
from wekabridge.engines.protocol import Engine
from wekabridge.errors import SpecError, TrainingError
from wekabridge.results import (
    DataFacts,
    Evaluation,
    Model,
    Regression,
    Selection,
    Watcher,
    ignore_progress,
    labelled,
)
from wekabridge.specs import Math, Mode, SchemeLike, Selector
from wekabridge_arff import Dataset
from wekabridge_arff.files import FilePath

Job: TypeAlias = Callable[[Engine], Run]


def diff(
    data: DataLike,
    *,
    classifier: SchemeLike | None = None,
    filters: Sequence[SchemeLike] = (),
    evaluator: SchemeLike | None = None,
    search: SchemeLike | None = None,
    model: Model | FilePath | None = None,
    test: DataLike | None = None,
    folds: int | None = None,
    split: float | None = None,
    seed: int = 1,
    preserve_order: bool = False,
    costs: CostsLike | None = None,
    candidate: Any = None,
    tolerance: float | None = None,
    math: Math | None = None,
    native_math: Math | None = None,
    jobs: int | None = None,
    jars: Sequence[str | PathLike[str]] = (),
    weka: FilePath | None = None,
    progress: Watcher = ignore_progress,
) -> Comparison:
    """Run a configuration on WEKA and on the native engine, and compare them bit for bit.

    If only one side cannot train, that is a difference. If neither can, WEKA's error is raised.

    Parameters
    ----------
    data, classifier, filters, evaluator, search
        What to run, as in :func:`run`. Without a classifier, only the selection is compared.
    test, folds, split, seed, preserve_order, costs
        How to test, as in :func:`run`. Without a classifier, ``folds`` selects in each fold.
    candidate
        A scikit-learn estimator to test in place of the native engine. It stands for the whole
        pipeline, selection included, and is fitted on WEKA's folds. It gets the predictors as
        an array, with NaN for missing values and an index for each label, or a frame if it fails
        on that, as one that picks columns by name does.
    model
        One of WEKA's trained models, or its file, in place of a classifier. Its predictions for
        ``data`` are compared with the native engine's, or with those of a fitted ``candidate``.
    tolerance
        The largest difference in probability that the estimator is allowed. Required with one.
    native_math
        Another math for the native engine than ``math``, which is WEKA's. Whatever then differs
        depends on the processor's rounding.
    math, jobs, jars, weka, progress
        As in :func:`run`.

    Examples
    --------
    >>> import wekabridge as wb
    >>> wb.diff(wb.load_wisconsin(), classifier="NaiveBayes -K").agree
    True
    """
    jars = all_jars({"jars": jars, "weka": weka})
    if model is not None:
        to_train = classifier, evaluator, search, test, folds, split, costs
        if filters or any(each is not None for each in to_train):
            raise SpecError(
                "A saved model is compared on all the rows, as it is. Give nothing to train."
            )
        _check_candidate(candidate, tolerance, "predict")
        return compare_saved(model, data, candidate, tolerance, math, native_math, jars)
    data = as_dataset(data, [classifier, evaluator, *listed_schemes(filters)], jars)
    test = as_test(test, data)
    job: Job
    if classifier is not None:
        pipeline = make_pipeline(data, classifier, evaluator, search, filters)
        mode = make_mode(data, test, folds, split, seed, preserve_order)
        job = methodcaller(
            "evaluate",
            data,
            pipeline,
            mode,
            detailed=candidate is None,
            costs=cost_matrix(costs, data),
        )
    elif (
        evaluator is None
        or filters
        or preserve_order
        or any(each is not None for each in (test, split, costs))
    ):
        raise SpecError("Give a classifier to evaluate, or an evaluator alone to select.")
    elif folds is None:
        job = methodcaller("select", data, make_selector(data, evaluator, search), detailed=True)
    elif candidate is None:
        selector, mode = (
            make_selector(data, evaluator, search),
            make_mode(data, folds=folds, seed=seed),
        )
        job = partial(_select_by_fold, data=data, selector=selector, mode=mode)
    else:
        raise SpecError("A candidate selector is compared on all the rows, so give no folds.")
    _check_candidate(candidate, tolerance, "get_support" if classifier is None else "predict")
    facts = describe(data, test)
    test = None if test is None else test.matched_to(data)
    real = open_engine(math=math, jobs=jobs, jars=jars, progress=labelled(progress, "WEKA"))
    if tolerance is not None:
        return _described(_against_estimator(job(real), candidate, data, test, tolerance), facts)

    native = open_engine(
        engine="native", math=native_math or math, jobs=jobs, progress=labelled(progress, "native")
    )
    # The native engine goes first, since it may refuse the job and WEKA may take minutes.
    native_run, weka_run = _attempt(job, native), _attempt(job, real)
    loaded = check_round_trip({"data": data, "test": test}, math, jars)
    if isinstance(weka_run, TrainingError) or isinstance(native_run, TrainingError):
        failed = _one_failed(weka_run, native_run)
        return _described(replace(failed, checks=(loaded, *failed.checks)), facts)
    return _described(compare(weka_run, native_run, loaded), facts)


def _select_by_fold(engine: Engine, data: Dataset, selector: Selector, mode: Mode) -> Run:
    return tuple(select_on_folds(engine, data, selector, mode, detailed=True))


def _described(comparison: Comparison, facts: DataFacts) -> Comparison:
    def described(run: Run | None) -> Run | None:
        if isinstance(run, tuple):
            return tuple(with_facts(selection, facts) for selection in run)
        return run and with_facts(run, facts)

    reference, candidate = described(comparison.reference), described(comparison.candidate)
    return replace(comparison, reference=reference, candidate=candidate, notes=facts.notes)


def _check_candidate(candidate: Any, tolerance: float | None, method: str) -> None:
    if candidate is None:
        if tolerance is not None:
            raise SpecError("The native engine must match bit for bit, so it takes no tolerance.")
    elif isinstance(candidate, type) or not hasattr(candidate, method):
        raise SpecError(f"candidate must be an estimator object with {method}, got {candidate!r}.")
    elif tolerance is None or not tolerance >= 0:
        raise SpecError("State how far probabilities may differ, such as tolerance=1e-9.")


def _against_estimator(
    reference: Run,
    estimator: Any,
    data: Dataset,
    test: Dataset | None,
    tolerance: float,
) -> Comparison:
    from wekabridge.diff.ports import compare_classifier, compare_selector

    try:
        if isinstance(reference, Selection):
            return compare_selector(reference, estimator, data, tolerance)
        assert isinstance(reference, Evaluation | Regression)
        tested = data if test is None else test
        return compare_classifier(reference, estimator, data, tested, tolerance)
    except TrainingError as error:
        name = type(estimator).__name__
        return replace(_one_failed(reference, error), candidate_name=name, tolerance=tolerance)


def _attempt(job: Job, engine: Engine) -> Run | TrainingError:
    try:
        return job(engine)
    except TrainingError as error:
        return error


def _one_failed(*outcomes: Run | TrainingError) -> Comparison:
    reference, candidate = (None if isinstance(one, TrainingError) else one for one in outcomes)
    if candidate is None and isinstance(outcomes[0], TrainingError):
        raise outcomes[0]
    check = Check("training")
    check.equal(
        "whether the run finishes",
        *(f"fails: {one}" if isinstance(one, TrainingError) else "finishes" for one in outcomes),
    )
    return Comparison((check,), reference, candidate)
