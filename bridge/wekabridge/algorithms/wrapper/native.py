"""WrapperSubsetEval: a subset's merit is a classifier's score in repeated cross-validation."""

from collections.abc import Callable, Sequence
from functools import reduce
from operator import add
from typing import Any

import numpy as np

from wekabridge.algorithms.catalogue import make_native
from wekabridge.algorithms.wrapper.spec import WrapperSubsetEvalSpec
from wekabridge.errors import TrainingError
from wekabridge.numerics import Floats
from wekabridge.numerics.java_random import generator
from wekabridge.results import NO_CLASS
from wekabridge.training import Learner, Partition, Subset, SubsetEvaluator, Table, Trial, Workers
from wekabridge.training.folds import cross_validation
from wekabridge.training.measures import Measures
from wekabridge.training.regression_measures import RegressionMeasures

MEASURES_OF_LABELS = ("default", "acc", "f-meas")

_MOST_RUNS = 5
_PROBABILITIES_AT_ONCE = 2**23
_LOSSES: dict[str, Callable[[Any], float]] = {
    "acc": Measures.error_rate,
    "mae": lambda measures: measures.mean_errors()[0],
    "rmse": lambda measures: measures.mean_errors()[1],
}
_GAINS_BY_CLASS: dict[str, Callable[[Measures], Floats]] = {
    "f-meas": Measures.f_measure,
    "auc": Measures.roc_area,
    "auprc": Measures.prc_area,
}


class WrapperSubsetEval(SubsetEvaluator[WrapperSubsetEvalSpec]):
    row_weights = "taken"
    needs_own_table = True

    def __init__(
        self,
        spec: WrapperSubsetEvalSpec,
        table: Table,
        workers: Workers,
        learner: Learner[Any] | None = None,
    ) -> None:
        super().__init__(spec, table, workers)
        is_default = spec.measure == "default"
        self._measure = ("rmse" if table.is_regression else "acc") if is_default else spec.measure
        self._learner = learner or make_native(spec.classifier, "classifier", table, workers)
        self._learner.check(table.predictors)
        self._target = spec.target_index(table.data.labels)
        if np.count_nonzero(table.classes != NO_CLASS) < spec.folds:
            raise TrainingError(
                f"WrapperSubsetEval -F {spec.folds} needs at least {spec.folds} rows with a class."
            )
        self._most_runs = 1 if spec.threshold < 0 else _MOST_RUNS
        # WEKA reseeds for each subset, so all of them meet the same folds.
        self._random = generator(spec.seed)
        self._validations: list[list[Partition]] = []
        self._truths: list[tuple[Any, Floats]] = []

    def check(self) -> None:
        """The classifier has checked the data."""

    def merits(self, subsets: Sequence[Subset]) -> list[float]:
        """Evaluate subsets together, so that the classifier can train many models at once."""
        scores: dict[Subset, list[float]] = {subset: [] for subset in subsets}
        runs_ahead = True
        while needed := self._needed_trials(scores):
            ahead = self._trials_ahead(needed) if runs_ahead else []
            try:
                self._run_trials(needed + ahead, scores)
            except TrainingError:
                if not ahead:
                    raise
                # The run that failed may be one that WEKA would never have reached.
                runs_ahead = False
        return [self._merit(scores[subset]) for subset in subsets]

    def _draw_folds(self, runs: int) -> None:
        """Large data seldom needs more than two runs, so the folds are drawn when first used."""
        table = self.table
        strata = None if table.is_regression else table.classes
        actual: Any = table.targets if table.is_regression else table.classes
        while len(self._validations) < runs:
            folds = cross_validation(len(table), strata, self.spec.folds, self._random)
            tested = np.concatenate([fold.test_rows for fold in folds])
            self._validations.append(folds)
            self._truths.append((actual[tested], table.weights[tested]))

    def _run_trials(self, trials: list[Trial], scores: dict[Subset, list[float]]) -> None:
        self._draw_folds(1 + max(run for _, run in trials))
        learner, needs_only_labels = self._learner, self._measure in MEASURES_OF_LABELS
        predict = learner.cross_classify if needs_only_labels else learner.cross_predict
        at_once = max(1, _PROBABILITIES_AT_ONCE // (len(self.table) * self.table.class_count))
        for start in range(0, len(trials), at_once):
            chunk = trials[start : start + at_once]
            pooled = predict(chunk, self._validations)
            for (subset, run), probabilities in zip(chunk, pooled, strict=True):
                scores[subset].append(self._score(probabilities, *self._truths[run]))

    def _needed_trials(self, scores: dict[Subset, list[float]]) -> list[Trial]:
        return [
            (subset, run)
            for subset, known in scores.items()
            if self._runs_counted(known) is None
            for run in range(len(known), min(max(2, len(known) + 1), self._most_runs))
        ]

    def _trials_ahead(self, needed: list[Trial]) -> list[Trial]:
        """Return the later runs that are worth making beside the needed ones, earliest first."""
        last_needed, runs = dict(needed), range(self._most_runs)
        later = [
            (subset, run) for run in runs for subset in last_needed if run > last_needed[subset]
        ]
        return later[: self._learner.trials_ahead(needed, len(later), self.spec.folds)]

    def _runs_counted(self, scores: list[float]) -> int | None:
        """Return the number of runs after which WEKA stops, or None if it wants more."""
        for runs in range(2, len(scores) + 1):
            mean = _mean(scores[:runs])
            variance = _mean([(score - mean) * (score - mean) for score in scores[:runs]])
            if not np.sqrt(variance) / mean > self.spec.threshold:
                return runs
        return len(scores) if len(scores) == self._most_runs else None

    def _score(self, answers: Floats, actual: Any, weights: Floats) -> float:
        if self.table.is_regression:
            errors = RegressionMeasures(answers[:, 0], actual, weights)
            return _LOSSES.get(self._measure, RegressionMeasures.correlation)(errors)
        measures = Measures(answers, actual, weights)
        if self._measure in _LOSSES:
            return _LOSSES[self._measure](measures)
        by_class = _GAINS_BY_CLASS[self._measure](measures)
        return measures.average(by_class) if self._target is None else by_class[self._target]

    def _merit(self, scores: list[float]) -> float:
        mean = _mean(scores[: self._runs_counted(scores)])
        if self._measure == "acc":
            return 1 - mean
        return -mean if self._measure in _LOSSES else mean


def _mean(scores: list[float]) -> float:
    # Python's sum compensates for rounding, and Java's loop does not.
    return float(reduce(add, scores, 0.0)) / len(scores)
