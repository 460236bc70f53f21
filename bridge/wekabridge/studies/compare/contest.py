"""One classifier on one data set, cross-validated on either engine."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, Self

import numpy as np

from wekabridge.algorithms.pipelines import as_classifier
from wekabridge.numerics import Floats
from wekabridge.specs import CrossValidation, EngineName, GivenFolds, Pipeline
from wekabridge.studies.compare.measures import measures_for
from wekabridge.studies.engine_choice import Engines
from wekabridge.studies.ledger import Kind
from wekabridge_arff import Dataset, InputError

#: Native folds train together, up to this many, or until their tables hold this many cells.
_FOLDS_TOGETHER = 50
_CELLS_TOGETHER = 2_000_000


def class_kind(data: Dataset) -> str:
    return "nominal" if data.class_attribute.kind == "nominal" else "numeric"


def _figure_names(kind: str) -> list[str]:
    return ["trained", "tested", *(measure.name for measure in measures_for(kind))]


@dataclass(frozen=True)
class Repeat:
    """What is kept of one cross-validation: each measure, for each fold.

    ``figures`` also has the number of rows that were ``trained`` on, and the weight of those that
    were ``tested``.
    """

    data: str
    classifier: str
    positive: str | None
    seed: int
    engine: EngineName
    figures: dict[str, list[float]]

    @property
    def key(self) -> tuple[object, ...]:
        return self.data, self.classifier, self.positive, self.seed

    @classmethod
    def parse(cls, saved: dict[str, Any]) -> Self:
        names = _figure_names("numeric" if saved["positive"] is None else "nominal")
        columns = np.array([saved["figures"][name] for name in names], dtype=np.float64)
        saved["figures"] = dict(zip(names, columns.tolist(), strict=True))
        return cls(**saved)


FOLDER = Kind("compare", "repeat", Repeat.parse)


@dataclass(frozen=True, eq=False)
class Contest:
    """Everything that decides a cross-validation's scores but its seed."""

    name: str
    data: Dataset
    pipeline: Pipeline
    positive: str | None
    folds: int
    engines: Engines

    @cached_property
    def identity(self) -> tuple[str, str, str | None]:
        return self.data.digest, str(as_classifier(self.pipeline)), self.positive

    @property
    def native_batch(self) -> int:
        """How many repeats to train at once. Each fold's search fills the lanes by itself."""
        schemes = as_classifier(self.pipeline).nested()
        if any(each.short_name == "AttributeSelectedClassifier" for each in schemes):
            return 1
        cells = len(self.data) * len(self.data.attributes)
        return max(min(_FOLDS_TOGETHER, _CELLS_TOGETHER // cells) // self.folds, 1)

    def repeats(self, seeds: Sequence[int], jobs: int) -> list[Repeat]:
        with naming(self.name):
            return self.engines.run(self.pipeline, partial(self._repeats, seeds, jobs))

    def _repeats(self, seeds: Sequence[int], jobs: int, name: EngineName) -> list[Repeat]:
        # The Experimenter's run N draws and orders its rows as a cross-validation with seed N.
        modes = [CrossValidation(self.folds, seed) for seed in seeds]
        positive = 0 if self.positive is None else self.data.labels.index(self.positive)
        score = self._on_native if name == "native" else self._on_weka
        by_fold = score(self.engines.open(name, jobs), modes, positive, jobs)
        names = _figure_names(class_kind(self.data))
        return [
            Repeat(*self.identity, seed, name, dict(zip(names, folds.T.tolist(), strict=True)))
            for seed, folds in zip(seeds, np.split(by_fold, len(seeds)), strict=True)
        ]

    def _on_native(
        self, engine: Any, modes: Sequence[CrossValidation], positive: int, jobs: int
    ) -> Floats:
        from wekabridge.training.folds import partitions

        parts = tuple(part for mode in modes for part in partitions(self.data, mode))
        measures = measures_for(class_kind(self.data))
        return np.array(
            [
                [len(fold.train_rows), fold.scores.summary.total]
                + [measure.read(fold.scores, positive) for measure in measures]
                for fold in engine.evaluate(self.data, self.pipeline, GivenFolds(parts)).folds
            ]
        )

    def _on_weka(
        self, engine: Any, modes: Sequence[CrossValidation], positive: int, jobs: int
    ) -> Floats:
        calls = [
            (measure.method, (positive,) if measure.is_of_one_class else ())
            for measure in measures_for(class_kind(self.data))
        ]
        ask = partial(engine.ask, "experiment.fold_figures", self.data, self.pipeline)
        return np.concatenate([ask(mode, [("numInstances", ()), *calls], jobs) for mode in modes])


@contextmanager
def naming(data_name: str) -> Iterator[None]:
    """Say which of several data sets a refusal is about."""
    try:
        yield
    except InputError as error:
        if not str(error).startswith(data_name):
            error.args = (f"{data_name}: {error}",)
        raise
