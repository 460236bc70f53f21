"""WrapperSubsetEval: a subset's merit is a classifier's score in repeated cross-validation."""

from collections.abc import Callable, Sequence
from functools import reduce
from operator import add
from typing import Any

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.engines.native.folds import cross_validation
from wekabridge.engines.native.kernels.java_random import generator
from wekabridge.engines.native.learner import Learner, Trial
from wekabridge.engines.native.measures import Measures
from wekabridge.engines.native.table import Subset
from wekabridge.errors import TrainingError
from wekabridge.results import NO_CLASS
from wekabridge.specs import WrapperSpec

MEASURES_OF_LABELS = ("default", "acc", "f-meas")

_MOST_RUNS = 5
_PROBABILITIES_AT_ONCE = 2**23
_LOSSES: dict[str, Callable[[Measures], float]] = {
    "default": Measures.error_rate,
    "acc": Measures.error_rate,
    "mae": lambda measures: measures.mean_errors()[0],
    "rmse": lambda measures: measures.mean_errors()[1],
}
_GAINS_BY_CLASS: dict[str, Callable[[Measures], Floats]] = {
    "f-meas": Measures.f_measure,
    "auc": Measures.roc_area,
    "auprc": Measures.prc_area,
}


def check_enough_rows(spec: WrapperSpec, classes: Ints) -> None:
    if np.count_nonzero(classes != NO_CLASS) < spec.folds:
        raise TrainingError(
            f"WrapperSubsetEval -F {spec.folds} needs at least {spec.folds} rows with a class."
        )


class Wrapper:
    def __init__(self, spec: WrapperSpec, learner: Learner[Any], target: int | None) -> None:
        self._spec, self._learner, self._target = spec, learner, target
        table, random = learner.table, generator(spec.seed)
        check_enough_rows(spec, table.classes)
        # WEKA reseeds for each subset, so all of them meet the same folds.
        self._validations = [
            cross_validation(len(table), table.classes, spec.folds, random)
            for _ in range(1 if spec.threshold < 0 else _MOST_RUNS)
        ]
        tested = [np.concatenate([fold.test_rows for fold in run]) for run in self._validations]
        self._truths = [(table.classes[rows], table.weights[rows]) for rows in tested]

    def merits(self, subsets: Sequence[Subset]) -> list[float]:
        """Evaluate subsets together, so that the classifier can train many models at once."""
        scores: dict[Subset, list[float]] = {subset: [] for subset in subsets}
        try:
            self._run_trials(scores, runs_ahead=True)
        except TrainingError:
            # The run that failed may be one that WEKA would never have reached.
            self._run_trials(scores, runs_ahead=False)
        return [self._merit(scores[subset]) for subset in subsets]

    def _run_trials(self, scores: dict[Subset, list[float]], runs_ahead: bool) -> None:
        learner, table = self._learner, self._learner.table
        needs_only_labels = self._spec.measure in MEASURES_OF_LABELS
        predict = learner.cross_classify if needs_only_labels else learner.cross_predict
        at_once = max(1, _PROBABILITIES_AT_ONCE // (len(table) * table.class_count))
        while trials := self._next_trials(scores, runs_ahead):
            for start in range(0, len(trials), at_once):
                chunk = trials[start : start + at_once]
                pooled = predict(chunk, self._validations)
                for (subset, run), probabilities in zip(chunk, pooled, strict=True):
                    scores[subset].append(self._score(Measures(probabilities, *self._truths[run])))

    def _next_trials(self, scores: dict[Subset, list[float]], runs_ahead: bool) -> list[Trial]:
        """Return the runs that are certainly needed, then any worth running ahead."""
        trials: list[Trial] = []
        ahead: list[Trial] = []
        for subset, known in scores.items():
            if self._runs_counted(known) is None:
                certain = min(max(2, len(known) + 1), len(self._validations))
                trials += [(subset, run) for run in range(len(known), certain)]
                ahead += [(subset, run) for run in range(certain, len(self._validations))]
        if not runs_ahead:
            return trials
        ahead.sort(key=lambda trial: trial[1])
        return trials + ahead[: self._learner.trials_ahead(trials, len(ahead), self._spec.folds)]

    def _runs_counted(self, scores: list[float]) -> int | None:
        """Return the number of runs after which WEKA stops, or None if it wants more."""
        for runs in range(2, len(scores) + 1):
            mean = _mean(scores[:runs])
            variance = _mean([(score - mean) * (score - mean) for score in scores[:runs]])
            if not np.sqrt(variance) / mean > self._spec.threshold:
                return runs
        return len(scores) if len(scores) == len(self._validations) else None

    def _score(self, measures: Measures) -> float:
        if self._spec.measure in _LOSSES:
            return _LOSSES[self._spec.measure](measures)
        by_class = _GAINS_BY_CLASS[self._spec.measure](measures)
        return measures.average(by_class) if self._target is None else by_class[self._target]

    def _merit(self, scores: list[float]) -> float:
        mean = _mean(scores[: self._runs_counted(scores)])
        if self._spec.measure in ("default", "acc"):
            return 1 - mean
        return -mean if self._spec.measure in _LOSSES else mean


def _mean(scores: list[float]) -> float:
    # Python's sum compensates for rounding, and Java's loop does not.
    return float(reduce(add, scores, 0.0)) / len(scores)
