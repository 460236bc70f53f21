"""The two ways to read the wrapper paper's testing: on the test group, or inside it."""

from typing import Literal, TypeAlias

from wekabridge.api import make_mode
from wekabridge.engines.protocol import Engine
from wekabridge.results import Evaluation
from wekabridge.specs import EngineName, Pipeline, Scheme
from wekabridge_arff import Dataset

Reading: TypeAlias = Literal["holdout", "test-cv"]


def engines_named(engine: EngineName | Literal["both"]) -> tuple[EngineName, ...]:
    """With both, the native engine goes first, since its results come in seconds."""
    return ("native", "weka") if engine == "both" else (engine,)


def cross_validate(
    engine: Engine, test: Dataset, classifier: Scheme, *, detailed: bool = False
) -> Evaluation:
    """The test-cv reading: WEKA's default cross-validation, inside the test group."""
    result: Evaluation = engine.evaluate(
        test, Pipeline(classifier), make_mode(test), detailed=detailed
    )
    return result
