"""Checking the parts of a job, and saying what it was run on."""

import warnings
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from wekabridge.algorithms.catalogue import checked
from wekabridge.api.inputs import listed_schemes, wants_text
from wekabridge.errors import SpecError
from wekabridge.results import DataFacts, Model, Selection, Tested
from wekabridge.results.associations import Associations
from wekabridge.results.clustering import Clustering
from wekabridge.specs import (
    CrossValidation,
    Mode,
    PercentageSplit,
    Pipeline,
    Scheme,
    SchemeLike,
    Selector,
    SuppliedTest,
)
from wekabridge_arff import DataError, Dataset, DataWarning
from wekabridge_arff.limits import MAX_CLASS_LABELS

Result = TypeVar("Result", bound=Tested | Selection | Model | Clustering | Associations)


def describe(
    data: Dataset, test: Dataset | None = None, pipeline: Pipeline | None = None
) -> DataFacts:
    """Return what a result says of its data, and warn of what looks like a slip."""
    notes = data.notes
    has_text = any(attribute.kind == "string" for attribute in data.attributes)
    if pipeline and wants_text([*pipeline.filters, pipeline.classifier]) and not has_text:
        notes += (
            "StringToWordVector changes nothing, since no attribute is a string. "
            "To read a column as one, add --string NAME.",
        )
    for note in notes[len(data.passed_over) :]:
        warnings.warn(note, DataWarning, stacklevel=3)
    if test is not None:
        notes += tuple(f"{test.source or 'The test data'}: {note}" for note in test.passed_over)
    target = data.class_attribute
    name = data.source or data.relation
    return DataFacts(name, len(data), target.name, target.kind, notes, data.digest)


def with_facts(result: Result, facts: DataFacts) -> Result:
    return replace(result, provenance=replace(result.provenance, data=facts))


def make_selector(data: Dataset, evaluator: SchemeLike, search: SchemeLike | None) -> Selector:
    return Selector(_scheme_for(data, evaluator), _scheme_for(data, search or "BestFirst"))


def make_pipeline(
    data: Dataset,
    classifier: SchemeLike,
    evaluator: SchemeLike | None = None,
    search: SchemeLike | None = None,
    filters: Sequence[SchemeLike] = (),
) -> Pipeline:
    if evaluator is None and search is not None:
        raise SpecError("A search needs an evaluator.")
    selector = None if evaluator is None else make_selector(data, evaluator, search)
    stages = tuple(_scheme_for(data, each) for each in listed_schemes(filters))
    return Pipeline(_scheme_for(data, classifier), selector, stages)


def make_mode(
    data: Dataset,
    test: Dataset | None = None,
    folds: int | None = None,
    split: float | None = None,
    seed: int = 1,
    preserve_order: bool = False,
) -> Mode:
    if sum(choice is not None for choice in (test, folds, split)) > 1:
        raise SpecError("Give only one of a test set, a number of folds and a split percentage.")
    if split is not None:
        parts = PercentageSplit(split, seed, preserve_order)
        if not 0.5 <= len(data) * split / 100 < len(data) - 0.5:
            raise DataError(f"A {split:g}% split of {len(data)} rows leaves one part empty.")
        return parts
    if preserve_order:
        raise SpecError("The order of rows can be preserved only in a percentage split.")
    if test is not None:
        if not len(test):
            raise DataError(f"{test.source or 'The test data'} has no rows to test on.")
        return SuppliedTest(test.matched_to(data))
    mode = CrossValidation(10 if folds is None else folds, seed)
    if mode.folds > len(data):
        raise DataError(f"{mode.folds} folds need as many rows, and the data has {len(data)}.")
    return mode


def _scheme_for(data: Dataset, text: SchemeLike) -> Scheme:
    target = data.class_attribute
    if target.kind in ("string", "relational"):
        raise DataError(
            f"The class {target.name!r} is {target.kind}, and WEKA predicts labels or numbers. "
            f"Make it nominal with --nominal {target.name!r}, or choose another with --class "
            "(in Python, read's nominal= and Dataset.with_class)."
        )
    if not len(data):
        raise DataError(f"{data.source or 'The data'} has no rows to learn from.")
    if len(target.labels) > MAX_CLASS_LABELS:
        raise DataError(
            f"The class {target.name!r} has over {MAX_CLASS_LABELS:,} labels, the limit."
        )
    return checked(Scheme.of(text), data)
