"""What is compared at each stage of a run."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict, is_dataclass
from itertools import zip_longest
from typing import Any

import numpy as np

from wekabridge.diff.comparison import Comparison, Run
from wekabridge.diff.rows import DifferingRows
from wekabridge.diff.tally import Check
from wekabridge.numerics import Floats
from wekabridge.results import Evaluation, Fold, Model, Predictions, Regression, Selection, Tested
from wekabridge.results.json_values import stored_fields
from wekabridge_arff import Attribute, Dataset

#: WEKA may first print a filter and its output's header, or why it has fallen back on ZeroR.
_PREAMBLE = re.compile(r"\nClassifier Model\n|ZeroR model is used:\n\n")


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


def check_data(check: Check, name: str, reference: Dataset, candidate: Dataset) -> None:
    """Compare headers, values and row weights."""
    if not check.equal(f"{name}, attributes", reference.names, candidate.names):
        return
    for expected, found in zip(reference.attributes, candidate.attributes, strict=True):
        check.equal(f"{name}, type of {expected.name}", _declaration(expected), _declaration(found))
    # The cells of strings and bags are positions in a list, which a file does not fix.
    columns = [
        index
        for index, attribute in enumerate(reference.attributes)
        if attribute.kind not in ("string", "relational")
    ]
    check.arrays(
        name,
        reference.dense()[:, columns],
        candidate.dense()[:, columns],
        lambda row, column: f"row {row + 1}, {reference.names[columns[column]]}",
    )
    check.arrays(name, reference.weights, candidate.weights, lambda row: f"row {row + 1}, weight")


def _declaration(attribute: Attribute) -> tuple[object, ...]:
    return attribute.kind, attribute.labels if attribute.kind == "nominal" else (), attribute.weight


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
        _check_model(parameters, prefix, expected.model, found.model)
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


def _check_model(check: Check, prefix: str, reference: Model, candidate: Model) -> None:
    expected, found = (
        tuple(model.header.names[index] for index in model.selected)
        for model in (reference, candidate)
    )
    if check.equal(f"{prefix}attributes of the model", expected, found):
        _check_part(check, f"{prefix}model", reference.parameters, candidate.parameters, expected)
    # WEKA's text of a selection and its classifier has more in it than the classifier's own.
    if candidate.selection is None and candidate.text is not None:
        texts = (_PREAMBLE.split(str(model.text))[-1] for model in (reference, candidate))
        lines = map(str.splitlines, texts)
        for number, pair in enumerate(zip_longest(*lines), 1):
            check.equal(f"{prefix}line {number} of the printed model", *pair)


def _check_part(
    check: Check, path: str, reference: Any, candidate: Any, attributes: Sequence[str]
) -> None:
    """Walk two models' parameters together, whatever the classifier."""
    if reference is None and candidate is None:
        return
    if _form(reference) != _form(candidate):
        check.equal(path, _form(reference), _form(candidate))
    elif is_dataclass(reference):
        for name, part in stored_fields(reference).items():
            _check_part(check, f"{path}.{name}", part, getattr(candidate, name), attributes)
    elif isinstance(reference, tuple):
        keys = attributes if path.endswith(".estimators") else range(len(reference))
        for key, expected, found in zip(keys, reference, candidate, strict=False):
            _check_part(check, f"{path}[{key}]", expected, found, attributes)
    elif isinstance(reference, str):
        check.equal(path, reference, candidate)
    else:
        check.arrays(path, reference, candidate)


def _form(part: object) -> str:
    if isinstance(part, tuple):
        return f"{len(part)} parts"
    if part is None:
        return "absent"
    return type(part).__name__ if is_dataclass(part) else "numbers"


def check_probabilities(
    check: Check, reference: Predictions, candidate: Floats, tolerance: float | None = None
) -> None:
    check.arrays(
        "probability",
        reference.probabilities,
        candidate,
        lambda index, label: f"row {reference.rows[index] + 1}, class {reference.labels[label]}",
        tolerance,
    )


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


def compare_answers(
    reference: Evaluation | Regression,
    predicted: Any,
    probabilities: Floats | None,
    name: str,
    tolerance: float | None,
) -> Comparison:
    """Compare WEKA's predictions with those of a candidate that has no other stages to show."""

    def row(index: int) -> str:
        return f"row {reference.predictions.rows[index] + 1}"

    if isinstance(reference, Regression):
        values = Check("predictions")
        values.arrays("prediction", reference.predictions.predicted, predicted, row, tolerance)
        return Comparison((values,), reference, None, None, name, tolerance)
    expected, checks = reference.predictions, []
    if probabilities is not None:
        checks.append(Check("probabilities"))
        check_probabilities(checks[-1], expected, probabilities, tolerance)
    names = np.array([*reference.labels, "?"], dtype=object)
    checks.append(Check("labels"))
    checks[-1].arrays("predicted label", names[expected.predicted], names[predicted], row)
    rows = DifferingRows.between(expected, predicted, probabilities, tolerance)
    return Comparison(tuple(checks), reference, None, rows, name, tolerance)
