"""The wrapper paper's results, beside its own figures."""

import os
import re
import shlex
from collections.abc import Iterable, Iterator
from dataclasses import asdict

from wekabridge.api import describe
from wekabridge.datasets import load_wisconsin
from wekabridge.report import plots
from wekabridge.report.blocks import Block, Commands, Facts, Heading, Paragraph, Table
from wekabridge.report.comparison import difference_blocks, verdict
from wekabridge.report.confusion import confusion_matrix
from wekabridge.report.provenance import times_taken
from wekabridge.report.records import Record, about, evaluation_record, selection_record
from wekabridge.report.selection import search_blocks
from wekabridge.report.text import listed, percent, trimmed
from wekabridge.results import Evaluation
from wekabridge.studies.wrapper import (
    EVALUATOR,
    POSITIVE,
    PUBLISHED_ATTRIBUTES,
    PUBLISHED_SCORES,
    SEARCH,
    Partition,
    Reproduction,
)


def reproduction_blocks(result: Reproduction) -> Iterator[Block]:
    yield from result_blocks(result)
    yield from closing_blocks(result)


def result_blocks(result: Reproduction) -> Iterator[Block]:
    """Show what one engine found."""
    split = result.partitions[0].split
    yield Paragraph(
        'Maysanjaya, Pradnyana and Putrama (2018), "Classification of breast cancer using Wrapper '
        f'and Naive Bayes algorithms", on the {len(split.train) + len(split.test)} complete '
        f"Wisconsin rows, split with seed {result.seed}. The paper can be read two ways: holdout "
        "trains on the training group and tests on the test group, and test-cv cross-validates "
        "inside the test group. Malignant is positive."
    )
    for partition in result.partitions:
        yield from _partition_blocks(partition)
    yield Heading("Against the paper")
    yield Paragraph(" ".join(_findings(result)))
    yield Paragraph(
        "The paper's 99.30% is the weighted mean over both classes that WEKA prints; its matrix "
        "gives 97.92% sensitivity and 100% specificity."
    )


def _findings(result: Reproduction) -> Iterator[str]:
    """Say how the run stands to the paper, and name no cause that it cannot show."""
    last, selector = result.partitions[-1], result.pipeline.selector
    assert selector is not None
    claim = PUBLISHED_SCORES[last.split.train_percent].accuracy
    yield (
        f"At {last.split.name} the paper reports {claim}%, and this run gets "
        f"{percent(last.holdout.accuracy)} (holdout) "
        f"and {percent(last.test_cv.accuracy)} (test-cv)."
    )
    empty = [each.split.name for each in result.partitions if not each.selection.selected]
    if empty:
        yield (
            f"No attribute was selected at {listed(empty)}, so there Naive Bayes can only answer "
            "with the commoner class."
        )
    changes = [
        f"{used} in place of {usual}"
        for used, usual in ((selector.evaluator, EVALUATOR), (selector.search, SEARCH))
        if re.sub(r"\bweka\.(?:\w+\.)+", "", str(used)) != usual
    ]
    if changes:
        yield (
            f"The run used {', and '.join(changes)}, so a gap to the paper's figures may come "
            "from that. The run cannot show how much of it is down to the split."
        )
    elif not empty:
        yield (
            "The paper gives no seed, and both the attributes and the score change with the split. "
            f"`wekabridge stability --claim {claim}` measures how often a split reaches its figure."
        )


def _partition_blocks(partition: Partition) -> Iterator[Block]:
    split = partition.split
    yield Heading(f"{split.name}: {len(split.train)} training rows, {len(split.test)} test rows")
    yield Facts(
        [
            ("Selected", listed(partition.selection.selected)),
            ("The paper's", listed(PUBLISHED_ATTRIBUTES[split.train_percent])),
        ]
    )
    rows: list[tuple[str, ...]] = [
        (
            reading,
            percent(evaluation.accuracy),
            percent(evaluation.sensitivity(POSITIVE)),
            percent(evaluation.specificity(POSITIVE)),
            *_cells(evaluation.confusion),
        )
        for reading, evaluation in partition.readings.items()
    ]
    if scores := PUBLISHED_SCORES.get(split.train_percent):
        printed = (f"{n}%" for n in (scores.accuracy, scores.sensitivity, scores.specificity))
        rows.append(("the paper", *printed, *_cells(scores.confusion)))
    else:
        rows.append(("the paper", *["unknown"] * 3, *["?"] * 4))
    yield Table(("Reading", "Accuracy", "Sensitivity", "Specificity", "TN", "FP", "FN", "TP"), rows)
    yield from search_blocks(partition.selection, f"The search path, {split.name}", pages_only=True)
    yield confusion_matrix(partition.holdout, f"Confusion matrix, holdout, {split.name}")
    yield from plots.roc_curves(partition.holdout, f"ROC curve, holdout, {split.name}")


def _cells(confusion: Iterable[Iterable[float]]) -> list[str]:
    return [trimmed(cell) for row in confusion for cell in row]


def closing_blocks(result: Reproduction) -> Iterator[Block]:
    """Show how to repeat the run in WEKA and, if both engines ran, whether they agree."""
    yield Heading("The same in plain WEKA")
    yield _commands(result)
    if result.comparisons:
        yield from _confirmation_blocks(result)
    yield times_taken(result.seconds)


def _commands(result: Reproduction) -> Commands:
    """Name the long way to start WEKA once, as a shell function."""
    commands = result.commands()
    if os.name == "nt":  # cmd.exe has no functions.
        pairs = ((f"rem {split} {way}", str(each)) for (split, way), each in commands.items())
        return Commands([line for pair in pairs for line in pair])
    first = next(iter(commands.values())).argv
    start = first.index("-no-scan") + 1
    lines = [f'weka() {{ {shlex.join(first[:start])} "$@"; }}']
    for (split, reading), command in commands.items():
        lines += [f"# {split} {reading}", f"weka {shlex.join(command.argv[start:])}"]
    return Commands(lines)


def _confirmation_blocks(result: Reproduction) -> Iterator[Block]:
    yield Heading("WEKA's confirmation")
    rows = []
    for (split, reading), comparison in result.comparisons.items():
        first = comparison.first_difference
        outcome = f"differ, from the {first.stage} on" if first else "identical"
        rows.append((split, reading, f"{comparison.compared:,}", outcome))
    yield Table(("Split", "Reading", "Values compared", "Bits"), rows, "llrl")
    differing = [comparison for comparison in result.comparisons.values() if not comparison.agree]
    if differing:
        yield verdict(differing[0].verdict, agree=False)
        yield from difference_blocks(differing[0])
    else:
        yield verdict(
            "WEKA and the native engine agree bit for bit: the data, the folds, every subset's "
            "merit, the selections, the models, every probability and the measures.",
            agree=True,
        )


def reproduction_record(result: Reproduction) -> Record:
    def scored(evaluation: Evaluation) -> Record:
        return evaluation_record(evaluation) | {
            "sensitivity": evaluation.sensitivity(POSITIVE),
            "specificity": evaluation.specificity(POSITIVE),
        }

    differences = (
        {"split": split, "reading": reading, **asdict(comparison.first_difference)}
        for (split, reading), comparison in result.comparisons.items()
        if comparison.first_difference
    )
    return {
        "agree": result.agree,
        "first_difference": next(differences, None),
        **about(describe(load_wisconsin().drop_missing())),
        "seed": result.seed,
        "seconds": result.seconds,
        "partitions": [
            {
                "train_percent": partition.split.train_percent,
                "train_file": partition.split.train_file,
                "test_file": partition.split.test_file,
                "selected": partition.selection.selected,
                "selection": selection_record(partition.selection),
                "holdout": scored(partition.holdout),
                "test_cv": scored(partition.test_cv),
            }
            for partition in result.partitions
        ],
        "commands": [str(command) for command in result.commands().values()],
    }
