"""The two ways to read the wrapper paper's testing: on the test group, or inside it."""

from typing import Literal, TypeAlias

from wekabridge.specs import EngineName

Reading: TypeAlias = Literal["holdout", "test-cv"]


def engines_named(engine: EngineName | Literal["both"]) -> tuple[EngineName, ...]:
    """With both, the native engine goes first, since its results come in seconds."""
    return ("native", "weka") if engine == "both" else (engine,)
