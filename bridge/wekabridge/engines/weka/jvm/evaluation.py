"""Evaluation by WEKA's Evaluation, with the folds trained side by side."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, wait
from dataclasses import dataclass, replace
from typing import TypeVar

from wekabridge.engines.weka.jvm.folds import Division, divide
from wekabridge.engines.weka.jvm.models import to_model
from wekabridge.engines.weka.jvm.scoring import Scorer
from wekabridge.engines.weka.jvm.training import Trainer, distributions
from wekabridge.errors import TrainingError
from wekabridge.java.instances import to_instances
from wekabridge.java.objects import JavaObject, java, reported_as
from wekabridge.java.threads import threads
from wekabridge.numerics import Floats
from wekabridge.results import Fold, Progress, Tested, Watcher, ignore_progress
from wekabridge.specs import GivenFolds, Mode, SuppliedTest
from wekabridge_arff import Dataset

Item = TypeVar("Item")
Result = TypeVar("Result")


@dataclass(frozen=True)
class _TestedFold:
    division: Division
    fold: Fold
    distributions: JavaObject


def evaluate(
    data: Dataset,
    trainer: Trainer,
    mode: Mode,
    costs: Floats | None,
    jobs: int | None,
    progress: Watcher,
) -> Tested:
    started, instances = time.perf_counter(), to_instances(data)
    count = len(mode.parts) if isinstance(mode, GivenFolds) else getattr(mode, "folds", 1)

    def test(division: Division) -> _TestedFold:
        # Training may reorder its rows, from which WEKA has by then taken the priors.
        rows = java("weka.core.Instances")(division.train)
        trained = trainer.train(rows, progress if count == 1 else ignore_progress)
        model = to_model(trained, data, instances, trainer.provenance) if trainer.detailed else None
        fold = Fold(division.train_rows, division.test_rows, trained.selection, model)
        return _TestedFold(division, fold, distributions(trained.classifier, division.test))

    evaluated = mode.data if isinstance(mode, SuppliedTest) else data
    folds = []
    with reported_as(TrainingError, "WEKA cannot evaluate on this data"):
        pooled = Scorer(evaluated, instances, costs, trainer.provenance)
        for tested in side_by_side(test, divide(data, instances, mode), jobs or _cores()):
            pooled.add(tested.division, tested.distributions)
            scores = None
            if isinstance(mode, GivenFolds):
                alone = Scorer(evaluated, instances, costs, trainer.provenance)
                alone.add(tested.division, tested.distributions)
                scores = alone.result((), 0.0)
            folds.append(replace(tested.fold, scores=scores))
            if count > 1:
                progress(Progress("folds", len(folds), count))
        return pooled.result(tuple(folds), time.perf_counter() - started)


def _cores() -> int:
    return int(java("java.lang.Runtime").getRuntime().availableProcessors())


def side_by_side(
    work: Callable[[Item], Result], items: Iterable[Item], jobs: int
) -> Iterator[Result]:
    """Map in order, drawing an item only when a job is free for it.

    An executor's own map draws them all at once, and leave-one-out has a fold for every row.
    """
    free = threading.Semaphore(jobs)
    running: deque[Future[Result]] = deque()
    try:
        for item in items:
            free.acquire()
            running.append(threads.submit(work, item))
            running[-1].add_done_callback(lambda _: free.release())
            while running and running[0].done():
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        wait(running)
