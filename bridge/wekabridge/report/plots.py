"""The figures. Nothing is computed, and matplotlib is not loaded, until a page draws them."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np

from wekabridge.numerics import Floats
from wekabridge.report.blocks import PHONE_INCHES, Plot, is_narrow
from wekabridge.report.labels import told_apart
from wekabridge.report.text import fixed
from wekabridge.results import Evaluation, NumericPredictions, Predictions, Selection

if TYPE_CHECKING:
    from matplotlib.axes import Axes

INK, ACCENT, MUTED = "#2b6ca3", "#c2410c", "#9db7cc"
_MOST_CURVES = 10
_MOST_BARS = 30


def new_bests(selection: Selection) -> list[int]:
    """Return the places in a search's trace at which the merit beats every one before."""
    places, best = [], -np.inf
    for place, step in enumerate(selection.trace):
        if step.merit > best:
            places.append(place)
            best = step.merit
    return places


def search_path(selection: Selection, caption: str = "The search path") -> Iterator[Plot]:
    def draw(axes: "Axes") -> None:
        merits = np.array([step.merit for step in selection.trace])
        steps, bests = np.arange(1, len(merits) + 1), new_bests(selection)
        axes.plot(steps, merits, "o", color=MUTED, markersize=3, label="tried")
        axes.step(steps, np.fmax.accumulate(merits), where="post", color=INK, linewidth=1)
        axes.plot(steps[bests], merits[bests], "o", color=INK, markersize=5, label="new best")
        chosen = np.array([set(s.subset) == set(selection.selected) for s in selection.trace])
        if chosen.any():
            axes.plot(steps[chosen], merits[chosen], "D", color=ACCENT, label="selected")
        axes.set(xlabel="Step (one subset each)", ylabel="Merit")
        axes.locator_params(axis="x", integer=True)
        axes.figure.legend(loc="outside upper center", ncols=3, columnspacing=1, handletextpad=0)

    if len(selection.trace) > 1:
        yield Plot(f"{caption}. The table names each new best by its step", draw, (6.8, 2.1))


def ranking(scores: Mapping[str, Sequence[float]], selected: Collection[str]) -> Iterator[Plot]:
    """Chart ranked attributes, best first. Each has one score, or one for each fold."""
    finite = [name for name, values in scores.items() if np.isfinite(values).all()]
    names = finite[:_MOST_BARS]
    is_by_fold = any(len(scores[name]) > 1 for name in names)

    def draw(axes: "Axes") -> None:
        colours = [INK if name in selected else MUTED for name in names]
        _bars(axes, names, [float(np.mean(scores[name])) for name in names], colours)
        if is_by_fold:
            lows, highs = ([end(scores[name]) for name in names] for end in (min, max))
            axes.hlines(range(len(names)), lows, highs, color="black", linewidth=1)
        axes.set(xlabel="Average merit" if is_by_fold else "Score")

    if names:
        which = f"the top {len(names)} attributes" if len(finite) > len(names) else "the attributes"
        caption = f"The scores of {which}"
        if is_by_fold:
            caption += ". A line runs from the lowest fold to the highest"
        if any(name not in selected for name in names):
            caption += ". Pale ones were not selected"
        yield Plot(caption, draw, (6.8, 0.9 + 0.2 * len(names)))


def _bars(axes: "Axes", names: Sequence[str], lengths: Sequence[float], colours: list[str]) -> None:
    axes.barh(range(len(names)), lengths, color=colours)
    axes.set_yticks(range(len(names)), told_apart(names, 22 if is_narrow(axes) else 40))
    axes.set_ylim(len(names) - 0.4, -0.6)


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
        # One curve's label must still differ from the other class's.
        among = range(2) if len(areas) == 2 else classes
        short = told_apart([evaluation.labels[i] for i in among], 28)
        labels = dict(zip(among, short, strict=True))
        names = [f"{labels[i]} ({fixed(areas[i], 3)})" for i in classes]
        axes.set(xlabel="False positive rate", ylabel="True positive rate", aspect="equal")
        if is_narrow(axes):
            axes.figure.legend(lines, names, loc="outside lower center", handlelength=1)
        else:
            axes.legend(lines, names, loc="center left", bbox_to_anchor=(1.02, 0.5))

    if len(classes):
        size = (6.8, 3.4) if len(classes) > 1 else (3.3, 2.8)
        caption = f"{caption or 'ROC, one class against the rest'} (area in brackets)"
        yield Plot(caption, draw, size, (PHONE_INCHES, 3 + 0.2 * len(classes)))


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
        percents = [100 * share for _, share in shown]
        _bars(axes, [name for name, _ in shown], percents, [INK])
        axes.set(xlabel=f"Selected in (% of {unit})", xlim=(0, 100))

    # Bars that are all full would say nothing.
    if any(share < 1 for _, share in shown):
        scope = (
            f"the top {_MOST_BARS} attributes are"
            if len(shares) > _MOST_BARS
            else "each attribute is"
        )
        yield Plot(f"How often {scope} selected", draw, (6.8, 0.9 + 0.2 * len(shown)))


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
        caption = "Predicted against actual. On the dotted line they are equal"
        yield Plot(caption, draw, (4.2, 4.0), (PHONE_INCHES, 3.4))
