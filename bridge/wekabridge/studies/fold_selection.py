"""The Select attributes tab's cross-validation: one selection for each training fold."""

from typing import Unpack

from wekabridge.api import (
    EngineOptions,
    describe,
    make_mode,
    make_selector,
    open_engine,
    select_on_folds,
    with_facts,
)
from wekabridge.engines.protocol import Progress, ignore_progress
from wekabridge.results import Selection
from wekabridge_arff import Dataset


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
