"""Rows to predict, matched to a model's attributes by name."""

import os
from dataclasses import dataclass
from typing import Any

import numpy as np

from wekabridge.models.predicted_rows import Kept
from wekabridge.models.time_zones import in_training_zones, zone_notes
from wekabridge.models.zoned_dates import zoned_cells
from wekabridge.results import Model
from wekabridge.results.tabular import DataFrame
from wekabridge_arff import Dataset, from_frame, read_like
from wekabridge_arff.options import FileOptions
from wekabridge_arff.recode import columns, texts_of


@dataclass(frozen=True)
class NewRows:
    """``data`` has the attributes that the model reads, and ``kept`` the source's other columns."""

    data: Dataset
    kept: Kept
    has_class: bool


def new_rows(source: Any, model: Model, options: FileOptions) -> NewRows:
    """Return a data set, a frame or a file as the model is to see it."""
    data, kept, has_class = _matched(source, model, options)
    if model.time_zones:
        zoned = zoned_cells(source, data, model, options)
        notes = (*data.passed_over, *zone_notes(data, model, zoned))
        data = in_training_zones(data, model, zoned).derive(passed_over=notes)
    return NewRows(data, kept, has_class)


def _matched(data: Any, model: Model, options: FileOptions) -> tuple[Dataset, Kept, bool]:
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


def _split_frame(frame: DataFrame, header: Dataset) -> tuple[Dataset, Kept, bool]:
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
