"""The Select attributes tab's cross-validation: one selection for each training fold."""

from typing import Unpack

from wekabridge.api import EngineOptions, make_selector, open_engine, run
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
    # WEKA draws these folds exactly as it does to test a classifier.
    quiet: EngineOptions = {**options, "progress": ignore_progress}
    drawn = run(data, classifier="ZeroR", folds=folds, seed=seed, **quiet).folds
    selections = []
    for fold in drawn:
        selections.append(engine.select(data.take(fold.train_rows), selector))
        options.get("progress", ignore_progress)(Progress("folds", len(selections), folds))
    return tuple(selections)
