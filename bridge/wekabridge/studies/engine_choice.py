"""Which engine runs each of a study's pipelines."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any, Self, TypeVar

from wekabridge.algorithms.catalogue import native_spec
from wekabridge.algorithms.pipelines import as_classifier
from wekabridge.api import EngineOptions, open_engine
from wekabridge.errors import TrainingError, UnsupportedError
from wekabridge.results import Watcher, ignore_progress
from wekabridge.specs import EngineName, ExactMath, Pipeline, exact_math

Result = TypeVar("Result")


@dataclass(frozen=True)
class Engines:
    """A study's engine options, in a form that can travel to another process."""

    choice: str
    math: ExactMath
    jars: tuple[Path, ...] = ()
    weka: Path | None = None

    @classmethod
    def of(cls, options: EngineOptions, saved_math: Any = None) -> Self:
        """A study that resumes keeps the math that it began with, unless another is asked for."""
        math, choice = exact_math(options.get("math") or saved_math), options.get("engine", "auto")
        settled: EngineOptions = {**options, "engine": choice, "math": math}
        open_engine(**settled)  # It checks every option, and starts nothing.
        jars = tuple(Path(jar).absolute() for jar in options.get("jars", ()))
        weka = options.get("weka")
        return cls(choice, math, jars, Path(weka).absolute() if weka else None)

    @property
    def all_jars(self) -> tuple[Path, ...]:
        return (*self.jars, self.weka) if self.weka else self.jars

    def settings(self) -> dict[str, str]:
        """Return what decides results, for a ledger. The engine does not, as both agree."""
        hashes = (sha256(jar.read_bytes()).hexdigest() for jar in self.all_jars)
        return {"math": self.math, "jars": " ".join(hashes)}

    def is_native(self, pipeline: Pipeline) -> bool:
        """Whether to try the native engine. If only that will do, refuse what it lacks."""
        if self.choice == "weka" or self.all_jars:
            return False
        try:
            native_spec(as_classifier(pipeline), "classifier")
        except UnsupportedError:
            if self.choice == "native":
                raise
            return False
        return True

    def run(self, pipeline: Pipeline, work: Callable[[EngineName], Result]) -> Result:
        """Do all of ``work`` on one engine. Data that the native one refuses goes to WEKA."""
        if self.is_native(pipeline):
            try:
                return work("native")
            except (UnsupportedError, TrainingError):
                if self.choice == "native":
                    raise
        return work("weka")

    def open(self, name: EngineName, jobs: int | None, progress: Watcher = ignore_progress) -> Any:
        return open_engine(
            engine=name,
            math=self.math,
            jobs=jobs,
            jars=self.jars,
            weka=self.weka,
            progress=progress,
        )


def engines_used(entries: Iterable[Any]) -> tuple[EngineName, ...]:
    return tuple(sorted({entry.engine for entry in entries}))
