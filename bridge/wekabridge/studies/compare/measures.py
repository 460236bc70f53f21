"""The figures by which classifiers are compared, and how each engine gives them for a fold."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

import numpy as np

from wekabridge.errors import SpecError
from wekabridge.numerics.arithmetic import sum_in_order
from wekabridge_arff.errors import suggest


@dataclass(frozen=True)
class Measure:
    """``column`` is the Experimenter's name for it, and ``method`` is that of WEKA's Evaluation.

    ``read`` takes it from a native result and the index of the positive class.
    """

    name: str
    column: str
    method: str
    read: Callable[[Any, int], float]
    class_kinds: tuple[str, ...] = ("nominal",)
    lower_is_better: bool = False
    is_of_one_class: bool = False
    #: A count of rows, which is shown as a percentage of the tested rows.
    is_count: bool = False

    @property
    def title(self) -> str:
        return self.column.replace("_", " ")

    def __reduce__(self) -> tuple[Any, ...]:
        return measure_named, (self.name,)


def _of_summary(name: str, column: str, method: str, field: str = "", **traits: Any) -> Measure:
    return Measure(
        name, column, method, lambda result, _: getattr(result.summary, field or name), **traits
    )


def _error(name: str, method: str) -> Measure:
    kinds = ("nominal", "numeric")
    return _of_summary(name, name.capitalize(), method, class_kinds=kinds, lower_is_better=True)


def _of_classes(
    name: str, column: str, method: str, averaged: str, **traits: Any
) -> tuple[Measure, Measure]:
    """Return a measure for the positive class, and its average weighted by the classes' sizes."""
    return (
        Measure(
            name,
            column,
            method,
            lambda result, positive: getattr(result.by_class[positive], name),
            is_of_one_class=True,
            **traits,
        ),
        Measure(
            f"weighted_{name}",
            f"Weighted_avg_{column if column.startswith(('IR', 'F_')) else _lowered(column)}",
            averaged,
            lambda result, _: getattr(result.weighted_average, name),
            **traits,
        ),
    )


def _lowered(column: str) -> str:
    return column[0].lower() + column[1:]


def _true_negative_rate(result: Any, positive: int) -> float:
    negatives = np.delete(result.confusion, positive, axis=0)
    total = sum_in_order(negatives)
    return float(sum_in_order(np.delete(negatives, positive, axis=1)) / total) if total else np.nan


MEASURES = (
    _of_summary("accuracy", "Percent_correct", "correct", "correct", is_count=True),
    _of_summary(
        "error_rate",
        "Percent_incorrect",
        "incorrect",
        "incorrect",
        is_count=True,
        lower_is_better=True,
    ),
    _of_summary("kappa", "Kappa_statistic", "kappa"),
    _of_summary(
        "correlation", "Correlation_coefficient", "correlationCoefficient", class_kinds=("numeric",)
    ),
    _error("mean_absolute_error", "meanAbsoluteError"),
    _error("root_mean_squared_error", "rootMeanSquaredError"),
    _error("relative_absolute_error", "relativeAbsoluteError"),
    _error("root_relative_squared_error", "rootRelativeSquaredError"),
    *_of_classes(
        "true_positive_rate", "True_positive_rate", "truePositiveRate", "weightedTruePositiveRate"
    ),
    *_of_classes(
        "false_positive_rate",
        "False_positive_rate",
        "falsePositiveRate",
        "weightedFalsePositiveRate",
        lower_is_better=True,
    ),
    Measure(
        "true_negative_rate",
        "True_negative_rate",
        "trueNegativeRate",
        _true_negative_rate,
        is_of_one_class=True,
    ),
    *_of_classes("precision", "IR_precision", "precision", "weightedPrecision"),
    *_of_classes("recall", "IR_recall", "recall", "weightedRecall"),
    *_of_classes("f_measure", "F_measure", "fMeasure", "weightedFMeasure"),
    *_of_classes(
        "mcc",
        "Matthews_correlation",
        "matthewsCorrelationCoefficient",
        "weightedMatthewsCorrelation",
    ),
    *_of_classes("roc_area", "Area_under_ROC", "areaUnderROC", "weightedAreaUnderROC"),
    *_of_classes("prc_area", "Area_under_PRC", "areaUnderPRC", "weightedAreaUnderPRC"),
)


def measures_for(class_kind: str) -> list[Measure]:
    return [each for each in MEASURES if class_kind in each.class_kinds]


def measure_named(name: str) -> Measure:
    """Find a measure by our name or the Experimenter's, in any letter case."""
    wanted = name.strip().lower().replace("-", "_").replace(" ", "_")
    for each in MEASURES:
        if wanted in (each.name, each.column.lower()):
            return each
    names = [each.name for each in MEASURES]
    hint = suggest(wanted, names) or f" Choose from {', '.join(names)}."
    raise SpecError(f"There is no measure {name!r}.{hint}")


def choose_measure(name: str | None, class_kinds: dict[str, str]) -> Measure:
    """Return a measure that suits the kind of class of each named data set."""
    kinds: Collection[str] = class_kinds.values()
    usual = "accuracy" if "nominal" in kinds else "root_relative_squared_error"
    measure = measure_named(usual if name is None else name)
    for data, kind in class_kinds.items():
        if kind not in measure.class_kinds:
            common = [each.name for each in MEASURES if set(kinds) <= set(each.class_kinds)]
            raise SpecError(
                f"{data} has a {kind} class, which {measure.name} cannot measure. "
                f"Choose a measure with --measure: {', '.join(common)}."
            )
    return measure
