"""The engine that asks real WEKA."""

import os
import pickle
from collections.abc import Sequence
from pathlib import Path
from typing import Any, cast

from wekabridge.engines.weka.installation import Installation
from wekabridge.engines.weka.pool import workers
from wekabridge.errors import SpecError
from wekabridge.numerics import Floats, Ints
from wekabridge.results import Model, Selection, Watcher, ignore_progress
from wekabridge.specs import Math, Mode, Pipeline, Selector
from wekabridge_arff import Dataset


class WekaEngine:
    """WEKA's own classifiers, searches, folds and evaluation.

    An engine holds only settings. Engines with the same math and jars share one worker
    process, which starts at the first call.
    """

    def __init__(
        self,
        *,
        math: Math = "platform",
        jobs: int | None = None,
        jars: Sequence[str | os.PathLike[str]] = (),
        progress: Watcher = ignore_progress,
    ) -> None:
        self._installation = Installation.find(math, jars)
        self._jobs = jobs
        self._progress = progress

    def select(
        self, data: Dataset, selector: Selector, *, detailed: bool = False, sample: bool = False
    ) -> Selection:
        return cast(Selection, self.ask("select", data, selector, detailed, sample))

    def training_rows(self, data: Dataset, mode: Mode) -> list[Ints]:
        return cast(list[Ints], self.ask("training_rows", data, mode))

    def evaluate(
        self,
        data: Dataset,
        pipeline: Pipeline,
        mode: Mode,
        *,
        detailed: bool = False,
        costs: Floats | None = None,
    ) -> Any:
        return self.ask("evaluate", data, pipeline, mode, detailed, costs, self._jobs)

    def fit(self, data: Dataset, pipeline: Pipeline) -> Model:
        return cast(Model, self.ask("fit", data, pipeline))

    def predict(self, model: Model, data: Dataset) -> Floats:
        """Return rows by classes probabilities for data that has the model's header."""
        if model.serialized is None:
            raise SpecError("This model holds no WEKA classifier: predict with the native engine.")
        return cast(Floats, self.ask("predict", model.serialized, data))

    def load_model(self, content: bytes) -> Model:
        """Read a ``.model`` file, admitting only the classes that WEKA's models are made of."""
        return cast(Model, self.ask("load_model", content))

    def read_arff(self, path: str | os.PathLike[str]) -> Dataset:
        """Return what WEKA's own reader makes of a file."""
        return cast(Dataset, self.ask("read_arff", Path(path).absolute(), os.fspath(path)))

    def ask(self, task: str, *arguments: object) -> Any:
        """In the worker, call a method of ``jvm.tasks`` or a ``module.function`` of ``jvm``."""
        request = pickle.dumps((task, arguments), pickle.HIGHEST_PROTOCOL)
        with workers.borrow(self._installation) as worker:
            kind, value = worker.call(request, self._progress)
        if kind == "error":
            raise value
        return value


def printed_model(content: bytes, math: Math, jars: Sequence[Path]) -> str:
    """Return what WEKA prints of the classifier in a ``.model`` file."""
    return cast(str, WekaEngine(math=math, jars=jars).ask("models.printed", content))
