"""Evaluating a configuration and training the model to save."""

from typing import Any

from wekabridge.api import (
    EngineOptions,
    describe,
    make_mode,
    make_pipeline,
    open_engine,
    with_facts,
)
from wekabridge.models.formats import check_savable
from wekabridge.results import Evaluation, Model
from wekabridge.specs import SuppliedTest
from wekabridge_arff import Dataset
from wekabridge_arff.files import FilePath


def run_for_saving(
    data: Dataset,
    path: FilePath,
    options: EngineOptions,
    *,
    classifier: str,
    evaluator: str | None = None,
    search: str | None = None,
    **testing: Any,
) -> tuple[Evaluation, Model]:
    """Return ``run``'s evaluation, and a model of all of ``data`` that ``path`` can hold."""
    pipeline, mode = make_pipeline(data, classifier, evaluator, search), make_mode(data, **testing)
    check_savable(path, data, pipeline, options.get("engine", "weka"))
    engine, facts = open_engine(**options), describe(data, testing.get("test"))
    # A test on other rows trains that very model, so it need not be trained twice.
    evaluation = engine.evaluate(data, pipeline, mode, detailed=isinstance(mode, SuppliedTest))
    model = evaluation.folds[0].model or engine.fit(data, pipeline)
    return with_facts(evaluation, facts), model.with_ranges(data).with_validation(evaluation)
