"""Predicting new rows, matched to a model's attributes by name."""

import os
from collections.abc import Sequence
from dataclasses import replace
from time import perf_counter
from typing import Any, TypeAlias, Unpack

import numpy as np

from wekabridge.api import describe, open_engine
from wekabridge.models.files import load_model
from wekabridge.models.predicted_rows import Kept, as_table
from wekabridge.models.time_zones import in_training_zones
from wekabridge.numerics import Floats, Ints
from wekabridge.results import Model, NumericPredictions, Predictions, class_indices
from wekabridge.results.tabular import DataFrame
from wekabridge.specs import EngineName, Math
from wekabridge_arff import DataError, Dataset, from_frame, read_like
from wekabridge_arff.files import FilePath
from wekabridge_arff.matrix import count_missing
from wekabridge_arff.options import FileOptions
from wekabridge_arff.recode import columns, texts_of

#: Rows under the input header, the source's other columns, and whether it had the class.
_Matched: TypeAlias = tuple[Dataset, Kept, bool]

_ROWS_NAMED = 10


def predict(
    model: Model | FilePath,
    data: Dataset | DataFrame | FilePath,
    *,
    engine: EngineName | None = None,
    math: Math | None = None,
    jobs: int | None = None,
    jars: Sequence[FilePath] = (),
    **file_options: Unpack[FileOptions],
) -> Any:
    """Predict the rows of a data set, frame or file, with a model or a saved model's file.

    Columns and labels are matched by name. Only the selected attributes are needed, and other
    columns are kept. A model that holds WEKA's classifier predicts on WEKA, and every model with
    the math that trained it, unless ``engine`` or ``math`` says otherwise. A row that lacks every
    value gets NaN probabilities and no label. Other keywords are ``read``'s.

    The result is :class:`PredictedRows`, or :class:`PredictedValues` for a numeric class.

    Examples
    --------
    >>> import wekabridge as wb
    >>> data = wb.load_wisconsin()
    >>> model = wb.fit(data, classifier="NaiveBayes", engine="native")
    >>> wb.predict(model, data.take([0, 5])).to_frame()["predicted"].tolist()
    ['benign', 'malignant']
    """
    model = model if isinstance(model, Model) else load_model(model, jars=jars)
    rows, kept, has_class = _match(data, model, file_options)
    answers = _answers(
        model,
        in_training_zones(rows, _without_zones_of_instants(model, data)),
        engine,
        math,
        jobs,
        jars,
    )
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
    return as_table(predictions, kept=kept, has_class=has_class, notes=notes)


def evaluate(
    model: Model | FilePath,
    data: Dataset | DataFrame | FilePath,
    *,
    engine: EngineName | None = None,
    math: Math | None = None,
    jobs: int | None = None,
    jars: Sequence[FilePath] = (),
    **file_options: Unpack[FileOptions],
) -> Any:
    """Test a model on rows that have the class, as the Explorer's "Re-evaluate model" does.

    The arguments are those of :func:`predict`, and the result is that of :func:`run`. Its relative
    errors are NaN, since a model does not keep the training rows that they are relative to.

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
    rows, _, _ = _match(data, model, file_options)
    if np.isnan(rows.column(rows.class_index)).all():
        name = rows.class_attribute.name
        raise DataError(f"{rows.source or 'The data'} has no row with a {name!r} to test on.")
    answers = _answers(
        model,
        in_training_zones(rows, _without_zones_of_instants(model, data)),
        engine,
        math,
        jobs,
        jars,
    )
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
    engine: EngineName | None,
    math: Math | None,
    jobs: int | None,
    jars: Sequence[FilePath],
) -> Floats:
    engine = engine or ("native" if model.serialized is None else "weka")
    predictor = open_engine(engine=engine, math=math or model.provenance.math, jobs=jobs, jars=jars)
    if engine == "weka":
        return predictor.predict(model, _widened(rows, model))
    return predictor.predict(
        replace(model, header=model.input_header, selected=rows.predictors), rows
    )


def _without_zones_of_instants(model: Model, data: Any) -> Model:
    """A frame's column that has a time zone holds instants, which are the same in every zone."""
    if not (model.time_zones and hasattr(data, "dtypes")):
        return model
    kinds = data.reset_index(allow_duplicates=True).dtypes
    aware = {str(name) for name, kind in kinds.items() if getattr(kind, "tz", None)}
    zones = {name: zone for name, zone in model.time_zones.items() if name not in aware}
    return replace(model, time_zones=zones)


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


def _match(data: Any, model: Model, options: FileOptions) -> _Matched:
    header = model.input_header
    if isinstance(data, str | os.PathLike):
        # Columns without names stand where the training data's did, selected or not.
        like = model.header if options.get("header") is False else header
        found = read_like(data, like, class_optional=True, **options)
        return found.data.matched_to(header), dict(found.extras), found.has_class
    if options:
        raise TypeError(f"predict takes {', '.join(options)} only with a file, if at all.")
    if isinstance(data, Dataset):
        kept, has_class = _other_attributes(data, header), header.class_attribute.name in data.names
    elif hasattr(data, "columns") and hasattr(data, "iloc"):
        data, kept, has_class = _split_frame(data, header)
    else:
        raise TypeError(
            "predict matches columns by name, so it takes a Dataset, a pandas frame or a path, "
            f"and got {type(data).__name__}."
        )
    return data.matched_to(header, class_optional=True), kept, has_class


def _other_attributes(data: Dataset, header: Dataset) -> Kept:
    used = set(header.names)
    others = [index for index, name in enumerate(data.names) if name not in used]
    return {
        attribute.name: cells if attribute.kind == "numeric" else texts_of((attribute, cells))
        for attribute, cells in columns(data, others)
        if attribute.kind != "relational"
    }


def _split_frame(frame: DataFrame, header: Dataset) -> _Matched:
    """Other columns keep their values as they are, since a long ID does not fit a double."""
    if any(name is not None for name in frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    used = set(header.names)
    kept: Kept = {
        str(name): series.to_numpy()
        if series.dtype == np.float64
        else series.astype(object).where(series.notna(), None).to_numpy()
        for name, series in frame.items()
        if str(name) not in used
    }
    names, target = set(map(str, frame.columns)), header.class_attribute.name
    if target not in names:
        frame = frame.assign(**{target: np.nan})
    # When a column is absent the others stay, so that the error can suggest a misspelt one.
    ignored = list(kept) if used <= {*names, target} else []
    numeric = [] if header.labels else [target]
    return (
        from_frame(frame, class_name=target, ignore=ignored, numeric=numeric),
        kept,
        target in names,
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
