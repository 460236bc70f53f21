"""What is compared at each stage of a run."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

import numpy as np

from wekabridge.diff.answers import check_probabilities
from wekabridge.diff.comparison import Comparison, Run
from wekabridge.diff.parameters import check_model
from wekabridge.diff.rows import DifferingRows
from wekabridge.diff.tally import Check
from wekabridge.results import Evaluation, Fold, Regression, Selection, Tested


def compare(reference: Run, candidate: Run, data: Check | None = None) -> Comparison:
    """Compare two detailed runs bit for bit. ``data`` is the check of their input, if any."""
    checks, rows = [] if data is None else [data], None
    if isinstance(reference, Evaluation) and isinstance(candidate, Evaluation):
        checks += [*_check_training(reference, candidate), *_check_classes(reference, candidate)]
        expected, found = reference.predictions, candidate.predictions
        if expected.probabilities.shape == found.probabilities.shape:
            rows = DifferingRows.between(expected, found.predicted, found.probabilities)
    elif isinstance(reference, Regression) and isinstance(candidate, Regression):
        checks += [*_check_training(reference, candidate), *_check_numbers(reference, candidate)]
    elif isinstance(reference, Selection) and isinstance(candidate, Selection):
        checks += _check_selections([("", reference, candidate)])
    elif isinstance(reference, tuple) and isinstance(candidate, tuple):
        numbered = enumerate(zip(reference, candidate, strict=True), 1)
        pairs, folds = [(f"fold {number}, ", *pair) for number, pair in numbered], Check("folds")
        for prefix, *pair in pairs:
            folds.equal(f"{prefix}hash of the training rows", *map(_training_digest, pair))
        checks += [folds, *_check_selections(pairs)]
    else:
        raise TypeError("Compare two evaluations or two selections.")
    return Comparison(tuple(checks), reference, candidate, rows)


def _check_training(reference: Tested, candidate: Tested) -> Iterator[Check]:
    several = len(reference.folds) > 1
    folds = [
        (f"fold {number}, " if several else "", expected, found)
        for number, (expected, found) in enumerate(
            zip(reference.folds, candidate.folds, strict=False), 1
        )
    ]
    split = Check("folds")
    split.equal("number of folds", len(reference.folds), len(candidate.folds))
    for prefix, expected, found in folds:
        _check_fold(split, prefix, expected, found)
    yield split

    selections = [
        (prefix, expected.selection, found.selection)
        for prefix, expected, found in folds
        if expected.selection and found.selection
    ]
    if selections:
        yield from _check_selections(selections)

    parameters = Check("parameters")
    for prefix, expected, found in folds:
        if expected.model is None or found.model is None:
            raise ValueError("A comparison needs each fold's model: evaluate with detailed=True.")
        check_model(parameters, prefix, expected.model, found.model)
    yield parameters


def _check_numbers(reference: Regression, candidate: Regression) -> tuple[Check, Check]:
    predictions, measures, rows = (
        Check("predictions"),
        Check("measures"),
        reference.predictions.rows,
    )
    predictions.arrays("tested rows", rows + 1, candidate.predictions.rows + 1, _position)
    predicted = reference.predictions.predicted, candidate.predictions.predicted
    predictions.arrays("prediction", *predicted, lambda index: f"row {rows[index] + 1}")
    for name, value in asdict(reference.summary).items():
        measures.arrays(f"summary, {name}", np.float64(value), getattr(candidate.summary, name))
    return predictions, measures


def _check_classes(reference: Evaluation, candidate: Evaluation) -> Iterator[Check]:
    probabilities = Check("probabilities")
    tested = reference.predictions, candidate.predictions
    probabilities.arrays("tested rows", tested[0].rows + 1, tested[1].rows + 1, _position)
    check_probabilities(probabilities, tested[0], tested[1].probabilities)
    yield probabilities
    yield _check_measures(reference, candidate)


def _training_digest(selection: Any) -> object:
    return selection.provenance.digests["train"]


def _position(index: int) -> str:
    return f"position {index + 1}"


def _check_fold(check: Check, prefix: str, reference: Fold, candidate: Fold) -> None:
    for name, expected, found in (
        ("training rows", reference.train_rows, candidate.train_rows),
        ("test rows", reference.test_rows, candidate.test_rows),
    ):
        check.arrays(prefix + name, expected + 1, found + 1, _position)


def _check_selections(pairs: Sequence[tuple[str, Selection, Selection]]) -> tuple[Check, Check]:
    merits, chosen = Check("merits"), Check("selection")
    for prefix, expected, found in pairs:
        _check_trace(merits, prefix, expected, found)
        chosen.equal(f"{prefix}selected attributes", expected.selected, found.selected)
        chosen.arrays(f"{prefix}merit of the selection", expected.merit, found.merit)
        chosen.equal(f"{prefix}length of the ranking", len(expected.ranking), len(found.ranking))
        for rank, (one, other) in enumerate(zip(expected.ranking, found.ranking, strict=False), 1):
            chosen.equal(f"{prefix}rank {rank}", one[0], other[0])
            chosen.arrays(f"{prefix}score at rank {rank}", one[1], other[1])
    return merits, chosen


def _check_trace(check: Check, prefix: str, reference: Selection, candidate: Selection) -> None:
    for number, (expected, found) in enumerate(
        zip(reference.trace, candidate.trace, strict=False), 1
    ):
        if expected.subset != found.subset:
            # From here on the searches are in different places, and merits do not pair up.
            check.equal(f"{prefix}subset at step {number}", expected.subset, found.subset)
            return
        where = f"{prefix}step {number}, subset {{{', '.join(expected.subset)}}}"
        check.arrays(where, expected.merit, found.merit)
    check.equal(f"{prefix}number of subsets", len(reference.trace), len(candidate.trace))


def _check_measures(reference: Evaluation, candidate: Evaluation) -> Check:
    check, labels = Check("measures"), reference.labels
    check.equal("class labels", labels, candidate.labels)
    check.arrays(
        "confusion matrix",
        reference.confusion,
        candidate.confusion,
        lambda actual, predicted: f"{labels[actual]} classified as {labels[predicted]}",
    )
    groups: Iterator[tuple[str, Any, Any]] = zip(
        ("summary", *(f"class {label}" for label in labels), "weighted average"),
        (reference.summary, *reference.by_class, reference.weighted_average),
        (candidate.summary, *candidate.by_class, candidate.weighted_average),
        strict=False,
    )
    for group, expected, found in groups:
        for name, value in asdict(expected).items():
            if value is not None:
                check.arrays(f"{group}, {name}", np.float64(value), getattr(found, name))
    return check
