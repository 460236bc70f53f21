"""A comparison of classifiers: its table, its plots and its JSON."""

from collections.abc import Iterator
from pathlib import PurePath
from typing import TYPE_CHECKING, Any

import numpy as np

from wekabridge.engines.provenance import installed_version
from wekabridge.report import plots
from wekabridge.report.blocks import (
    PHONE_INCHES,
    Block,
    Facts,
    Heading,
    Paragraph,
    Plot,
    Table,
    is_narrow,
    note_blocks,
)
from wekabridge.report.labels import shortened
from wekabridge.report.provenance import engines_text, math_text
from wekabridge.report.records import about
from wekabridge.report.text import counted, duration, fixed, trimmed
from wekabridge.specs import Scheme
from wekabridge.studies.compare.result import COLUMNS, Experiment, Standing

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_COLOURS = {"better": plots.INK, "tie": "#c9d1d9", "worse": plots.ACCENT}


def experiment_blocks(experiment: Experiment) -> Iterator[Block]:
    names, labels = data_names(experiment), classifier_labels(experiment)
    items = [(name.capitalize(), value) for name, value in _settings(experiment).items()]
    yield Facts([*items, ("Time", duration(experiment.seconds))])
    yield _data_table(experiment)
    yield Table(
        ("No.", "Classifier", "Engine"),
        [
            (f"({number})", name, engines_text({e for each in column for e in each.engines}))
            for number, (name, *column) in enumerate(
                zip(experiment.classifiers, *experiment.table, strict=True), 1
            )
        ],
        "lll",
    )
    yield from note_blocks(experiment.notes)
    yield Heading(f"{experiment.measure.title}: mean (standard deviation) over the folds")
    rows = [
        [name, *(_cell(experiment, each) for each in row)]
        for name, row in zip(names, experiment.table, strict=True)
    ]
    if len(labels) == 1:
        yield Table(("Data", *labels), rows)
    else:
        yield Table(("Data", *labels), [*rows, tally_row(experiment)])
        yield Paragraph(legend(experiment, "v", "*"))
    for name, row in zip(names, experiment.table, strict=True):
        yield _boxes(experiment, name, row)


def experiment_facts(experiment: Experiment) -> Facts:
    hashes = ((f"Hash of {row[0].name}", row[0].data.digest) for row in experiment.contests)
    return Facts([("Version", f"wekabridge {installed_version('wekabridge')}"), *hashes])


def experiment_record(experiment: Experiment) -> dict[str, Any]:
    shown = (*COLUMNS, "scores", "left_out", "engines")
    return {
        "measure": experiment.measure.name,
        "significance": experiment.significance,
        "settings": _settings(experiment) | {"math": experiment.contests[0][0].engines.math},
        "data_sets": [
            about(facts)["data"] | {"positive": row[0].positive}
            for facts, row in zip(experiment.data, experiment.contests, strict=True)
        ],
        "notes": experiment.notes,
        "results": [{name: getattr(each, name) for name in shown} for each in experiment.results],
        "tallies": [
            {"classifier": name, "wins": wins, "ties": ties, "losses": losses}
            for name, (wins, ties, losses) in zip(
                experiment.classifiers, experiment.tallies, strict=True
            )
        ],
        "seconds": experiment.seconds,
    }


def data_names(experiment: Experiment) -> list[str]:
    """Files lose their folders, unless those tell them apart."""
    whole = [facts.name for facts in experiment.data]
    short = [
        PurePath(row[0].name).name if row[0].name == row[0].data.source else row[0].name
        for row in experiment.contests
    ]
    return short if len(set(short)) == len(short) else whole


def classifier_labels(experiment: Experiment) -> list[str]:
    names = (Scheme.parse(each).short_name for each in experiment.classifiers)
    return [f"({number}) {name}" for number, name in enumerate(names, 1)]


def figures(experiment: Experiment, standing: Standing) -> tuple[str, str]:
    """Return the mean and the deviation, rounded as the Experimenter rounds."""
    # Its two decimals suit percentages, and would hide most differences between other figures.
    decimals = 2 if experiment.measure.is_count or "relative" in experiment.measure.name else 4
    mean, deviation = (
        "?" if np.isnan(value) else fixed(float(trimmed(value, decimals)), decimals)
        for value in standing.printed
    )
    return mean, deviation


def mark(
    experiment: Experiment, standing: Standing, tie: str, higher: str = "v", lower: str = "*"
) -> str:
    """The Experimenter's marks say higher and lower, whichever of them is better."""
    if standing.versus_baseline == "tie":
        return tie
    is_better = standing.versus_baseline == "better"
    return lower if is_better == experiment.measure.lower_is_better else higher


def tally_row(experiment: Experiment) -> list[str]:
    counts = ("/".join(map(str, tally)) for tally in experiment.tallies[1:])
    return ["Wins/ties/losses", "", *counts]


def legend(experiment: Experiment, higher: str, lower: str) -> str:
    meanings = ("worse", "better") if experiment.measure.lower_is_better else ("better", "worse")
    return (
        f"A result marked {higher} is significantly higher than the baseline (1), and so "
        f"{meanings[0]}. One marked {lower} is lower, and so {meanings[1]}. The rest are ties. "
        f"The test is the corrected paired t-test, two-tailed, at {experiment.significance:g}."
    )


def _cell(experiment: Experiment, standing: Standing) -> str:
    mean, deviation = figures(experiment, standing)
    return f"{mean} ({deviation}) {mark(experiment, standing, ' ')}"


def _settings(experiment: Experiment) -> dict[str, str]:
    contest, repeats = experiment.contests[0][0], experiment.repeats[0][0]
    first, last = repeats[0].seed, repeats[-1].seed
    settings = {
        "testing": f"{counted(len(repeats), 'repeat')} of {contest.folds}-fold cross-validation, "
        + (f"seed {first}" if first == last else f"seeds {first} to {last}")
    }
    if contest.pipeline.filters:
        settings["filters"] = "; ".join(map(str, contest.pipeline.filters))
    if selector := contest.pipeline.selector:
        settings |= {"evaluator": str(selector.evaluator), "search": str(selector.search)}
    return settings | {"math": math_text(contest.engines.math)}


def _data_table(experiment: Experiment) -> Table:
    count = 4 if experiment.measure.is_of_one_class else 3
    rows = [
        (
            each.name,
            f"{each.rows:,}",
            f"{each.class_name} ({each.class_kind})",
            f"{row[0].positive}",
        )
        for each, row in zip(experiment.data, experiment.contests, strict=True)
    ]
    columns = ("Data", "Rows", "Class", "Positive class")
    return Table(columns[:count], [row[:count] for row in rows], "lrll")


def _boxes(experiment: Experiment, name: str, row: list[Standing]) -> Plot:
    def draw(axes: "Axes") -> None:
        axes.use_sticky_edges = False
        scale = 100 if experiment.measure.is_count else 1
        for place, each in enumerate(row):
            scores = scale * each.scores[np.isfinite(each.scores)]
            if len(scores):
                least, low, high, most = np.percentile(scores, [0, 25, 75, 100])
                colour = _COLOURS[each.versus_baseline] if place else "white"
                axes.hlines(place, least, most, color="black", linewidth=0.8, zorder=1)
                axes.barh(place, high - low, 0.55, low, color=colour, edgecolor="black", zorder=2)
                axes.plot(each.printed[0], place, "D", color="white", markeredgecolor="black")
        axes.axvline(row[0].printed[0], color=plots.MUTED, linestyle="--", zorder=0)
        length, gap = (20, "\n") if is_narrow(axes) else (28, " ")
        labels = [
            f"{shortened(label, length)},{gap}{each.versus_baseline if place else 'baseline'}"
            for place, (label, each) in enumerate(
                zip(classifier_labels(experiment), row, strict=True)
            )
        ]
        axes.set_yticks(range(len(row)), labels)
        axes.set(xlabel=experiment.measure.title, ylim=(len(row) - 0.5, -0.5))
        axes.set_title(shortened(name, 24 if is_narrow(axes) else 60), loc="left")

    caption = (
        f"The folds of {name}: their range, their middle half (box) and their mean (diamond). "
        "The dashed line is the baseline's mean"
    )
    return Plot(caption, draw, (6.8, 0.9 + 0.3 * len(row)), (PHONE_INCHES, 0.9 + 0.38 * len(row)))
