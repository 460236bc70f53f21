"""What is done with each split."""

from dataclasses import dataclass, field, replace
from typing import Any, Self

from wekabridge.api import make_mode
from wekabridge.engines.protocol import Engine
from wekabridge.errors import SpecError
from wekabridge.results import Evaluation, Selection
from wekabridge.specs import EngineName, ExactMath, Pipeline, SuppliedTest, reduced
from wekabridge.studies.engine_choice import Engines
from wekabridge.studies.ledger import Kind
from wekabridge.studies.readings import Reading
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
    engine: EngineName = field(default="native", compare=False)

    @property
    def key(self) -> int:
        return self.seed

    @classmethod
    def of(cls, seed: int, trial: Trial) -> Self:
        chosen, with_all = trial.chosen, trial.baseline.accuracy
        confusion = tuple(map(tuple, chosen.confusion.tolist()))
        engine = chosen.provenance.engine
        return cls(seed, trial.selected, chosen.accuracy, with_all, confusion, engine)

    @classmethod
    def parse(cls, saved: dict[str, Any]) -> Self:
        saved["selected"] = tuple(saved["selected"])
        saved["confusion"] = tuple(map(tuple, saved["confusion"]))
        return cls(**saved)


#: The first release had one math and no jars, and so its folders name neither.
FOLDER = Kind("stability", "split", Outcome.parse, {"math": "portable", "jars": ""})


@dataclass(frozen=True, eq=False)
class Design:
    """Everything that decides a split's outcome but its seed.

    ``attributes`` is a fixed subset. With none, and no selector, every attribute is used.
    """

    data: Dataset
    pipeline: Pipeline
    attributes: tuple[int, ...] | None
    train_percent: float
    reading: Reading
    engines: Engines

    @property
    def math(self) -> ExactMath:
        return self.engines.math

    @property
    def has_subset(self) -> bool:
        return self.attributes is not None or self.pipeline.selector is not None

    def settings(self) -> dict[str, str]:
        settings = {"classifier": str(self.pipeline.classifier)}
        if self.pipeline.filters:
            settings["filters"] = "; ".join(map(str, self.pipeline.filters))
        if selector := self.pipeline.selector:
            settings |= {"evaluator": str(selector.evaluator), "search": str(selector.search)}
        elif self.attributes is not None:
            settings["attributes"] = ", ".join(self.data.names[i] for i in self.attributes)
        return settings | {
            "split": f"{self.train_percent:.12g}% training, stratified",
            "reading": self.reading,
            "math": self.math,
        }

    def outcome(self, seed: int, jobs: int) -> Outcome:
        def run(name: EngineName) -> Outcome:
            # WEKA's splits run side by side already, in one JVM.
            engine = self.engines.open(name, jobs if name == "native" else 1)
            return Outcome.of(seed, self.trial(engine, seed))

        return self.engines.run(self.pipeline, run)

    def trial(self, engine: Engine, seed: int, *, detailed: bool = False) -> Trial:
        train, test = self.data.split(self.train_percent, seed=seed)
        everything, selector = self.data.predictors, self.pipeline.selector
        unselecting = replace(self.pipeline, selector=None)

        def evaluate(indices: tuple[int, ...], pipeline: Pipeline = unselecting) -> Any:
            tested = reduced(test, indices)
            if self.reading == "test-cv":
                return engine.evaluate(tested, pipeline, make_mode(tested), detailed=detailed)
            trained = reduced(train, indices)
            return engine.evaluate(trained, pipeline, SuppliedTest(tested), detailed=detailed)

        selection, indices = None, everything if self.attributes is None else self.attributes
        if selector and not self.pipeline.filters:
            selection = engine.select(train, selector, detailed=detailed)
            indices = selection.indices
        # After a filter or a transformation, what is selected is no column of the data.
        if selector and (selection is None or len(selection.selected) != len(indices)):
            if self.reading == "test-cv":
                raise SpecError(
                    "The test-cv reading cannot carry filtered or transformed attributes over "
                    "from the training group. Use holdout, or select among the data's own."
                )
            chosen = evaluate(everything, self.pipeline)
            selection = chosen.selection
            names = tuple(sorted(selection.selected)) if selection else ()
            return Trial(names, selection, chosen, evaluate(everything))
        names = tuple(self.data.names[index] for index in sorted(indices))
        chosen = evaluate(indices)
        return Trial(names, selection, chosen, evaluate(everything) if self.has_subset else chosen)
