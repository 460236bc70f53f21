"""What an engine is asked to train, and how to test it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, TypeAlias

from wekabridge.errors import SpecError
from wekabridge.specs.scheme import Scheme
from wekabridge_arff import Dataset

if TYPE_CHECKING:
    from wekabridge.numerics import Ints

EngineName: TypeAlias = Literal["weka", "native"]


@dataclass(frozen=True)
class Selector:
    """An attribute evaluator and the search that drives it."""

    evaluator: Scheme
    search: Scheme


@dataclass(frozen=True)
class Pipeline:
    """Filters, a selection and a classifier, in that order, all fitted on the training rows."""

    classifier: Scheme
    selector: Selector | None = None
    filters: tuple[Scheme, ...] = ()


@dataclass(frozen=True)
class CrossValidation:
    """WEKA's stratified cross-validation."""

    folds: int = 10
    seed: int = 1

    def __post_init__(self) -> None:
        _check_seed(self.seed)
        if self.folds < 2:
            raise SpecError(f"Cross-validation needs at least 2 folds, got {self.folds}.")

    def __str__(self) -> str:
        return f"{self.folds}-fold cross-validation, seed {self.seed}"


@dataclass(frozen=True)
class PercentageSplit:
    """WEKA's percentage split: shuffled unless the order is preserved, and never stratified."""

    percent: float
    seed: int = 1
    preserve_order: bool = False

    def __post_init__(self) -> None:
        _check_seed(self.seed)
        if not 0 < self.percent < 100:
            raise SpecError(f"A split must be between 0 and 100 percent, got {self.percent:g}.")

    def __str__(self) -> str:
        order = "order preserved" if self.preserve_order else f"seed {self.seed}"
        return f"{self.percent:g}% split, {order}"


@dataclass(frozen=True)
class SuppliedTest:
    """A separate test set, which has the training data's header."""

    data: Dataset

    def __str__(self) -> str:
        return f"supplied test set of {len(self.data)} rows"


@dataclass(frozen=True, eq=False)
class GivenFolds:
    """Each fold's training rows and test rows, in order. Every fold is also scored by itself."""

    parts: tuple[tuple["Ints", "Ints"], ...]

    def __str__(self) -> str:
        return f"{len(self.parts)} given folds"


Mode: TypeAlias = CrossValidation | PercentageSplit | SuppliedTest | GivenFolds


def _check_seed(seed: int) -> None:
    if abs(seed) >= 2**31:
        raise SpecError(f"A seed must fit Java's 32-bit integer, got {seed}.")


def kept_order(predictors: tuple[int, ...], selected: Sequence[int]) -> tuple[int, ...]:
    """A ranking reorders the attributes, unless it keeps them all."""
    return predictors if len(selected) == len(predictors) else tuple(selected)


def reduced(data: Dataset, selected: Sequence[int]) -> Dataset:
    """Return the data as WEKA passes it on after a selection, with the class last if any go."""
    kept = kept_order(data.predictors, selected)
    return data if kept == data.predictors else data.keep([*kept, data.class_index])
