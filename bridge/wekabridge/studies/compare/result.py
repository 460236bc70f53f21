"""What a comparison of classifiers found."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, Self

import numpy as np

from wekabridge.numerics import Floats
from wekabridge.results import DataFacts
from wekabridge.results.tabular import DataFrame, Tabular, frame
from wekabridge.specs import EngineName
from wekabridge.studies.compare.contest import Contest, Repeat, class_kind
from wekabridge.studies.compare.measures import Measure, choose_measure
from wekabridge.studies.engine_choice import engines_used
from wekabridge.studies.paired_test import corrected_difference

Verdict = Literal["better", "tie", "worse"]
COLUMNS = ("data", "classifier", "mean", "deviation", "versus_baseline", "p_value")


@dataclass(frozen=True, eq=False)
class Standing:
    """One classifier on one data set. ``scores`` are by repeat and then by fold.

    A fold in which the measure is undefined, for it or the baseline, is ``left_out`` of the mean,
    the deviation and the test. ``printed`` has those two in the Experimenter's units.
    """

    data: str
    classifier: str
    scores: Floats = field(repr=False)
    mean: float
    deviation: float
    versus_baseline: Verdict
    p_value: float
    left_out: int
    engines: tuple[EngineName, ...]
    printed: tuple[float, float] = field(repr=False)


@dataclass(frozen=True, eq=False)
class Experiment(Tabular):
    """Each classifier on each data set, tested against the first classifier, the baseline.

    Attributes
    ----------
    results, table
        A standing for each classifier on each data set, with its ``scores``, ``mean``,
        ``deviation``, ``versus_baseline`` and ``p_value``: in one list, and in a row for each set.
    tallies
        Each classifier's wins, ties and losses against the baseline.
    data, classifiers
        The ``name``, ``rows`` and ``notes`` of each data set, and the classifiers' option strings.
    measure, significance
        What they are judged by, and the greatest p-value that is a win or a loss.
    contests, repeats
        The settings, and every figure of every fold: by data set, and then by classifier.
    seconds
        How long the work took.
    """

    data: tuple[DataFacts, ...] = field(repr=False)
    classifiers: tuple[str, ...]
    contests: Sequence[Sequence[Contest]] = field(repr=False)
    repeats: Sequence[Sequence[Sequence[Repeat]]] = field(repr=False)
    measure: Measure = field(repr=False)
    significance: float
    seconds: float

    @cached_property
    def table(self) -> list[list[Standing]]:
        """A row for each data set, with a standing for each classifier."""
        return [
            [
                self._standing(facts.name, classifier, repeats, row[0])
                for classifier, repeats in zip(self.classifiers, row, strict=True)
            ]
            for facts, row in zip(self.data, self.repeats, strict=True)
        ]

    @property
    def results(self) -> list[Standing]:
        """Every standing, by data set and then by classifier."""
        return [standing for row in self.table for standing in row]

    @property
    def tallies(self) -> list[tuple[int, int, int]]:
        """Each classifier's wins, ties and losses against the baseline, over the data sets."""
        columns = zip(*self.table, strict=True)
        counts = (Counter(each.versus_baseline for each in column) for column in columns)
        return [(count["better"], count["tie"], count["worse"]) for count in counts]

    @property
    def notes(self) -> tuple[str, ...]:
        of_data = (f"{facts.name}: {note}" for facts in self.data for note in facts.notes)
        undefined = (
            f"{each.data}, {each.classifier}: {each.left_out:,} of {len(each.scores):,} folds are "
            f"left out, since {self.measure.name} is undefined in them for it or the baseline."
            + " No test on so few can be trusted."
            * (len(each.scores) - each.left_out < 2)
            for each in self.results
            if each.left_out
        )
        return (*of_data, *undefined)

    def by(self, measure: str) -> Self:
        """Return the same experiment judged by another measure. Nothing is run again."""
        kinds = {row[0].name: class_kind(row[0].data) for row in self.contests}
        return replace(self, measure=choose_measure(measure, kinds))

    def _standing(
        self, data: str, classifier: str, repeats: Sequence[Repeat], base: Sequence[Repeat]
    ) -> Standing:
        scale = 100 if self.measure.is_count else 1
        values, baseline = self._scores(repeats, scale), self._scores(base, scale)
        paired = ~(np.isnan(values) | np.isnan(baseline))
        values, baseline = values[paired], baseline[paired]
        ratio = _figure(base, "tested").sum() / _figure(base, "trained").sum()
        p_value, (mean, deviation) = _p_value(values, baseline, ratio), _running_spread(values)
        verdict: Verdict = "tie"
        if p_value <= self.significance:
            is_lower = _running_spread(baseline)[0] > mean
            verdict = "better" if is_lower == self.measure.lower_is_better else "worse"
        return Standing(
            data,
            classifier,
            self._scores(repeats, 1),
            mean / scale,
            deviation / scale,
            verdict,
            p_value,
            int((~paired).sum()),
            engines_used(repeats),
            (mean, deviation),
        )

    @np.errstate(invalid="ignore")
    def _scores(self, repeats: Sequence[Repeat], scale: int) -> Floats:
        values = scale * _figure(repeats, self.measure.name)
        return values / _figure(repeats, "tested") if self.measure.is_count else values

    def to_frame(self) -> DataFrame:
        """Return a row for each classifier on each data set."""
        return frame({name: [getattr(each, name) for each in self.results] for name in COLUMNS})

    def _tables(self) -> dict[str, DataFrame]:
        tallies = frame(self.tallies, index=self.classifiers, columns=["wins", "ties", "losses"])
        return {self.measure.name: self.to_frame(), "Against the baseline": tallies[1:]}


def _figure(repeats: Sequence[Repeat], name: str) -> Floats:
    return np.concatenate([repeat.figures[name] for repeat in repeats])


@np.errstate(invalid="ignore")
def _p_value(values: Floats, baseline: Floats, test_over_train: float) -> float:
    differences = values - baseline
    # The Experimenter tests figures that it has saved, in which rounding errors have vanished.
    if (abs(differences) <= 1e-14 + 1e-12 * np.minimum(abs(values), abs(baseline))).all():
        return 1.0
    # Where no variance can be had, it takes any difference for certain.
    if len(differences) < 2 or not np.isfinite(differences).all():
        return 0.0
    return corrected_difference(differences, test_over_train).p_value


def _running_spread(values: Floats) -> tuple[float, float]:
    """Return the mean and standard deviation by Welford's updates, which round as WEKA's do."""
    if not len(values) or not np.isfinite(values).all():
        return math.nan, math.nan
    mean = squares = 0.0
    for count, value in enumerate(values.tolist(), 1):
        step = value - mean
        mean += step / count
        squares += step * (value - mean)
    return mean, math.sqrt(squares / (len(values) - 1)) if len(values) > 1 else math.nan
