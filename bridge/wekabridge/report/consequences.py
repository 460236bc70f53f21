"""How much a disagreement between two runs matters to their results."""

from collections.abc import Iterator

import numpy as np

from wekabridge.diff import Comparison
from wekabridge.diff.comparison import Run
from wekabridge.report.blocks import Block, Facts, Heading, Paragraph, Table
from wekabridge.report.text import counted, listed, percent, trimmed
from wekabridge.results import Evaluation, Regression, Selection


def consequence_blocks(comparison: Comparison) -> Iterator[Block]:
    blocks = [*_score_blocks(comparison), *_selection_blocks(comparison)]
    if blocks:
        yield Heading("How much it matters")
        yield from blocks


def _score_blocks(comparison: Comparison) -> Iterator[Block]:
    reference, candidate, rows = comparison.reference, comparison.candidate, comparison.rows
    columns = ("Measure", "WEKA", comparison.candidate_name)
    if isinstance(reference, Evaluation) and rows is not None:
        tested, changed = reference.predictions, rows.changed_labels
        if isinstance(candidate, Evaluation):
            correct = candidate.summary.correct
        else:
            # An estimator has no run of its own, but its answers are WEKA's except in these rows.
            predicted = tested.predicted.copy()
            predicted[np.searchsorted(tested.rows, rows.rows)] = rows.candidate
            correct = tested.weights[(predicted == tested.actual) & (tested.actual >= 0)].sum()
        both, total = (reference.summary.correct, correct), reference.summary.total or np.nan
        yield Paragraph(
            f"The predicted class differs in {changed:,} of {counted(rows.tested, 'tested row')}."
            if changed
            else "Every tested row gets the same class from both."
        )
        accuracies = ("Accuracy", *(percent(each / total) for each in both))
        yield Table(columns, [accuracies, ("Correctly classified", *map(trimmed, both))])
    elif isinstance(reference, Regression) and isinstance(candidate, Regression):
        gaps = np.abs(reference.predictions.predicted - candidate.predictions.predicted)
        yield Paragraph(f"Predictions differ by at most {np.fmax.reduce(gaps, initial=0):.3g}.")
        summaries = reference.summary, candidate.summary
        measures = {
            "Correlation coefficient": [each.correlation for each in summaries],
            "Mean absolute error": [each.mean_absolute_error for each in summaries],
            "Root mean squared error": [each.root_mean_squared_error for each in summaries],
        }
        yield Table(columns, [(name, *map(trimmed, pair)) for name, pair in measures.items()])


def _selection_blocks(comparison: Comparison) -> Iterator[Block]:
    runs = comparison.reference, comparison.candidate
    pairs = list(zip(*map(_subsets, runs), strict=False))
    if not pairs:
        return
    names = "WEKA", comparison.candidate_name
    differing = [number for number, (one, other) in enumerate(pairs, 1) if one != other]
    if len(pairs) == 1:
        yield Paragraph(f"They select {'different' if differing else 'the same'} attributes.")
        yield Facts([(name, listed(subset)) for name, subset in zip(names, pairs[0], strict=True)])
        return
    yield Paragraph(
        f"They select different attributes in {len(differing)} of {len(pairs)} folds."
        if differing
        else f"They select the same attributes in all {len(pairs)} folds."
    )
    rows = [
        (str(number), name, listed(subset))
        for number, pair in enumerate(pairs, 1)
        for name, subset in zip(names if number in differing else ["both"], pair, strict=False)
    ]
    yield Table(("Fold", "Engine", "Selected"), rows, "rll")


def _subsets(run: Run | None) -> list[tuple[str, ...]]:
    if run is None:
        return []
    if isinstance(run, Selection):
        return [run.selected]
    selections = run if isinstance(run, tuple) else (fold.selection for fold in run.folds)
    return [each.selected for each in selections if each]
