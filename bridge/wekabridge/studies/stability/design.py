"""What is done with each split."""

from dataclasses import dataclass
from typing import Any, Self

from wekabridge.api import open_engine
from wekabridge.engines.protocol import Engine
from wekabridge.results import Evaluation, Selection
from wekabridge.specs import ExactMath, Pipeline, SuppliedTest, reduced
from wekabridge.studies.readings import Reading, cross_validate
from wekabridge_arff import Dataset


@dataclass(frozen=True, eq=False)
class Trial:
    """One split's full results: with the chosen attributes, and with all of them."""

    selected: tuple[str, ...]
    selection: Selection | None
    chosen: Evaluation
    baseline: Evaluation


@dataclass(frozen=True)
class Outcome:
    """What is kept of one split. ``accuracy_all`` is the accuracy with every attribute."""

    seed: int
    selected: tuple[str, ...]
    accuracy: float
    accuracy_all: float
    confusion: tuple[tuple[float, ...], ...]

    @classmethod
    def of(cls, seed: int, trial: Trial) -> Self:
        confusion = tuple(map(tuple, trial.chosen.confusion.tolist()))
        return cls(seed, trial.selected, trial.chosen.accuracy, trial.baseline.accuracy, confusion)


@dataclass(frozen=True, eq=False)
class Design:
    """Everything that decides a split's outcome but its seed.

    ``attributes`` is the fixed subset when the pipeline has no selector.
    """

    data: Dataset
    pipeline: Pipeline
    attributes: tuple[int, ...]
    train_percent: float
    reading: Reading
    math: ExactMath

    def settings(self) -> dict[str, str]:
        settings = {"classifier": str(self.pipeline.classifier)}
        if selector := self.pipeline.selector:
            settings |= {"evaluator": str(selector.evaluator), "search": str(selector.search)}
        else:
            settings["attributes"] = ", ".join(self.data.names[i] for i in self.attributes)
        return settings | {
            "split": f"{self.train_percent:.12g}% training, stratified",
            "reading": self.reading,
            "math": self.math,
        }

    def outcome(self, seed: int, jobs: int) -> Outcome:
        engine = open_engine(engine="native", math=self.math, jobs=jobs)
        return Outcome.of(seed, self.trial(engine, seed))

    def trial(self, engine: Engine, seed: int, *, detailed: bool = False) -> Trial:
        train, test = self.data.split(self.train_percent, seed=seed)
        classifier, selector = self.pipeline.classifier, self.pipeline.selector

        def evaluate(indices: tuple[int, ...]) -> Any:
            tested = reduced(test, indices)
            if self.reading == "test-cv":
                return cross_validate(engine, tested, classifier, detailed=detailed)
            return engine.evaluate(
                reduced(train, indices),
                Pipeline(classifier),
                SuppliedTest(tested),
                detailed=detailed,
            )

        selection = engine.select(train, selector, detailed=detailed) if selector else None
        indices = self.attributes if selection is None else selection.indices
        names = tuple(self.data.names[index] for index in sorted(indices))
        return Trial(names, selection, evaluate(indices), evaluate(self.data.predictors))
