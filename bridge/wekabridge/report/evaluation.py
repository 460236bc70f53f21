"""An evaluation, in the Explorer's words and with its rounding."""

import math
from collections.abc import Iterator
from dataclasses import astuple

from wekabridge.report import plots
from wekabridge.report.blocks import Block, Heading, Paragraph, Table, Verbatim
from wekabridge.report.confusion import confusion_blocks
from wekabridge.report.provenance import settings
from wekabridge.report.selection import chosen_blocks, fold_blocks
from wekabridge.report.text import fixed, trimmed
from wekabridge.report.tree import tree_plot
from wekabridge.results import Evaluation, Model, Regression, RegressionSummary, Summary

_DETAILS = ("TP Rate", "FP Rate", "Precision", "Recall", "F-Measure", "MCC", "ROC Area", "PRC Area")


def evaluation_blocks(result: Evaluation | Regression) -> Iterator[Block]:
    yield from settings(result)
    if result.selection is not None:
        yield from chosen_blocks(result.selection)
    elif selections := [fold.selection for fold in result.folds if fold.selection]:
        yield from fold_blocks(selections)
    if result.model is not None:
        yield from model_blocks(result.model)
    yield Heading("Summary")
    yield _summary(result.summary)
    if isinstance(result, Regression):
        yield from plots.predicted_against_actual(result.predictions)
        return
    yield Heading("Detailed Accuracy By Class")
    yield _details(result)
    yield from plots.roc_curves(result)
    yield from confusion_blocks(result)


def model_blocks(model: Model) -> Iterator[Block]:
    yield Heading("Classifier model (full training set)")
    if model.text is None:
        yield Paragraph("The native engine does not print this model. Add --engine weka to see it.")
        return
    yield from tree_plot(model.text)
    yield Verbatim(model.text)


def _summary(summary: Summary | RegressionSummary) -> Table:
    def share(name: str, weight: float) -> tuple[str, str, str]:
        percent = 100 * weight / summary.total if summary.total else float("nan")
        return name, trimmed(weight), f"{trimmed(percent)} %"

    def value(name: str, number: float | None) -> list[tuple[str, str, str]]:
        return [] if number is None else [(name, trimmed(number), "")]

    if isinstance(summary, RegressionSummary):
        rows = value("Correlation coefficient", summary.correlation)
    else:
        rows = [
            share("Correctly Classified Instances", summary.correct),
            share("Incorrectly Classified Instances", summary.incorrect),
            *value("Kappa statistic", summary.kappa),
            *value("Total Cost", summary.total_cost),
            *value("Average Cost", summary.average_cost),
        ]
    rows += [
        *value("Mean absolute error", summary.mean_absolute_error),
        *value("Root mean squared error", summary.root_mean_squared_error),
    ]
    if not math.isnan(summary.relative_absolute_error):
        rows += [
            ("Relative absolute error", "", f"{trimmed(summary.relative_absolute_error)} %"),
            (
                "Root relative squared error",
                "",
                f"{trimmed(summary.root_relative_squared_error)} %",
            ),
        ]
    if summary.unclassified:
        rows.append(share("UnClassified Instances", summary.unclassified))
    rows += value("Total Number of Instances", summary.total)
    rows += value("Ignored Class Unknown Instances", summary.missing_class or None)
    return Table(("Measure", "Value", "Percent"), rows)


def _details(evaluation: Evaluation) -> Table:
    names = (*evaluation.labels, "Weighted Avg.")
    lines = (*evaluation.by_class, evaluation.weighted_average)
    rows = [
        (name, *(fixed(value, 3) for value in astuple(line)))
        for name, line in zip(names, lines, strict=True)
    ]
    return Table(("Class", *_DETAILS), rows)
