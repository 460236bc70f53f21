"""The stability study's findings."""

import math
from collections.abc import Iterator
from dataclasses import astuple
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np

from wekabridge.numerics import Floats
from wekabridge.report import plots
from wekabridge.report.blocks import Block, Heading, Paragraph, Plot, Table, is_narrow
from wekabridge.report.comparison import difference_blocks, verdict
from wekabridge.report.provenance import engines_text, math_text, opening
from wekabridge.report.text import counted, duration, fixed, listed, percent
from wekabridge.studies.stability.result import Stability

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_SUBSETS_SHOWN = 10
_MOST_BINS = 40


def stability_blocks(study: Stability) -> Iterator[Block]:
    design, splits = study.design, study.splits
    seeds = f"{len(splits):,}, seeds {splits[0].seed} to {splits[-1].seed}"
    settings = design.settings() | {"math": math_text(design.math)}
    yield from opening(
        study.data,
        [
            *((name.capitalize(), value) for name, value in settings.items()),
            ("Engine", engines_text(study.engines)),
            ("Splits", f"{seeds}, in {duration(study.seconds)}"),
            ("Positive class", study.positive or "each in turn, averaged"),
        ],
    )
    yield from _score_blocks(study)
    if design.has_subset:
        yield from _gain_blocks(study)
    if design.pipeline.selector is not None:
        yield from _selection_blocks(study)
    if study.confirmations:
        yield from _confirmation_blocks(study)


def _score_blocks(study: Stability) -> Iterator[Block]:
    names = ("Accuracy", "Sensitivity", "Specificity", "Accuracy, all attributes")
    yield Heading("Scores over the splits, in percent")
    yield Table(
        ("Measure", "Mean", "SD", "Least", "5th", "Median", "95th", "Most"),
        [
            (name, *(fixed(100 * value, 2) for value in astuple(spread)))
            for name, spread in zip(names, study.spreads.values(), strict=True)
        ][: 4 if study.design.has_subset else 3],
    )
    if study.claim is not None:
        count, total = study.reaching(study.claim), len(study.splits)
        yield Paragraph(
            f"{count:,} of {total:,} splits ({percent(count / total)}) "
            f"reach the claimed {study.claim}%."
        )
    if not math.isnan(study.spreads["accuracy"].mean):
        yield histogram(study)


def histogram(study: Stability) -> Plot:
    def draw(axes: "Axes") -> None:
        accuracies = study.measures["accuracy"]
        values = 100 * accuracies[~np.isnan(accuracies)]
        axes.hist(values, _bin_edges(values).tolist(), color=plots.MUTED, rwidth=0.9)
        axes.axvline(values.mean(), color=plots.INK, label=f"mean, {values.mean():.2f}%")
        if study.claim is not None and study.claim_share is not None:
            label = f"claimed {study.claim}%, reached by {study.claim_share:.1%} of splits"
            axes.axvline(float(study.claim), color=plots.ACCENT, linestyle="--", label=label)
        axes.set(xlabel="Accuracy (%)", ylabel="Splits")
        axes.locator_params(axis="y", integer=True)
        axes.figure.legend(loc="outside upper center", ncols=1 if is_narrow(axes) else 2)

    return Plot(f"Accuracy over {counted(len(study.splits), 'split')}", draw)


def _bin_edges(values: Floats) -> Floats:
    """Accuracy moves in steps of one test row, so each bin spans a whole number of steps."""
    distinct = np.unique(values.round(9))
    step = np.diff(distinct).min() if len(distinct) > 1 else 0.5
    steps = round(np.ptp(distinct) / step) + 1
    per_bin = math.ceil(steps / _MOST_BINS)
    return np.asarray(distinct[0] + step * (np.arange(0, steps + per_bin, per_bin) - 0.5))


def _gain_blocks(study: Stability) -> Iterator[Block]:
    gain = study.gain
    text = f"The subset changes accuracy by {100 * gain.mean:+.2f} points on average."
    if not math.isnan(gain.low):
        text += (
            f" The 95% interval, allowing for overlapping splits (Nadeau and Bengio), is "
            f"{100 * gain.low:+.2f} to {100 * gain.high:+.2f} (p = {gain.p_value:.2g}), so "
            f"{'a' if gain.low > 0 or gain.high < 0 else 'no'} difference is shown."
        )
    yield Heading("Against using all attributes")
    yield Paragraph(text)


def _selection_blocks(study: Stability) -> Iterator[Block]:
    shares, subsets, total = study.attribute_shares, study.subset_counts, len(study.splits)
    yield Heading("Selected attributes")
    if not math.isnan(index := study.stability_index):
        yield Paragraph(
            f"The stability index (Nogueira, Sechidis and Brown) is {fixed(index, 3)}: "
            "1 means the same subset every time, and 0 is no steadier than chance."
        )
    by_share = sorted(shares, key=lambda name: -shares[name])
    yield Table(("Attribute", "Splits"), [(name, percent(shares[name])) for name in by_share])
    yield from plots.frequencies(shares, "splits")
    commonest = f"; the {_SUBSETS_SHOWN} commonest follow" if len(subsets) > _SUBSETS_SHOWN else ""
    yield Paragraph(f"The splits chose {counted(len(subsets), 'distinct subset')}{commonest}.")
    yield Table(
        ("Splits", "Subset"),
        [
            (percent(count / total), listed(subset))
            for subset, count in islice(subsets.items(), _SUBSETS_SHOWN)
        ],
        "rl",
    )


def _confirmation_blocks(study: Stability) -> Iterator[Block]:
    yield Heading("WEKA's confirmation")
    for seed, comparison in study.confirmations.items():
        if not comparison.agree:
            yield verdict(f"Seed {seed}: {comparison.verdict}", agree=False)
            yield from difference_blocks(comparison)
            return
    compared = sum(comparison.compared for comparison in study.confirmations.values())
    yield verdict(
        f"WEKA ran {counted(len(study.confirmations), 'split')} again and agrees bit for bit, "
        f"on {compared:,} values.",
        agree=True,
    )
