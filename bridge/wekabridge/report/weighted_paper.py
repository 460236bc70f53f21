"""The weighted Naive Bayes paper's results, beside its own figure."""

from collections.abc import Iterator
from dataclasses import asdict

from wekabridge.api import describe
from wekabridge.datasets import load_wisconsin
from wekabridge.report.blocks import Block, Heading, Paragraph, Table
from wekabridge.report.comparison import difference_blocks, verdict
from wekabridge.report.confusion import confusion_matrix
from wekabridge.report.provenance import times_taken
from wekabridge.report.records import Record, about, evaluation_record
from wekabridge.report.text import counted, percent, trimmed
from wekabridge.studies.paired_test import PairedDifference
from wekabridge.studies.weighted import FOLDS, PUBLISHED_PERCENT, Scores, Test, WeightedReproduction

_MEASURES = ("Accuracy", "Sensitivity", "Specificity")
_CODINGS: dict[Test, str] = {"coded": "the paper's coding", "full": "the full 1-to-10 values"}
_NAMES = {
    "plain": "Naive Bayes",
    "weighted": "Weighted, from the data",
    "two_levels": "Weighted, low 2 and high 9",
    "unsmoothed": "The same, unsmoothed",
    "normal": "Naive Bayes, normal curves",
    "j48": "J48",
}


def weighted_blocks(result: WeightedReproduction) -> Iterator[Block]:
    yield Paragraph(
        'Kharya and Soni (2016), "Weighted Naive Bayes Classifier: A Predictive Model for Breast '
        "Cancer Detection\", on all 699 Wisconsin rows. The weights here are not the paper's, "
        "whose doctor's table is not available: they come from the training rows, or are a "
        "stand-in of 2 for low values and 9 for high ones. Malignant is positive."
    )
    yield from _resubstitution_blocks(result)
    for test, coding in _CODINGS.items():
        yield Heading(f"{FOLDS}-fold cross-validation on {coding}")
        yield Table(
            ("Classifier", *_MEASURES),
            [(_name(each), *map(percent, each.means.values())) for each in _of(result, test)],
        )
    seeds = result.seeds
    no_tree = "" if "weka" in result.seconds else " J48 is left out, since it needs WEKA."
    yield Paragraph(
        f"Means over {counted(len(seeds), 'seed')} from {seeds[0]}. Each fold learns its cuts and "
        f"weights from its own training rows.{no_tree}"
    )
    yield Heading("Does weighting help?")
    for test, coding in _CODINGS.items():
        yield Paragraph(_finding(result.gain(test), coding))
    yield Paragraph(
        "Each compares weights from the data with Naive Bayes on the same bins and folds, by the "
        "corrected resampled t-test. An expert's weights could do otherwise."
    )
    yield from _confirmation_blocks(result)


def _resubstitution_blocks(result: WeightedReproduction) -> Iterator[Block]:
    yield Heading("The paper's test: training and testing on the same rows")
    rows = [
        (
            _name(each),
            trimmed(each.evaluations[0].summary.correct),
            *map(percent, each.means.values()),
            *map(trimmed, each.evaluations[0].confusion.flat),
        )
        for each in _of(result, "resubstitution")
    ]
    rows.append(("The paper", "?", f"{PUBLISHED_PERCENT}%", *["unknown"] * 2, *["?"] * 4))
    yield Table(("Classifier", "Right", *_MEASURES, "TN", "FP", "FN", "TP"), rows)
    yield Paragraph(
        "The paper codes each score as low or high, which leaves four of the nine attributes "
        "constant. A score on training rows is no estimate for new cases; cross-validation is."
    )
    yield confusion_matrix(result.plain, "Naive Bayes, on its training rows")
    yield confusion_matrix(result.weighted, "Weighted, on its training rows")


def _of(result: WeightedReproduction, test: Test) -> list[Scores]:
    return [each for each in result.scores.values() if each.arm.test == test]


def _name(scores: Scores) -> str:
    arm = scores.arm
    return "Naive Bayes, binned" if (arm.test, arm.name) == ("full", "plain") else _NAMES[arm.name]


def _finding(gain: PairedDifference, coding: str) -> str:
    answer = "Yes" if gain.low > 0 else "No, it harms" if gain.high < 0 else "No, not measurably"
    mean, low, high = (f"{100 * share:+.2f}" for share in (gain.mean, gain.low, gain.high))
    return (
        f"{answer}, on {coding}: accuracy changes by {mean} points (95% interval {low} to {high})."
    )


def _confirmation_blocks(result: WeightedReproduction) -> Iterator[Block]:
    differing = {what: each for what, each in result.comparisons.items() if not each.agree}
    if differing:
        what, first = next(iter(differing.items()))
        yield verdict(f"{first.verdict} The run: {what}.", agree=False)
        yield from difference_blocks(first)
    elif result.comparisons:
        values = sum(each.compared for each in result.comparisons.values())
        yield verdict(
            f"WEKA and the native engine agree bit for bit, on {values:,} values from "
            f"{len(result.comparisons)} runs. J48 ran on WEKA alone, and the unsmoothed form on "
            "the native engine alone.",
            agree=True,
        )
    yield times_taken(result.seconds)


def weighted_record(result: WeightedReproduction) -> Record:
    differences = (
        {"run": what, **asdict(each.first_difference)}
        for what, each in result.comparisons.items()
        if each.first_difference
    )
    return {
        "agree": result.agree,
        "first_difference": next(differences, None),
        **about(describe(load_wisconsin())),
        "published_accuracy": PUBLISHED_PERCENT / 100,
        **{
            each.arm.name: evaluation_record(each.evaluations[0]) | each.means
            for each in _of(result, "resubstitution")
        },
        "cross_validation": {
            test: {
                **{each.arm.name: _repeats_record(each) for each in _of(result, test)},
                "gain": result.gain(test),
            }
            for test in _CODINGS
        },
        "seeds": list(result.seeds),
        "seconds": result.seconds,
    }


def _repeats_record(scores: Scores) -> Record:
    accuracies = [each.accuracy for each in scores.evaluations]
    return {"classifier": scores.arm.classifier, **scores.means, "accuracy_by_seed": accuracies}
