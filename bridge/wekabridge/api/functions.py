"""Selecting, evaluating and training, on either engine."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, Unpack

from wekabridge.api.costs import CostsLike, cost_matrix, costs_text
from wekabridge.api.engines import EngineOptions, all_jars, open_engine
from wekabridge.api.inputs import DataLike, as_dataset, as_test, listed_schemes
from wekabridge.api.jobs import describe, make_mode, make_pipeline, make_selector, with_facts
from wekabridge.engines.protocol import Engine
from wekabridge.results import Model, Progress, Selection, ignore_progress
from wekabridge.specs import Mode, SchemeLike, Selector
from wekabridge_arff import Dataset


def run(
    data: DataLike,
    *,
    classifier: SchemeLike,
    filters: Sequence[SchemeLike] = (),
    evaluator: SchemeLike | None = None,
    search: SchemeLike | None = None,
    test: DataLike | None = None,
    folds: int | None = None,
    split: float | None = None,
    seed: int = 1,
    preserve_order: bool = False,
    costs: CostsLike | None = None,
    keep_model: bool = False,
    **options: Unpack[EngineOptions],
) -> Any:
    """Train and test a classifier, as the Explorer's Classify tab does.

    The result is an :class:`Evaluation`, or a :class:`Regression` if the class is numeric.

    Parameters
    ----------
    data
        A Dataset, a pandas frame or a file. The class is the last column, unless a Dataset has
        another.
    classifier
        WEKA's class and its options, such as "J48 -C 0.1".
    filters
        Filters to apply first, in order, such as ``["Normalize"]``.
    evaluator, search
        An attribute selection, which follows the filters. The search is BestFirst by default.
        Each fold fits the filters and the selection on its own training rows.
    test, folds, split
        How to test, by one of: other rows, a number of folds, or the percentage to train on. The
        default is 10 folds.
    seed, preserve_order
        The seed of the folds or the split, and whether a split keeps the rows in order.
    costs
        A cost matrix, with a row for each actual class: nested lists, text such as "[0 1; 5 0]",
        or WEKA's file. The summary then has the total and average cost.
    keep_model
        Also train on all of ``data``, and give that as the result's ``model``.
    engine
        "weka" (the default), "native", or "auto" for the native engine wherever it can do the job.
    math
        Whose ``exp`` and ``log`` to use: "platform" (the default), "x86" or "portable".
    jobs
        The most cores to use; all of them by default. Results do not depend on it.
    jars, weka
        Jars of plug-in schemes, and the ``weka.jar`` of another release to run.
    progress
        A function that is called with a :class:`Progress` as subsets and folds finish.

    Examples
    --------
    >>> import wekabridge as wb
    >>> result = wb.run(wb.load_wisconsin(), classifier="NaiveBayes")
    >>> result.confusion.tolist()
    [[436.0, 22.0], [6.0, 235.0]]
    """
    data = as_dataset(data, [classifier, evaluator, *listed_schemes(filters)], all_jars(options))
    test = as_test(test, data)
    pipeline = make_pipeline(data, classifier, evaluator, search, filters)
    mode = make_mode(data, test, folds, split, seed, preserve_order)
    matrix = cost_matrix(costs, data)
    engine, facts = open_engine(**options), describe(data, test, pipeline)
    # A test on other rows trains that very model, so it need not be trained twice.
    detailed = keep_model and test is not None
    result = with_facts(
        engine.evaluate(data, pipeline, mode, detailed=detailed, costs=matrix), facts
    )
    if matrix is not None:
        result.provenance.options["costs"] = costs_text(matrix)
    if not keep_model:
        return result
    model = with_facts(result.folds[0].model or engine.fit(data, pipeline), facts)
    return replace(result, model=model.with_ranges(data).with_validation(result))


def fit(
    data: DataLike,
    *,
    classifier: SchemeLike,
    filters: Sequence[SchemeLike] = (),
    evaluator: SchemeLike | None = None,
    search: SchemeLike | None = None,
    **options: Unpack[EngineOptions],
) -> Model:
    """Train on all of ``data``. Printing the model shows what WEKA prints of it.

    Parameters
    ----------
    data
        A Dataset, a pandas frame or a file. The class is the last column, unless a Dataset has
        another.
    classifier
        WEKA's class and its options, such as "J48 -C 0.1".
    filters
        Filters to apply first, in order, such as ``["Normalize"]``.
    evaluator, search
        An attribute selection, which follows the filters. The search is BestFirst by default.
    **options
        ``engine``, ``math``, ``jobs``, ``jars``, ``weka`` and ``progress``, as in :func:`run`.

    Examples
    --------
    >>> import wekabridge as wb
    >>> print(wb.fit(wb.load_wisconsin(), classifier="ZeroR"))
    ZeroR predicts class value: benign
    """
    data = as_dataset(data, [classifier, evaluator, *listed_schemes(filters)], all_jars(options))
    pipeline = make_pipeline(data, classifier, evaluator, search, filters)
    facts = describe(data, pipeline=pipeline)
    return with_facts(open_engine(**options).fit(data, pipeline).with_ranges(data), facts)


def select(
    data: DataLike,
    *,
    evaluator: SchemeLike,
    search: SchemeLike | None = None,
    **options: Unpack[EngineOptions],
) -> Selection:
    """Select attributes on all of ``data``, as the Explorer's Select attributes tab does.

    Parameters
    ----------
    data
        A Dataset, a pandas frame or a file. The class is the last column, unless a Dataset has
        another.
    evaluator, search
        WEKA's classes and their options. The search is BestFirst by default.
    **options
        ``engine``, ``math``, ``jobs``, ``jars``, ``weka`` and ``progress``, as in :func:`run`.

    Examples
    --------
    >>> import wekabridge as wb
    >>> config = dict(evaluator="InfoGainAttributeEval", search="Ranker -N 2")
    >>> wb.select(wb.load_wisconsin(), **config).selected
    ('cell_size', 'cell_shape')
    """
    data = as_dataset(data, [evaluator], all_jars(options))
    selector, facts = make_selector(data, evaluator, search), describe(data)
    return with_facts(open_engine(**options).select(data, selector), facts)


def select_by_fold(
    data: Dataset,
    *,
    evaluator: SchemeLike,
    search: SchemeLike | None = None,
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


def select_on_folds(
    engine: Engine, data: Dataset, selector: Selector, mode: Mode, *, detailed: bool = False
) -> Iterator[Selection]:
    """Select on the training rows of each fold, as the Select attributes tab does."""
    for rows in engine.training_rows(data, mode):
        yield engine.select(data.take(rows), selector, detailed=detailed)
