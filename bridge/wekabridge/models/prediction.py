"""Predicting new rows, matched to a model's attributes by name."""

import os
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeAlias, Unpack

import numpy as np

from wekabridge.api import open_engine
from wekabridge.models.files import load_model
from wekabridge.models.predicted_rows import Kept, PredictedRows
from wekabridge.models.time_zones import in_training_zones
from wekabridge.numerics import Floats, Ints
from wekabridge.results import Model, class_indices
from wekabridge.results.tabular import DataFrame
from wekabridge.specs import EngineName, Math
from wekabridge_arff import Dataset, from_frame, read_like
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
) -> PredictedRows:
    """Predict the rows of a data set, frame or file, with a model or a saved model's file.

    Columns and labels are matched by name. Only the selected attributes are needed, and other
    columns are kept. A model that holds WEKA's classifier predicts on WEKA, and every model with
    the math that trained it, unless ``engine`` or ``math`` says otherwise. A row that lacks every
    value gets NaN probabilities and no label. Other keywords are ``read``'s.
    """
    if not isinstance(model, Model):
        model = load_model(model, jars=jars)
    engine = engine or ("native" if model.serialized is None else "weka")
    math = math or model.provenance.math
    predictor = open_engine(engine=engine, math=math, jobs=jobs, jars=jars)
    rows, kept, has_class = _match(data, model, file_options)
    notes = rows.passed_over
    rows = in_training_zones(rows, _without_zones_of_instants(model, data))
    probabilities: Floats
    if engine == "weka":
        probabilities = predictor.predict(model, _widened(rows, model))
    else:
        narrow = replace(model, header=model.input_header, selected=rows.predictors)
        probabilities = predictor.predict(narrow, rows)
    if len(empty := _empty_cases(rows)):
        probabilities = probabilities.copy()
        probabilities[empty] = np.nan
        notes += (_no_prediction_note(empty),)
    numbers, actual = np.arange(len(rows)), class_indices(rows.column(rows.class_index))
    return PredictedRows(
        rows.labels, numbers, actual, probabilities, rows.weights, kept, has_class, notes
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
    return from_frame(frame, class_name=target, ignore=ignored), kept, target in names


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
