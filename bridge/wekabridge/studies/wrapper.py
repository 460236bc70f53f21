"""Maysanjaya, Pradnyana and Putrama (2018): a wrapper around a perceptron, then Naive Bayes."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from time import perf_counter
from typing import Literal

from wekabridge.api import make_pipeline, open_engine
from wekabridge.datasets import load_wisconsin
from wekabridge.diff import Comparison, compare
from wekabridge.diff.data import check_files
from wekabridge.engines.protocol import Engine
from wekabridge.engines.weka.command_line import Command, run_command
from wekabridge.results import Evaluation, Selection, Watcher, ignore_progress, labelled
from wekabridge.results.tabular import DataFrame, Tabular, frame
from wekabridge.specs import (
    CrossValidation,
    EngineName,
    Math,
    Pipeline,
    Scheme,
    SuppliedTest,
    reduced,
)
from wekabridge.studies.readings import Reading, engines_named
from wekabridge.system import cache_folder
from wekabridge_arff import Dataset, read, write
from wekabridge_arff.outputs import all_or_none

CLASSIFIER = "NaiveBayes"
EVALUATOR = "WrapperSubsetEval -B MultilayerPerceptron"
SEARCH = "BestFirst"
POSITIVE = "malignant"

#: The attributes that the paper reports, by training percentage.
PUBLISHED_ATTRIBUTES = {
    50: ("clump_thickness", "cell_size", "marginal_adhesion", "bare_nuclei"),
    70: ("cell_size", "cell_shape", "epithelial_cell_size", "bare_nuclei", "bland_chromatin"),
    80: (
        "clump_thickness",
        "cell_size",
        "cell_shape",
        "epithelial_cell_size",
        "bare_nuclei",
        "normal_nucleoli",
    ),
}


@dataclass(frozen=True)
class PublishedScores:
    """The paper's percentages as printed, and the matrix that they and its counts imply."""

    accuracy: str
    sensitivity: str
    specificity: str
    confusion: tuple[tuple[int, int], ...]


#: Its scores for the other two splits are not available.
PUBLISHED_SCORES = {80: PublishedScores("99.27", "99.30", "99.30", ((89, 0), (1, 47)))}


@dataclass(frozen=True, eq=False)
class Split:
    """A training and a test group, as read back from their ARFF files."""

    train_percent: int
    train_file: Path
    test_file: Path
    train: Dataset
    test: Dataset

    @property
    def name(self) -> str:
        return f"{self.train_percent}-{100 - self.train_percent}"


@dataclass(frozen=True, eq=False)
class Partition:
    """One split's results on one engine."""

    split: Split
    selection: Selection
    holdout: Evaluation
    test_cv: Evaluation

    @property
    def readings(self) -> dict[Reading, Evaluation]:
        return {"holdout": self.holdout, "test-cv": self.test_cv}


@dataclass(frozen=True, eq=False)
class Reproduction(Tabular):
    """The wrapper paper's three splits.

    Attributes
    ----------
    partitions
        Each split's ``selection``, and its ``holdout`` and ``test_cv`` evaluations.
    runs, seconds
        The partitions of each engine that ran, and how long it took.
    comparisons, agree
        With both engines, a :class:`Comparison` for each split and reading, and whether all agree.
    seed, pipeline
        The seed of the splits, and the schemes that ran.
    """

    seed: int
    pipeline: Pipeline = field(repr=False)
    runs: dict[EngineName, tuple[Partition, ...]] = field(repr=False)
    seconds: dict[EngineName, float]
    comparisons: dict[tuple[str, Reading], Comparison] = field(repr=False)

    @property
    def partitions(self) -> tuple[Partition, ...]:
        """The results of the first engine that ran."""
        return next(iter(self.runs.values()))

    @property
    def agree(self) -> bool | None:
        """Whether the engines gave the same bits, or None if only one ran."""
        return all(self.comparisons.values()) if self.comparisons else None

    def commands(self) -> dict[tuple[str, Reading], Command]:
        """Return, by split and reading, the commands that repeat the run with WEKA alone."""
        is_portable = self.partitions[0].holdout.provenance.math == "portable"
        math: Math = "portable" if is_portable else "platform"
        commands: dict[tuple[str, Reading], Command] = {}
        for partition in self.partitions:
            split = partition.split
            commands[split.name, "holdout"] = run_command(
                split.train_file, self.pipeline, split.test_file, math=math
            )
            filtered = _on_attributes(self.pipeline.classifier, partition.selection.indices)
            commands[split.name, "test-cv"] = run_command(
                split.test_file, Pipeline(filtered), CrossValidation(), math=math
            )
        return commands

    def to_frame(self) -> DataFrame:
        """Return a row for each engine, split and reading."""
        rows = [
            {
                "engine": engine,
                "train_percent": partition.split.train_percent,
                "reading": reading,
                "accuracy": evaluation.accuracy,
                "sensitivity": evaluation.sensitivity(POSITIVE),
                "specificity": evaluation.specificity(POSITIVE),
                "selected": partition.selection.selected,
            }
            for engine, partitions in self.runs.items()
            for partition in partitions
            for reading, evaluation in partition.readings.items()
        ]
        return frame(rows)


def reproduce(
    *,
    engine: Literal["both", "weka", "native"] = "both",
    seed: int = 1,
    out: str | PathLike[str] | None = None,
    evaluator: str = EVALUATOR,
    search: str = SEARCH,
    math: Math | None = None,
    jobs: int | None = None,
    progress: Watcher = ignore_progress,
    preview: Callable[[Reproduction], None] = lambda _: None,
) -> Reproduction:
    """Run the wrapper paper on the bundled data, at 50-50, 70-30 and 80-20.

    Parameters
    ----------
    engine
        "weka", "native", or "both" to run each and compare them bit for bit.
    seed
        Draws the splits. WEKA's own seeds keep their defaults.
    out
        The folder for the splits' ARFF files; by default one in the user's cache.
    preview
        Called with the first engine's results as soon as they are ready.
    evaluator, search
        Another selection than the paper's, whose wrapper takes WEKA minutes.
    math, jobs, progress
        As in :func:`run`.

    Examples
    --------
    >>> import wekabridge as wb
    >>> found = wb.reproduce(engine="weka", evaluator="CfsSubsetEval", out="splits")
    >>> [partition.split.name for partition in found.partitions]
    ['50-50', '70-30', '80-20']
    """
    data = load_wisconsin().drop_missing()
    pipeline = make_pipeline(data, CLASSIFIER, evaluator, search)
    folder = cache_folder() / "wrapper" / f"seed-{seed}" if out is None else out
    splits = _write_splits(data, seed, Path(folder).absolute())
    result = Reproduction(seed, pipeline, {}, {}, {})
    for name in engines_named(engine):
        start = perf_counter()
        partitions = _run_splits(splits, pipeline, name, math, jobs, progress)
        seconds = result.seconds | {name: perf_counter() - start}
        result = replace(result, runs=result.runs | {name: partitions}, seconds=seconds)
        if len(result.runs) == 1:
            preview(result)
    return replace(result, comparisons=_compare_runs(result)) if engine == "both" else result


def _on_attributes(classifier: Scheme, indices: Sequence[int]) -> Scheme:
    kept = ",".join([*(str(index + 1) for index in indices), "last"])
    keep = f"weka.filters.unsupervised.attribute.Reorder -R {kept}"
    return Scheme("weka.classifiers.meta.FilteredClassifier", ("-F", keep, "-W", classifier.name))


def _write_splits(data: Dataset, seed: int, folder: Path) -> list[Split]:
    files = {
        n: (folder / f"train-{n}.arff", folder / f"test-{n}.arff") for n in PUBLISHED_ATTRIBUTES
    }
    with all_or_none():
        for percent, paths in files.items():
            for part, path in zip(data.split(percent, seed=seed), paths, strict=True):
                write(part, path)
    return [Split(n, train, test, read(train), read(test)) for n, (train, test) in files.items()]


def _run_splits(
    splits: Sequence[Split],
    pipeline: Pipeline,
    name: EngineName,
    math: Math | None,
    jobs: int | None,
    progress: Watcher,
) -> tuple[Partition, ...]:
    def run_split(split: Split) -> Partition:
        watcher = labelled(progress, f"{'WEKA' if name == 'weka' else name}, {split.name}")
        engine = open_engine(engine=name, math=math, jobs=jobs, progress=watcher)
        holdout = engine.evaluate(split.train, pipeline, SuppliedTest(split.test), detailed=True)
        assert holdout.selection is not None
        test = reduced(split.test, holdout.selection.indices)
        test_cv = cross_validate(engine, test, pipeline.classifier, detailed=True)
        return Partition(split, holdout.selection, holdout, test_cv)

    # One native search fills every core, and one of WEKA's uses a single core.
    if name == "native":
        return tuple(map(run_split, splits))
    with ThreadPoolExecutor(jobs or len(splits)) as threads:
        return tuple(threads.map(run_split, splits))


def cross_validate(
    engine: Engine, test: Dataset, classifier: Scheme, *, detailed: bool = False
) -> Evaluation:
    """The test-cv reading: WEKA's default cross-validation, inside the test group."""
    result: Evaluation = engine.evaluate(
        test, Pipeline(classifier), CrossValidation(), detailed=detailed
    )
    return result


def _compare_runs(result: Reproduction) -> dict[tuple[str, Reading], Comparison]:
    comparisons: dict[tuple[str, Reading], Comparison] = {}
    for weka, native in zip(result.runs["weka"], result.runs["native"], strict=True):
        split = weka.split
        files = {split.train_file: split.train, split.test_file: split.test}
        loaded = check_files(files, weka.holdout.provenance.math)
        comparisons[split.name, "holdout"] = compare(weka.holdout, native.holdout, loaded)
        comparisons[split.name, "test-cv"] = compare(weka.test_cv, native.test_cv)
    return comparisons
