"""Our results under the names of WEKA's printed figures, and how the two differ."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import astuple, dataclass
from statistics import fmean, pstdev
from typing import Any, TypeAlias

import numpy as np

from wekabridge.results import Evaluation, Regression, Selection
from wekabridge.results.associations import Associations
from wekabridge.results.clustering import Clustering
from wekabridge.studies.verify import printed as names
from wekabridge.studies.verify.classes import class_counts
from wekabridge.studies.verify.printed import Figure, Printed, plain, read_printed
from wekabridge_arff import Dataset

Result: TypeAlias = (
    Evaluation | Regression | Selection | tuple[Selection, ...] | Clustering | Associations
)
_Figures: TypeAlias = Iterator[tuple[str, float | str]]

_FIELDS = {
    names.CORRECT: "correct",
    names.INCORRECT: "incorrect",
    "UnClassified Instances": "unclassified",
    "Kappa statistic": "kappa",
    names.CORRELATION: "correlation",
    "Total Cost": "total_cost",
    "Average Cost": "average_cost",
    "Mean absolute error": "mean_absolute_error",
    "Root mean squared error": "root_mean_squared_error",
    "Relative absolute error": "relative_absolute_error",
    "Root relative squared error": "root_relative_squared_error",
    names.TOTAL: "total",
    "Ignored Class Unknown Instances": "missing_class",
}
#: Figures that a result may not hold. Any other that it lacks is a difference.
_OPTIONAL = ("Coverage", "Mean rel.", "K&B", "Class complexity", "Complexity", "Merit")


@dataclass(frozen=True)
class Difference:
    """A figure as the record prints it, and ours at the same precision."""

    figure: str
    record: str
    ours: str


@dataclass(frozen=True)
class Check:
    """What came of comparing. ``unchecked`` names the printed figures that we do not compute."""

    compared: int = 0
    differences: tuple[Difference, ...] = ()
    unchecked: tuple[str, ...] = ()

    @property
    def matches(self) -> bool | None:
        return not self.differences if self.compared else None


def check(printed: Printed, result: Result, data: Dataset, is_old: bool = False) -> Check:
    """Compare each printed figure with ours. ``data`` is what the result was trained on."""
    ours = dict(_figures(printed, result, data))
    if is_old:  # Its divisor was then the entropy of one row.
        ours.pop("K&B Relative Info Score", None)
    lacking = [name for name in printed.figures if name not in ours]
    unchecked = tuple(name for name in lacking if name.startswith(_OPTIONAL))
    differences = tuple(
        Difference(name, figure.text, _as_printed(ours.get(name, "none"), figure))
        for name, figure in printed.figures.items()
        if name not in unchecked and not _agrees(ours.get(name, "none"), figure)
    )
    return Check(len(printed.figures) - len(unchecked), differences, unchecked)


def _agrees(ours: float | str, figure: Figure) -> bool:
    if isinstance(ours, str) or figure.decimals is None:
        return ours == figure.text
    if not math.isfinite(ours):
        return str(ours) == str(figure.value)
    # Releases round a half in different directions, and a double seldom holds one exactly.
    return abs(ours - figure.value) <= 0.5 * 10.0**-figure.decimals * (1 + 1e-7) + 1e-15 * abs(ours)


def _as_printed(ours: float | str, figure: Figure) -> str:
    if isinstance(ours, str):
        return ours
    text = f"{ours:.{figure.decimals or 0}f}".replace("nan", "?")
    return text.rstrip("0").rstrip(".") if "." in text else text


def _figures(printed: Printed, result: Result, data: Dataset) -> _Figures:
    match result:
        case Evaluation():
            yield from _summary(result.summary)
            yield from _by_class(result, printed)
            if any(name.startswith(("K&B", "Class complexity")) for name in printed.figures):
                yield from _information(result, data)
        case Regression():
            yield from _summary(result.summary)
        case Selection():
            yield from _selection(result)
        case Clustering() | Associations():
            text = result.evaluation if isinstance(result, Clustering) else result.model
            for name, figure in read_printed(text.replace("\t", " ")).figures.items():
                yield name, figure.text if figure.decimals is None else figure.value
        case _:
            yield from _by_fold(result, data)


def _summary(summary: Any) -> _Figures:
    for name, field in _FIELDS.items():
        if (value := getattr(summary, field, None)) is not None:
            yield name, value
            yield f"{name}, %", 100 * value / summary.total if summary.total else math.nan


def _by_class(result: Evaluation, printed: Printed) -> _Figures:
    is_alike = len(printed.labels) == len(result.labels)
    labels = printed.labels if is_alike else tuple(map(plain, result.labels))
    lines = np.array([astuple(line) for line in (*result.by_class, result.weighted_average)])
    # Older releases print 0 for a measure that is undefined, and average it as 0.
    if not any(
        figure.text == "?" and not name.endswith("Area") for name, figure in printed.figures.items()
    ):
        rates, totals = np.nan_to_num(lines[:-1, :-2]), result.confusion.sum(axis=1)
        averages = totals @ rates / (totals.sum() or 1)
        lines[:, :-2] = np.where(np.isnan(lines[:, :-2]), [*rates, averages], lines[:, :-2])
    for label, line in zip((*labels, names.AVERAGE), lines.tolist(), strict=True):
        yield from ((f"{label}: {name}", x) for name, x in zip(names.DETAILS, line, strict=True))
    for (actual, predicted), count in np.ndenumerate(result.confusion):
        yield names.cell_name(labels[actual], labels[predicted]), float(count)


def _information(result: Evaluation, data: Dataset) -> _Figures:
    """Kononenko and Bratko's score, and the bits that the classes take with and without a model."""
    tested, priors = result.predictions, np.empty(len(result.predictions.rows))
    for fold in result.folds:
        counts = np.array(class_counts(data.take(fold.train_rows))) + 1
        at = np.searchsorted(tested.rows, fold.test_rows)
        priors[at] = (counts / counts.sum())[tested.actual[at]]
    scored = (tested.actual >= 0) & (tested.predicted >= 0)
    given = np.maximum(tested.probabilities[scored, tested.actual[scored]], math.ulp(0))
    priors, weights = priors[scored], tested.weights[scored]
    with np.errstate(divide="ignore", invalid="ignore"):
        gain = np.log2(given) - np.log2(priors)
        score = weights @ np.where(given >= priors, gain, np.log2(1 - priors) - np.log2(1 - given))
        bits: Mapping[str, Any] = {
            "K&B Information Score": score,
            "Class complexity | order 0": weights @ -np.log2(priors),
            "Class complexity | scheme": weights @ -np.log2(given),
            "Complexity improvement (Sf)": weights @ gain,
        }
        yield "K&B Relative Info Score", float(100 * score / bits["Class complexity | order 0"])
        for name, value in bits.items():
            yield name, value
            yield f"{name}, per row", value / weights.sum()


def _selection(result: Selection) -> _Figures:
    numbers = result.indices or range(len(result.selected))  # Components are simply counted.
    yield "Selected attributes", ",".join(str(index + 1) for index in numbers)
    if not math.isnan(result.merit):
        yield "Merit of the best subset", abs(result.merit)
    for rank, (name, score) in enumerate(result.ranking, 1):
        yield f"Rank {rank}", plain(name)
        yield f"Rank {rank}: score", score


def _by_fold(selections: Sequence[Selection], data: Dataset) -> _Figures:
    rankings = [{name: (s, r) for r, (name, s) in enumerate(e.ranking, 1)} for e in selections]
    for number, name in enumerate(data.names, 1):
        yield f"Attribute {number}: folds", sum(name in each.selected for each in selections)
        places = [ranking.get(name, (0.0, 0)) for ranking in rankings]
        for noun, values in zip(("merit", "rank"), zip(*places, strict=True), strict=True):
            yield f"Attribute {number}: average {noun}", fmean(values)
            yield f"Attribute {number}: {noun}'s deviation", pstdev(values)
