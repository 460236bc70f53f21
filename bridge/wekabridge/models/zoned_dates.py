"""Which of the given dates name their time zone. A data set's values no longer tell."""

import os
import re
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from wekabridge.results import Model
from wekabridge_arff import Attribute, Dataset, from_frame
from wekabridge_arff.dataset import Column
from wekabridge_arff.dates.bulk import parse_dates
from wekabridge_arff.files import FilePath, open_binary
from wekabridge_arff.formats import load, suffix_of
from wekabridge_arff.options import FileOptions
from wekabridge_arff.recode import columns

#: Whether a column's dates name their zone: all or none of them, or row by row.
Zoned: TypeAlias = bool | NDArray[np.bool_]

_ENDS_IN_ZONE = re.compile(r"\d:\d\d[\d:.,]* ?(Z|UTC|[+-][\d:.]+)$")


def zoned_cells(source: Any, data: Dataset, model: Model, options: FileOptions) -> dict[str, Zoned]:
    """Look again at the data set, frame or file from which ``data`` was made for the model."""
    names = [name for name in model.time_zones if name in data.names]
    if isinstance(source, Dataset):
        return {each.name: has_zone(each) for each in source.attributes}
    if not isinstance(source, str | os.PathLike):
        return _in_frame(source, names)
    table = load(source, options, verbatim=set)
    given = table.data.names
    if not table.has_names and not set(names) <= set(given):
        # Columns without names are the training data's, with or without its class.
        header = model.header
        is_whole = len(given) == len(header.names)
        given = header.names if is_whole else header.keep(header.predictors).names
    zoned: dict[str, Zoned] = {}
    for name in filter(given.__contains__, names):
        (column,) = columns(table.data, [given.index(name)])
        in_column = _in_column(column, data.attributes[data.index_of(name)])
        # Any further rows are a footer.
        zoned[name] = in_column[: len(data)]
    if suffix_of(source) in (".parquet", ".pq"):
        zoned |= dict.fromkeys(_zoned_in_parquet(source), True)
    return zoned


def has_zone(attribute: Attribute) -> bool:
    return bool(re.search("[zZX]", re.sub("'[^']*'", "", attribute.date_format or "")))


def _in_frame(frame: Any, names: list[str]) -> dict[str, Zoned]:
    if any(name is not None for name in frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    frame = frame.rename(columns=str)
    present = [name for name in names if name in frame]
    if not present:
        return {}
    # A frame that to_frame made has no zones, but remembers its patterns.
    declared = from_frame(frame[present], class_kind=lambda: "numeric").attributes
    return {
        each.name: has_zone(each)
        or np.array([getattr(cell, "tzinfo", None) is not None for cell in frame[each.name]], bool)
        for each in declared
    }


def _in_column(column: Column, wanted: Attribute) -> NDArray[np.bool_]:
    attribute, cells = column
    if not attribute.has_labels:
        return np.full(len(cells), has_zone(attribute))
    texts = [text.strip() for text in attribute.labels]
    # To WEKA, the Z of a pattern that ends in 'Z' is only a letter.
    is_other_spelling = np.isnan(parse_dates(wanted.date_format or "", texts))
    ends_in_zone = np.array([bool(_ENDS_IN_ZONE.search(text)) for text in texts], bool)
    return np.isin(cells, np.flatnonzero(is_other_spelling & ends_in_zone))


def _zoned_in_parquet(path: FilePath) -> list[str]:
    from pyarrow.parquet import read_schema

    with open_binary(path) as file:
        return [each.name for each in read_schema(file) if getattr(each.type, "tz", None)]
