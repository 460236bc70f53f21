"""The figures. Nothing is computed, and matplotlib is not loaded, until a page draws them."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

import numpy as np

from wekabridge.numerics import Floats
from wekabridge.report.blocks import Plot
from wekabridge.report.text import fixed, printable, trimmed
from wekabridge.results import Evaluation, NumericPredictions, Predictions, Selection

if TYPE_CHECKING:
    from matplotlib.axes import Axes

INK, ACCENT, MUTED = "#2b6ca3", "#c2410c", "#9db7cc"
_MOST_CURVES = 10
_MOST_BARS = 30
_MOST_NAMED_CLASSES = 30
_MOST_ANNOTATED_CLASSES = 12


def shortened(name: str, length: int = 24) -> str:
    """Keep both ends of a long name. The tables have it whole."""
    name, half = printable(name), length // 2
    return name if len(name) <= length else f"{name[:half]}…{name[1 - half :]}"


def search_path(selection: Selection) -> Iterator[Plot]:
    def draw(axes: "Axes") -> None:
        merits = np.array([step.merit for step in selection.trace])
        steps = np.arange(1, len(merits) + 1)
        axes.plot(steps, merits, "o", color=MUTED, markersize=4, label="subset tried")
        axes.step(steps, np.fmax.accumulate(merits), where="post", color=INK, label="best so far")
        chosen = np.array([set(s.subset) == set(selection.selected) for s in selection.trace])
        if chosen.any():
            axes.plot(steps[chosen], merits[chosen], "D", color=ACCENT, label="selected")
        axes.set(xlabel="Subset, in the order tried", ylabel="Merit")
        axes.locator_params(axis="x", integer=True)
        axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3)

    if len(selection.trace) > 1:
        yield Plot("The search path", draw, (6.8, 2.6))


def confusion_matrix(evaluation: Evaluation, caption: str = "Confusion matrix") -> Plot:
    count, cells = len(evaluation.labels), evaluation.confusion
    names = [shortened(label, 18) for label in evaluation.labels]
    compact = count <= 3 and max(map(len, names)) * count <= 24

    def draw(axes: "Axes") -> None:
        positions = np.arange(count + 1) + 0.5
        mesh = axes.pcolormesh(positions, positions, cells, cmap="Blues", vmin=0)
        mesh.set_rasterized(count > _MOST_NAMED_CLASSES)
        axes.set(xlabel="Classified as", ylabel="Actual", aspect="equal")
        axes.invert_yaxis()
        if count <= _MOST_NAMED_CLASSES:
            axes.set_xticks(range(1, count + 1), names, rotation=0 if compact else 90)
            axes.set_yticks(range(1, count + 1), names)
        if count > _MOST_ANNOTATED_CLASSES:
            axes.figure.colorbar(mesh, label="Rows", shrink=0.6)
            return
        for (row, column), cell in np.ndenumerate(cells):
            colour = "white" if cell > cells.max() * 0.6 else "black"
            axes.text(column + 1, row + 1, trimmed(cell, 1), ha="center", va="center", color=colour)

    side = min(6.8, 3.4 + 0.3 * count)
    return Plot(caption, draw, (3.3, 2.8) if compact else (side, side))


def roc_curves(evaluation: Evaluation, caption: str | None = None) -> Iterator[Plot]:
    areas = np.array([measures.roc_area for measures in evaluation.by_class])
    classes = np.flatnonzero(~np.isnan(areas))
    if len(areas) == 2:
        classes = classes[-1:]
    elif len(classes) > _MOST_CURVES:
        classes = classes[np.argsort(areas[classes], kind="stable")[:_MOST_CURVES]]
        caption = caption or f"ROC curves of the {_MOST_CURVES} classes with the least area"

    def draw(axes: "Axes") -> None:
        axes.plot([0, 1], [0, 1], ":", color="grey", linewidth=1)
        lines = [axes.plot(*roc_points(evaluation.predictions, int(i)))[0] for i in classes]
        names = [f"{shortened(evaluation.labels[i], 18)} ({fixed(areas[i], 3)})" for i in classes]
        axes.set(xlabel="False positive rate", ylabel="True positive rate", aspect="equal")
        beside = {"loc": "center left", "bbox_to_anchor": (1.02, 0.5)}
        axes.legend(lines, names, **(beside if len(classes) > 1 else {"loc": "lower right"}))

    if len(classes):
        size = (6.8, 3.4) if len(classes) > 1 else (3.3, 2.8)
        yield Plot(f"{caption or 'ROC, one class against the rest'} (area in brackets)", draw, size)


def roc_points(predictions: Predictions, index: int) -> tuple[Floats, Floats]:
    """Return the false and true positive rates at each distinct probability, from the highest."""
    scores = predictions.probabilities[:, index]
    _, group = np.unique(-scores, return_inverse=True)
    positive = predictions.actual == index
    false, true = (
        np.concatenate([[0], np.bincount(group, predictions.weights * kind).cumsum()])
        for kind in (~positive, positive)
    )
    return false / false[-1], true / true[-1]


def frequencies(shares: Mapping[str, float], unit: str) -> Iterator[Plot]:
    shown = sorted(shares.items(), key=lambda item: -item[1])[:_MOST_BARS]

    def draw(axes: "Axes") -> None:
        axes.barh(range(len(shown)), [100 * share for _, share in shown], color=INK)
        axes.set_yticks(range(len(shown)), [shortened(name) for name, _ in shown])
        axes.set(xlabel=f"Selected in (% of {unit})", ylabel="Attribute", xlim=(0, 100))
        axes.set_ylim(len(shown) - 0.4, -0.6)

    if shown:
        scope = (
            f"the top {_MOST_BARS} attributes are"
            if len(shares) > _MOST_BARS
            else "each attribute is"
        )
        yield Plot(f"How often {scope} selected", draw, (6.8, 0.9 + 0.22 * len(shown)))


def predicted_against_actual(predictions: NumericPredictions) -> Iterator[Plot]:
    known = np.isfinite(predictions.actual) & np.isfinite(predictions.predicted)
    actual, predicted = predictions.actual[known], predictions.predicted[known]

    def draw(axes: "Axes") -> None:
        is_crowded = len(actual) > 2000
        faint = 0.15 if is_crowded else 0.6
        axes.plot(
            actual, predicted, "o", color=INK, markersize=3, alpha=faint, rasterized=is_crowded
        )
        ends = min(actual.min(), predicted.min()), max(actual.max(), predicted.max())
        axes.plot(ends, ends, ":", color="grey", linewidth=1)
        axes.set(xlabel="Actual", ylabel="Predicted", aspect="equal")

    if known.any():
        yield Plot("Predicted against actual. On the dotted line they are equal", draw, (4.2, 4.0))
