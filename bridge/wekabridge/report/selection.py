"""A selection, or one for each fold."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean

from wekabridge.report import plots
from wekabridge.report.blocks import Block, Facts, Heading, Table
from wekabridge.report.provenance import settings
from wekabridge.report.text import fixed, listed, trimmed
from wekabridge.results import Selection

#: A larger subset is given by how it differs from the one before.
_MOST_NAMES = 12


def selection_blocks(selection: Selection) -> Iterator[Block]:
    yield from settings(selection)
    yield from chosen_blocks(selection)
    if selection.ranking:
        yield Heading("Ranked attributes")
        ranked = enumerate(selection.ranking, 1)
        rows = [(str(rank), name, trimmed(score, 6)) for rank, (name, score) in ranked]
        scores = {name: [score] for name, score in selection.ranking}
        yield from plots.ranking(scores, selection.selected)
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
    yield from search_blocks(selection)


def search_blocks(
    selection: Selection, caption: str = "The search path", *, pages_only: bool = False
) -> Iterator[Block]:
    """List each subset that beat all before it, and the selected one, and plot the search."""
    if len(selection.trace) < 2:
        return
    bests, rows = plots.new_bests(selection), []
    previous: Sequence[str] = ()
    for index, step in enumerate(selection.trace):
        is_selected = set(step.subset) == set(selection.selected)
        if index in bests or is_selected:
            subset = _subset_text(step.subset, previous) + " (selected)" * is_selected
            rows.append((str(index + 1), fixed(step.merit, 6), subset))
            previous = step.subset
    yield Table(("Step", "Merit", "Each new best subset"), rows, "rrl", pages_only=pages_only)
    yield from plots.search_path(selection, caption)


def _subset_text(subset: Sequence[str], previous: Sequence[str]) -> str:
    now, before = set(subset), set(previous)
    if len(subset) <= _MOST_NAMES or len(now ^ before) >= len(subset):
        return listed(subset)
    changes = {
        "with": [name for name in subset if name not in before],
        "without": [name for name in previous if name not in now],
    }
    said = " and ".join(f"{word} {listed(names)}" for word, names in changes.items() if names)
    return f"the {len(previous):,} above, {said}"


def fold_blocks(selections: Sequence[Selection]) -> Iterator[Block]:
    """Show how often each attribute was selected and, after a ranking, its mean place."""
    counts = Counter(name for selection in selections for name in selection.selected)
    scores, ranks = defaultdict(list), defaultdict(list)
    for selection in selections:
        for rank, (name, score) in enumerate(selection.ranking, 1):
            scores[name].append(score)
            ranks[name].append(rank)
    order = sorted(ranks, key=lambda n: fmean(ranks[n])) or [n for n, _ in counts.most_common()]
    columns = {"Attribute": order}
    only_ranks = bool(ranks) and all(counts[name] == len(selections) for name in order)
    if not only_ranks:
        columns["Folds"] = [str(counts[name]) for name in order]
    if ranks:
        columns["Average merit"] = [trimmed(fmean(scores[name]), 3) for name in order]
        columns["Average rank"] = [trimmed(fmean(ranks[name]), 3) for name in order]
    done = "ranked" if only_ranks else "selected"
    yield Heading(f"Attributes {done} in {len(selections)} training folds")
    if ranks:
        yield from plots.ranking({name: scores[name] for name in order}, counts)
    yield Table(list(columns), list(zip(*columns.values(), strict=True)))
    shares = {name: counts[name] / len(selections) for name in order if counts[name]}
    yield from plots.frequencies(shares, "folds")
