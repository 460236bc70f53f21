"""A selection, or one for each fold."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean

from wekabridge.report import plots
from wekabridge.report.blocks import Block, Facts, Heading, Table
from wekabridge.report.provenance import settings
from wekabridge.report.text import listed, trimmed
from wekabridge.results import Selection


def selection_blocks(selection: Selection) -> Iterator[Block]:
    yield from settings(selection)
    yield from chosen_blocks(selection)
    if selection.ranking:
        yield Heading("Ranked attributes")
        ranked = enumerate(selection.ranking, 1)
        rows = [(str(rank), name, trimmed(score, 6)) for rank, (name, score) in ranked]
        yield Table(("Rank", "Attribute", "Score"), rows, "rl")


def by_fold_blocks(selections: Sequence[Selection]) -> Iterator[Block]:
    yield from settings(selections)
    yield from fold_blocks(selections)


def chosen_blocks(selection: Selection) -> Iterator[Block]:
    yield Heading("Selected attributes")
    items = [
        ("Names", listed(selection.selected)),
        ("Numbers", ",".join(str(index + 1) for index in selection.indices) or "none"),
    ]
    if not math.isnan(selection.merit):
        items.append(("Merit", trimmed(selection.merit, 6)))
    if selection.trace:
        items.append(("Distinct subsets tried", f"{len(selection.trace):,}"))
    yield Facts(items)
    yield from plots.search_path(selection)


def fold_blocks(selections: Sequence[Selection]) -> Iterator[Block]:
    """Show how often each attribute was selected and, after a ranking, its mean place."""
    counts = Counter(name for selection in selections for name in selection.selected)
    places = defaultdict(list)
    for selection in selections:
        for rank, (name, score) in enumerate(selection.ranking, 1):
            places[name].append((score, rank))
    means = {
        name: [fmean(part) for part in zip(*seen, strict=True)] for name, seen in places.items()
    }
    order = sorted(means, key=lambda name: means[name][1]) or [n for n, _ in counts.most_common()]
    rows = [
        (name, str(counts[name]), *(trimmed(mean, 3) for mean in means.get(name, ())))
        for name in order
    ]
    ranked = ("Average merit", "Average rank") if means else ()
    yield Heading(f"Attributes selected in {len(selections)} training folds")
    yield Table(("Attribute", "Folds", *ranked), rows)
    yield from plots.frequencies({name: counts[name] / len(selections) for name in order}, "folds")
