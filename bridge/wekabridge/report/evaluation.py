"""An evaluation, in the Explorer's words and with its rounding."""

from collections.abc import Iterator
from dataclasses import astuple

from wekabridge.report import plots
from wekabridge.report.blocks import Block, Heading, Table
from wekabridge.report.provenance import settings
from wekabridge.report.selection import chosen_blocks, fold_blocks
from wekabridge.report.text import fixed, trimmed
from wekabridge.results import Evaluation, Summary

_DETAILS = ("TP Rate", "FP Rate", "Precision", "Recall", "F-Measure", "MCC", "ROC Area", "PRC Area")


def evaluation_blocks(evaluation: Evaluation) -> Iterator[Block]:
    yield from settings(evaluation)
    if evaluation.selection is not None:
        yield from chosen_blocks(evaluation.selection)
    elif selections := [fold.selection for fold in evaluation.folds if fold.selection]:
        yield from fold_blocks(selections)
    yield Heading("Summary")
    yield _summary(evaluation.summary)
    yield Heading("Detailed Accuracy By Class")
    yield _details(evaluation)
    yield from plots.roc_curves(evaluation)
    yield Heading("Confusion Matrix")
    yield confusion_table(evaluation)
    yield plots.confusion_matrix(evaluation)


def _summary(summary: Summary) -> Table:
    def share(name: str, weight: float) -> tuple[str, str, str]:
        percent = 100 * weight / summary.total if summary.total else float("nan")
        return name, trimmed(weight), f"{trimmed(percent)} %"

    rows = [
        share("Correctly Classified Instances", summary.correct),
        share("Incorrectly Classified Instances", summary.incorrect),
        ("Kappa statistic", trimmed(summary.kappa), ""),
        ("Mean absolute error", trimmed(summary.mean_absolute_error), ""),
        ("Root mean squared error", trimmed(summary.root_mean_squared_error), ""),
        ("Relative absolute error", "", f"{trimmed(summary.relative_absolute_error)} %"),
        ("Root relative squared error", "", f"{trimmed(summary.root_relative_squared_error)} %"),
    ]
    if summary.unclassified:
        rows.append(share("UnClassified Instances", summary.unclassified))
    rows.append(("Total Number of Instances", trimmed(summary.total), ""))
    if summary.missing_class:
        rows.append(("Ignored Class Unknown Instances", trimmed(summary.missing_class), ""))
    return Table(("Measure", "Value", "Percent"), rows)


def _details(evaluation: Evaluation) -> Table:
    names = (*evaluation.labels, "Weighted Avg.")
    lines = (*evaluation.by_class, evaluation.weighted_average)
    rows = [
        (name, *(fixed(value, 3) for value in astuple(line)))
        for name, line in zip(names, lines, strict=True)
    ]
    return Table(("Class", *_DETAILS), rows)


def confusion_table(evaluation: Evaluation) -> Table:
    """Return the matrix. Columns are numbered when their labels would make it too wide."""
    labels = headings = evaluation.labels
    if sum(len(label) + 2 for label in labels) > 60:
        headings = tuple(str(number) for number in range(1, len(labels) + 1))
        labels = tuple(map(" = ".join, zip(headings, labels, strict=True)))
    rows = [
        (label, *(trimmed(cell, 2) for cell in row))
        for label, row in zip(labels, evaluation.confusion, strict=True)
    ]
    return Table(("Actual \\ classified as", *headings), rows)
