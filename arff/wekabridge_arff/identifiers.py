"""Spotting columns that name rows and say nothing about them."""

import re

import numpy as np

from wekabridge_arff.dataset import Column, Dataset
from wekabridge_arff.recode import columns

_ID_WORD = re.compile(r"(?i:(?<![a-z])(?:id|code|key|uuid|index)(?![a-z]))|[a-z]I[Dd]\b")
_FEWEST_ROWS = 10
_SMALLEST_SERIAL = 10_000


def likely_identifiers(data: Dataset) -> list[str]:
    """Return the names of the predictors that look like IDs."""
    if len(data) < _FEWEST_ROWS:
        return []
    candidates = list(data.predictors)
    if data.is_sparse:
        stored = np.bincount(data.values.indices, minlength=len(data.attributes))
        candidates = [index for index in candidates if 2 * stored[index] > len(data)]
    return [column[0].name for column in columns(data, candidates) if _looks_like_id(column)]


def _looks_like_id(column: Column) -> bool:
    attribute, cells = column
    if attribute.kind in ("date", "relational") or (cells > np.floor(cells)).any():
        return False
    distinct = np.unique(cells[~np.isnan(cells)])
    share = len(distinct) / len(cells)
    if _ID_WORD.search(attribute.name):
        return share > 0.5
    # Not every one need differ: a patient may have been seen twice.
    if share < 0.9:
        return False
    if attribute.has_labels:
        return attribute.kind == "nominal"
    is_a_count_of_rows = distinct[-1] - distinct[0] == len(distinct) - 1
    return bool(is_a_count_of_rows or distinct[0] >= _SMALLEST_SERIAL)
