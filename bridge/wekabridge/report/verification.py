"""A verdict on a published result: then what was repeated, what differs, why, and any leak."""

from collections.abc import Iterator
from typing import Any

from wekabridge.report.blocks import Block, Facts, Heading, Paragraph, Table, note_blocks
from wekabridge.report.provenance import engine_name, math_text
from wekabridge.report.records import about
from wekabridge.report.text import counted, trimmed
from wekabridge.results import Evaluation, Provenance, Regression
from wekabridge.studies.verify.figures import Check, Result
from wekabridge.studies.verify.guesses import PATIENCE
from wekabridge.studies.verify.leak import LeakFree
from wekabridge.studies.verify.printed import CORRECT, CORRELATION
from wekabridge.studies.verify.relation import short_name
from wekabridge.studies.verify.verification import Verification

_MOST_DIFFERENCES = 12


def verification_blocks(found: Verification, *, in_full: bool = False) -> Iterator[Block]:
    """Give the verdict and its grounds, with only the first differences unless ``in_full``."""
    yield _verdict(found)
    yield Facts(list(_repeated(found)))
    yield from note_blocks(found.notes)
    if found.differences:
        yield Heading("What would explain it")
        yield from map(Paragraph, (*found.explanations, *_tried(found)))
        yield Heading("Differences")
        shown = found.differences if in_full else found.differences[:_MOST_DIFFERENCES]
        rows = [(each.figure, each.record, each.ours) for each in shown]
        yield Table(("Figure", "Record", "Here"), rows)
        if more := len(found.differences) - len(shown):
            yield Paragraph(f"And {more:,} more, which --report and --json list.")
    if found.leak_free is not None:
        yield from _leak(found, found.leak_free)


def verification_record(found: Verification) -> dict[str, Any]:
    leak = found.leak_free
    return {
        "matches": found.matches,
        "found_with": found.found_with,
        "class": found.class_name,
        "filters": found.filters,
        "skipped_filters": found.replay.skipped,
        **_scores(found.result),
        "compared": found.compared,
        "not_compared": found.not_compared,
        "differences": found.differences,
        "explanations": found.explanations,
        "tried": found.guessed.tried,
        "leak_free": leak and {"filters": leak.filters, **_scores(leak.result)},
        **about(provenance_of(found.result).data),
        "notes": found.notes,
        "provenance": provenance_of(found.result),
    }


def log_line(check: Check) -> Paragraph:
    """Say whether a result that was run from a log is the log's."""
    if check.matches is None:
        return Paragraph("The log holds no results to compare this one with.")
    if check.matches:
        return Paragraph(f"This is the log's result: {_agreement(check.compared)}.", "good")
    count = f"{len(check.differences)} of {counted(check.compared, 'figure')}"
    return Paragraph(f"This is not the log's result, in {count}. verify says why.", "bad")


def provenance_of(result: Result) -> Provenance:
    return (result[0] if isinstance(result, tuple) else result).provenance


def _verdict(found: Verification) -> Paragraph:
    if found.matches is None:
        return Paragraph("No verdict: the record holds no results. Its settings were run.")
    if not found.matches:
        count = f"{len(found.differences)} of {counted(found.compared, 'figure')}"
        verb = "differs" if len(found.differences) == 1 else "differ"
        return Paragraph(f"Does not match: {count} {verb}.", "bad")
    if found.found_with is None:
        return Paragraph(f"Matches: {_agreement(found.compared)}.", "good")
    return Paragraph(
        f"Matches with {found.found_with}, which the record does not state and was found by "
        f"trying (guess number {len(found.guessed.tried)}): {_agreement(found.compared)}.",
        "good",
    )


def _agreement(count: int) -> str:
    return "its one figure agrees" if count == 1 else f"all {count:,} figures agree"


def _repeated(found: Verification) -> Iterator[tuple[str, str]]:
    replay, run = found.replay, provenance_of(found.result)
    if headline := _headline(found.result):
        name, value = headline
        figures = found.record.printed.figures
        logged = figures.get(f"{CORRECT}, %") or figures.get(CORRELATION)
        unit = " %" * isinstance(found.result, Evaluation)
        yield name, f"{value} here" + (f", {logged.text}{unit} in the record" if logged else "")
    shape = f"{counted(len(replay.data), 'row')}, {counted(len(replay.data.names), 'attribute')}"
    yield (
        "Data",
        f"{replay.data.source or 'given'}: {shape}" + " once filtered" * bool(replay.steps),
    )
    if replay.skipped:
        yield "Already applied", ", ".join(map(short_name, replay.skipped))
    for text in replay.filters:
        yield "Filter replayed", text.removeprefix("weka.filters.")
    if found.class_name is not None:
        yield "Class", found.class_name
    options = dict(run.options)
    if found.record.tab == "Classify" and not found.record.is_shuffled and replay.test is None:
        options["mode"] = "tested on the training data"
    yield from ((name.capitalize(), value) for name, value in options.items())
    yield "Engine", f"{engine_name(run)} {run.versions.get('weka', '')}".strip()
    yield "Math", math_text(run.math)
    for part in found.not_compared:
        yield "Not compared", part


def _tried(found: Verification) -> Iterator[str]:
    seeds = [words.split()[1] for words in found.guessed.tried if words.startswith("--seed")]
    tried = [words for words in found.guessed.tried if not words.startswith("--seed")]
    tried += [f"--seed {', '.join(seeds)}"] if seeds else []
    if tried:
        yield f"Tried, with no match: {'; '.join(tried)}."
    if found.guessed.ran_out_of_time:
        yield f"Trying stopped after {PATIENCE} seconds. Give other settings yourself, as options."


def _leak(found: Verification, leak: LeakFree) -> Iterator[Block]:
    yield Heading("The leak")
    yield Paragraph(
        f"{' and '.join(leak.leaking)} ran on all the rows before the test rows were set aside. "
        "A filter that learns from the class or copies rows then shows the classifier its test. "
        "Fitted on the training rows alone, it gives the figure to expect on new data."
    )
    leaked, honest = _headline(found.result), _headline(leak.result)
    if leaked and honest:
        rows = [("On all the data, as recorded", leaked[1]), ("On training rows only", honest[1])]
        yield Table(("Filters fitted", leaked[0]), rows)


def _headline(result: Result) -> tuple[str, str] | None:
    if isinstance(result, Evaluation):
        return "Accuracy", f"{trimmed(100 * result.accuracy)} %"
    if isinstance(result, Regression):
        return "Correlation", trimmed(result.summary.correlation)
    return None


def _scores(result: Result) -> dict[str, Any]:
    if isinstance(result, Evaluation):
        return {"accuracy": result.accuracy, "summary": result.summary}
    return {"summary": result.summary} if isinstance(result, Regression) else {}
