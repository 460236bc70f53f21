"""What an engine is asked to train, and how to test it."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from wekabridge.errors import SpecError
from wekabridge.specs.scheme import Scheme
from wekabridge_arff import Dataset

EngineName: TypeAlias = Literal["weka", "native"]


@dataclass(frozen=True)
class Selector:
    """An attribute evaluator and the search that drives it."""

    evaluator: Scheme
    search: Scheme


@dataclass(frozen=True)
class Pipeline:
    """A classifier, after a selection on its own training rows if there is a selector."""

    classifier: Scheme
    selector: Selector | None = None


@dataclass(frozen=True)
class CrossValidation:
    """WEKA's stratified cross-validation."""

    folds: int = 10
    seed: int = 1

    def __post_init__(self) -> None:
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


Mode: TypeAlias = CrossValidation | PercentageSplit | SuppliedTest
