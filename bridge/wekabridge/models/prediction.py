"""Predicting new rows with a trained model, and testing it on them."""

from collections.abc import Sequence
from dataclasses import replace
from time import perf_counter
from typing import Any, Unpack

import numpy as np

from wekabridge.api import EngineChoice, describe, open_engine
from wekabridge.models.files import load_model
from wekabridge.models.new_rows import new_rows
from wekabridge.models.predicted_rows import as_table
from wekabridge.numerics import Floats, Ints
from wekabridge.results import Model, NumericPredictions, Predictions, class_indices
from wekabridge.results.tabular import DataFrame
from wekabridge.specs import Math
from wekabridge_arff import DataError, Dataset
from wekabridge_arff.files import FilePath
from wekabridge_arff.matrix import count_missing
from wekabridge_arff.options import FileOptions

_ROWS_NAMED = 10


def predict(
    model: Model | FilePath,
    data: Dataset | DataFrame | FilePath,
    *,
    engine: EngineChoice | None = None,
    math: Math | None = None,
    jobs: int | None = None,
    jars: Sequence[FilePath] = (),
    **file_options: Unpack[FileOptions],
) -> Any:
    """Predict new rows with a trained model.

    The result is :class:`PredictedRows`, or :class:`PredictedValues` for a numeric class. A row
    that lacks every value gets no prediction.

    Parameters
    ----------
    model
        A :class:`Model`, or the file of a saved one.
    data
        A Dataset, a pandas frame or a file. Columns and labels are matched by name. Only those
        that the model reads are needed, and the others, such as IDs, are kept in the result.
    engine
        "weka" or "native". By default WEKA, if the model holds WEKA's own classifier.
    math
        By default the math that trained the model.
    jobs
        The most cores to use; all of them by default.
    jars
        The jars of any plug-ins. By default those that the model was trained or loaded with.
    **file_options
        How to read a file, such as ``sheet`` or ``encoding``, as in :func:`read`.

    Examples
    --------
    >>> import wekabridge as wb
    >>> data = wb.load_wisconsin()
    >>> model = wb.fit(data, classifier="NaiveBayes", engine="native")
    >>> wb.predict(model, data.take([0, 5])).to_frame()["predicted"].tolist()
    ['benign', 'malignant']
    """
    model = model if isinstance(model, Model) else load_model(model, jars=jars)
    new = new_rows(data, model, file_options)
    rows = new.data
    answers = _answers(model, rows, engine, math, jobs, jars)
    notes = rows.passed_over
    if len(empty := _empty_cases(rows)):
        answers = answers.copy()
        answers[empty] = np.nan
        notes += (_no_prediction_note(empty),)
    numbers, actual = np.arange(len(rows)), rows.column(rows.class_index)
    predictions = (
        Predictions(rows.labels, numbers, class_indices(actual), answers, rows.weights)
        if rows.labels
        else NumericPredictions(numbers, actual, answers[:, 0], rows.weights)
    )
    return as_table(predictions, kept=new.kept, has_class=new.has_class, notes=notes)


def evaluate(
    model: Model | FilePath,
    data: Dataset | DataFrame | FilePath,
    *,
    engine: EngineChoice | None = None,
    math: Math | None = None,
    jobs: int | None = None,
    jars: Sequence[FilePath] = (),
    **file_options: Unpack[FileOptions],
) -> Any:
    """Test a model on rows that have the class, as the Explorer's "Re-evaluate model" does.

    The result is that of :func:`run`. Its relative errors are NaN, since a model does not keep the
    training rows that they are relative to.

    Parameters
    ----------
    model
        A :class:`Model`, or the file of a saved one.
    data
        A Dataset, a pandas frame or a file, with the class among its columns.
    engine, math, jobs, jars, **file_options
        As in :func:`predict`.

    Examples
    --------
    >>> import wekabridge as wb
    >>> train, test = wb.load_wisconsin().split(80)
    >>> wb.evaluate(wb.fit(train, classifier="ZeroR"), test).confusion.tolist()
    [[92.0, 0.0], [48.0, 0.0]]
    """
    from wekabridge.numerics.arithmetic import quietly
    from wekabridge.training import Table
    from wekabridge.training.scoring import scored

    started = perf_counter()
    model = model if isinstance(model, Model) else load_model(model, jars=jars)
    rows = new_rows(data, model, file_options).data
    if np.isnan(rows.column(rows.class_index)).all():
        name = rows.class_attribute.name
        raise DataError(f"{rows.source or 'The data'} has no row with a {name!r} to test on.")
    answers = _answers(model, rows, engine, math, jobs, jars)
    with quietly():
        # Scoring takes no exp or log, so the math plays no part.
        classes = Table(rows.keep([rows.class_index]), 0)
        result = scored(
            classes, np.arange(len(rows)), answers, np.full(answers.shape, np.nan), None
        )
    options = model.provenance.options | {"mode": f"a saved model, on {len(rows)} rows"}
    made = replace(
        model.provenance, options=options, digests={"test": rows.digest}, data=describe(rows)
    )
    return result(folds=(), seconds=perf_counter() - started, provenance=made)


def _answers(
    model: Model,
    rows: Dataset,
    engine: EngineChoice | None,
    math: Math | None,
    jobs: int | None,
    jars: Sequence[FilePath],
) -> Floats:
    if engine is None or engine == "auto":
        engine = "native" if model.serialized is None else "weka"
    if engine == "weka":
        jars = jars or model.jars
    predictor = open_engine(engine=engine, math=math or model.provenance.math, jobs=jobs, jars=jars)
    if engine == "weka":
        return predictor.predict(model, _widened(rows, model))
    return predictor.predict(
        replace(model, header=model.input_header, selected=rows.predictors), rows
    )


def _empty_cases(rows: Dataset) -> Ints:
    """Return the rows that lack every value, whose prediction would be the same for anyone."""
    lacking = count_missing(rows.values, axis=1) - np.isnan(rows.column(rows.class_index))
    return np.flatnonzero((lacking > 0) & (lacking == len(rows.predictors)))


def _no_prediction_note(rows: Ints) -> str:
    numbers = ", ".join(str(row + 1) for row in rows[:_ROWS_NAMED])
    more = f" and {len(rows) - _ROWS_NAMED:,} more" if len(rows) > _ROWS_NAMED else ""
    return (
        f"No prediction for data row{'s' * (len(rows) > 1)} {numbers}{more}: "
        "every value that the model reads is missing."
    )


def _widened(rows: Dataset, model: Model) -> Dataset:
    """Return the rows under the whole training header, missing what the model does not read."""
    header = model.header
    if len(rows.attributes) == len(header.attributes):
        return rows.keep([rows.index_of(name) for name in header.names])
    places = [*model.selected, header.class_index]
    attributes = dict(enumerate(header.attributes)) | dict(
        zip(places, rows.attributes, strict=True)
    )
    values = np.full((len(rows), len(attributes)), np.nan)
    values[:, places] = rows.dense()
    return Dataset(attributes.values(), values, rows.weights, header.relation, header.class_index)
