"""Where two runs part."""

from collections.abc import Iterator
from dataclasses import replace

from wekabridge.diff import Comparison
from wekabridge.report.blocks import Block, Facts, Heading, Paragraph, Table
from wekabridge.report.confusion import confusion_matrix, confusion_table
from wekabridge.report.consequences import consequence_blocks
from wekabridge.report.provenance import engine_name, settings, timed
from wekabridge.report.selection import search_blocks
from wekabridge.results import Evaluation, Selection, Tested

_ROWS_SHOWN = 10


def comparison_blocks(comparison: Comparison) -> Iterator[Block]:
    runs = [run for run in (comparison.reference, comparison.candidate) if run is not None]
    yield from settings(*runs)
    yield Table(
        ("Stage", "Values compared", "Differing"),
        [(c.stage, f"{c.compared:,}", f"{c.differing:,}") for c in comparison.checks],
    )
    yield verdict(comparison.verdict, comparison.agree)
    if len({timed(run)[0].math for run in runs}) > 1:
        yield Paragraph(
            "The engines were given different math, to see whether the result hangs on the "
            "processor's rounding. "
            + (
                "It does not."
                if comparison.agree
                else "If they agree without --native-math, that rounding is the whole cause."
            )
        )
    yield from difference_blocks(comparison)
    selection = runs[0].selection if isinstance(runs[0], Tested) else runs[0]
    if isinstance(selection, Selection):
        caption = f"The search path ({engine_name(selection.provenance)})"
        yield from search_blocks(selection, caption, pages_only=True)
    if isinstance(runs[0], Evaluation):
        relabelled = comparison.rows is not None and comparison.rows.changed_labels
        for run in runs if relabelled else runs[:1]:
            assert isinstance(run, Evaluation)
            if len(run.labels) > 2:
                yield replace(confusion_table(run), pages_only=True)
            yield confusion_matrix(run, f"Confusion matrix ({engine_name(run.provenance)})")


def verdict(text: str, agree: bool) -> Paragraph:
    return Paragraph(text, "good" if agree else "bad")


def difference_blocks(comparison: Comparison) -> Iterator[Block]:
    first = comparison.first_difference
    if first is None:
        return
    yield from consequence_blocks(comparison)
    yield Heading("First difference")
    yield Facts(comparison.evidence())
    if first.ulps is not None and comparison.tolerance is None:
        yield Paragraph(
            "An ulp (unit in the last place) is the step from one number that a computer can hold "
            "to the next, at about the 16th digit. Rounding differs by an ulp or so, and training "
            "can magnify that."
        )
    if comparison.rows:
        yield Paragraph(str(comparison.rows))
        shown = zip(*comparison.rows.columns(_ROWS_SHOWN).values(), strict=True)
        yield Table(
            ("Row", "WEKA", comparison.candidate_name, "Probability gap"),
            [(*map(str, answers), f"{gap:.3g}") for *answers, gap in shown],
            "rll",
        )
