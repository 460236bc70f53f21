"""How far a run has come."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeAlias


@dataclass(frozen=True)
class Progress:
    """How far a run has come.

    Attributes
    ----------
    unit
        What is counted, such as "subsets" or "folds".
    done, total
        How many are finished, and of how many. A search's total is None.
    """

    unit: str
    done: int
    total: int | None = None


Watcher: TypeAlias = Callable[[Progress], None]


def ignore_progress(progress: Progress) -> None:
    """The watcher of a run that nobody watches."""


def labelled(watcher: Watcher, label: str) -> Watcher:
    """Return a watcher that passes progress on with ``label`` after its unit."""
    return lambda progress: watcher(replace(progress, unit=f"{progress.unit} ({label})"))
