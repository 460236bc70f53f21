"""Which engine runs each of a study's pipelines."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any, Self, TypeVar

from wekabridge.algorithms.catalogue import native_spec
from wekabridge.algorithms.pipelines import as_classifier
from wekabridge.api import EngineOptions, open_engine
from wekabridge.api.engines import EngineChoice, all_jars, on_engine
from wekabridge.errors import UnsupportedError
from wekabridge.results import Watcher, ignore_progress
from wekabridge.specs import EngineName, ExactMath, Pipeline, exact_math

Result = TypeVar("Result")


@dataclass(frozen=True)
class Engines:
    """A study's engine options, in a form that can travel to another process."""

    choice: EngineChoice
    math: ExactMath
    jars: tuple[Path, ...] = ()

    @classmethod
    def of(cls, options: EngineOptions, saved_math: Any = None) -> Self:
        """A study that resumes keeps the math that it began with, unless another is asked for."""
        math, choice = exact_math(options.get("math") or saved_math), options.get("engine", "auto")
        settled: EngineOptions = {**options, "engine": choice, "math": math}
        open_engine(**settled)  # It checks every option, and starts nothing.
        return cls(choice, math, tuple(Path(jar).absolute() for jar in all_jars(options)))

    def settings(self) -> dict[str, str]:
        """Return what decides results, for a ledger. The engine does not, as both agree."""
        hashes = (sha256(jar.read_bytes()).hexdigest() for jar in self.jars)
        return {"math": self.math, "jars": " ".join(hashes)}

    def is_native(self, pipeline: Pipeline) -> bool:
        """Whether to try the native engine. If only that will do, refuse what it lacks."""
        if self.choice == "weka" or self.jars:
            return False
        try:
            native_spec(as_classifier(pipeline), "classifier")
        except UnsupportedError:
            if self.choice == "native":
                raise
            return False
        return True

    def run(self, pipeline: Pipeline, work: Callable[[EngineName], Result]) -> Result:
        """Do all of ``work`` on one engine."""
        return on_engine(self.choice if self.is_native(pipeline) else "weka", work)

    def open(self, name: EngineName, jobs: int | None, progress: Watcher = ignore_progress) -> Any:
        return open_engine(
            engine=name, math=self.math, jobs=jobs, jars=self.jars, progress=progress
        )


def engines_used(entries: Iterable[Any]) -> tuple[EngineName, ...]:
    return tuple(sorted({entry.engine for entry in entries}))
