"""Kharya and Soni (2016): Naive Bayes with weighted records."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from time import perf_counter
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from wekabridge.api import make_mode, make_pipeline, open_engine
from wekabridge.datasets import load_wisconsin
from wekabridge.diff import Comparison, compare
from wekabridge.errors import SpecError
from wekabridge.numerics import Floats
from wekabridge.results import Evaluation, Progress, Watcher, ignore_progress
from wekabridge.results.tabular import DataFrame, Tabular, frame
from wekabridge.specs import EngineName, Math, Mode
from wekabridge.studies.paired_test import PairedDifference, corrected_difference
from wekabridge.studies.readings import engines_named
from wekabridge.studies.weighted_coding import coded_wisconsin
from wekabridge_arff import Dataset, write
from wekabridge_arff.outputs import all_or_none

PUBLISHED_PERCENT = 92
POSITIVE = "malignant"
FOLDS = 10

Test: TypeAlias = Literal["resubstitution", "coded", "full"]


class Arm(NamedTuple):
    """One classifier in one test, and the only engine that can run it, if just one can."""

    test: Test
    name: str
    classifier: str
    only_on: EngineName | None = None


def arms(coded: Dataset) -> tuple[Arm, ...]:
    """In each test, ``plain`` differs from ``weighted`` by the weights alone."""
    # The paper's weights are near 9 for values that point to cancer and near 2 for the others.
    two_levels = " ".join(f"-V {name} low 2 -V {name} high 9" for name in coded.names[:-1])
    return (
        Arm("resubstitution", "plain", "NaiveBayes"),
        Arm("resubstitution", "weighted", "WeightedNaiveBayes"),
        Arm("resubstitution", "two_levels", f"WeightedNaiveBayes {two_levels}"),
        Arm("resubstitution", "unsmoothed", f"WeightedNaiveBayes -U {two_levels}", "native"),
        Arm("coded", "plain", "NaiveBayes"),
        Arm("coded", "weighted", "WeightedNaiveBayes"),
        Arm("coded", "j48", "J48", "weka"),
        Arm("full", "normal", "NaiveBayes"),
        Arm("full", "plain", "NaiveBayes -D"),
        Arm("full", "weighted", "WeightedNaiveBayes"),
        Arm("full", "j48", "J48", "weka"),
    )


@dataclass(frozen=True, eq=False)
class Scores:
    """An arm's evaluations on the first engine that ran it: one, or one for each seed."""

    arm: Arm
    evaluations: tuple[Evaluation, ...] = field(repr=False)

    @property
    def means(self) -> dict[str, float]:
        rows = [
            (each.accuracy, each.sensitivity(POSITIVE), each.specificity(POSITIVE))
            for each in self.evaluations
        ]
        names = ("accuracy", "sensitivity", "specificity")
        return dict(zip(names, np.mean(rows, axis=0).tolist(), strict=True))

    @property
    def fold_accuracies(self) -> Floats:
        accuracies = []
        for each in self.evaluations:
            is_right = each.predictions.predicted == each.predictions.actual
            accuracies += [is_right[fold.test_rows].mean() for fold in each.folds]
        return np.array(accuracies)


@dataclass(frozen=True, eq=False)
class WeightedReproduction(Tabular):
    """The paper's test on its own training rows, and cross-validation on both codings.

    Attributes
    ----------
    plain, weighted
        The :class:`Evaluation` of each Naive Bayes in the paper's own test.
    scores
        Each classifier's ``evaluations`` and their ``means``, by test and name.
    seeds
        The seeds of the cross-validations.
    comparisons, agree
        A :class:`Comparison` for every evaluation that both engines made, and whether all agree.
    seconds
        How long each engine took.
    """

    seeds: range
    scores: dict[tuple[Test, str], Scores] = field(repr=False)
    comparisons: dict[str, Comparison] = field(repr=False)
    seconds: dict[EngineName, float]

    @property
    def plain(self) -> Evaluation:
        return self.scores["resubstitution", "plain"].evaluations[0]

    @property
    def weighted(self) -> Evaluation:
        return self.scores["resubstitution", "weighted"].evaluations[0]

    @property
    def agree(self) -> bool | None:
        """Whether the engines gave the same bits, or None if only one ran."""
        return all(self.comparisons.values()) if self.comparisons else None

    def gain(self, test: Test) -> PairedDifference:
        """Return what weighting adds to accuracy in a cross-validation, on the same folds."""
        weighted, plain = (self.scores[test, name] for name in ("weighted", "plain"))
        differences = weighted.fold_accuracies - plain.fold_accuracies
        return corrected_difference(differences, 1 / (FOLDS - 1))

    def to_frame(self) -> DataFrame:
        """Return a row for each test and classifier."""
        return frame(
            [
                {"test": test, "name": name} | each.means
                for (test, name), each in self.scores.items()
            ]
        )


def reproduce_weighted(
    *,
    engine: Literal["both", "weka", "native"] = "both",
    seed: int = 1,
    repeats: int = 10,
    out: str | PathLike[str] | None = None,
    math: Math | None = None,
    jobs: int | None = None,
    progress: Watcher = ignore_progress,
) -> WeightedReproduction:
    """Run the weighted Naive Bayes paper on the bundled data. The weights are not the paper's.

    Parameters
    ----------
    engine
        "weka", "native", or "both" to run each and compare them bit for bit.
    seed, repeats
        The first seed of 10-fold cross-validation, and how many consecutive seeds to use.
    out
        A folder in which to write the data, as ``coded.arff`` and ``full.arff``.
    math, jobs, progress
        As in :func:`run`.

    Examples
    --------
    >>> import wekabridge as wb
    >>> found = wb.reproduce_weighted(engine="native", repeats=1)
    >>> found.plain.summary.total
    699.0
    """
    if repeats < 1:
        raise SpecError(f"repeats must be at least 1, got {repeats}.")
    coded, full, seeds = coded_wisconsin(), load_wisconsin(), range(seed, seed + repeats)
    make_mode(coded, seed=seeds[-1])
    if out is not None:
        with all_or_none():
            write(coded, Path(out, "coded.arff"))
            write(full, Path(out, "full.arff"))
    runs: dict[Arm, list[tuple[Evaluation, ...]]] = {arm: [] for arm in arms(coded)}
    seconds = {}
    for name in engines_named(engine):
        started, running = perf_counter(), open_engine(engine=name, math=math, jobs=jobs)
        own = [arm for arm in runs if arm.only_on in (None, name)]
        for done, arm in enumerate(own):
            progress(Progress(f"classifiers ({name})", done, len(own)))
            data = full if arm.test == "full" else coded
            pipeline = make_pipeline(data, arm.classifier)
            detailed = engine == "both" and arm.only_on is None
            modes = _modes(arm, data, seeds)
            runs[arm].append(
                tuple(running.evaluate(data, pipeline, mode, detailed=detailed) for mode in modes)
            )
        seconds[name] = perf_counter() - started
    scores = {(arm.test, arm.name): Scores(arm, made[0]) for arm, made in runs.items() if made}
    return WeightedReproduction(seeds, scores, _compare(runs), seconds)


def _modes(arm: Arm, data: Dataset, seeds: Sequence[int]) -> list[Mode]:
    if arm.test == "resubstitution":
        return [make_mode(data, test=data)]
    return [make_mode(data, folds=FOLDS, seed=seed) for seed in seeds]


def _compare(runs: dict[Arm, list[tuple[Evaluation, ...]]]) -> dict[str, Comparison]:
    return {
        f"{arm.test}, {arm.name}, {weka.provenance.options['mode']}": compare(weka, native)
        for arm, made in runs.items()
        if len(made) == 2
        for native, weka in zip(*made, strict=True)
    }
