"""Spotting columns that name rows and say nothing about them."""

import re
from typing import TYPE_CHECKING

import numpy as np

from wekabridge_arff.errors import shown
from wekabridge_arff.matrix import Doubles, columns_of
from wekabridge_arff.shell import typed

if TYPE_CHECKING:
    from wekabridge_arff.attribute import Attribute
    from wekabridge_arff.dataset import Dataset

_ID_WORD = re.compile(r"(?i:(?<![a-z])(?:id|code|key|uuid|index)(?![a-z]))|[a-z]I[Dd]\b")
_FEWEST_ROWS = 10
_SAMPLE_ROWS = 200
_MANY_TEXTS = 50
_SMALLEST_SERIAL = 10_000


def likely_identifiers(data: "Dataset") -> list[str]:
    """Return the names of the predictors that look like IDs."""
    if len(data) < _FEWEST_ROWS:
        return []
    candidates = _candidates(data)
    attributes = [data.attributes[index] for index in candidates]
    pairs = zip(attributes, columns_of(data.values, candidates), strict=True)
    return [attribute.name for attribute, cells in pairs if _looks_like_id(attribute, cells)]


def identifier_notes(data: "Dataset") -> tuple[str, ...]:
    """Return a sentence for each predictor that looks like an ID."""
    return tuple(
        f"{shown(name)} looks like free text, and each text would be a label of its own. Add "
        f"--filter StringToWordVector to use its words, or --ignore {typed(name)}."
        if is_free_text(data.attributes[data.index_of(name)], len(data))
        else f"{shown(name)} looks like an ID, which a classifier would take for a predictor. "
        f"To leave it out, add --ignore {typed(name)}."
        for name in likely_identifiers(data)
    )


def is_free_text(attribute: "Attribute", rows: int) -> bool:
    """Whether a nominal attribute's labels are sentences: many, and mostly of several words."""
    sentences = sum(label.count(" ") >= 2 for label in attribute.labels)
    is_varied = len(attribute.labels) > min(rows / 4, _MANY_TEXTS)
    return attribute.kind == "nominal" and is_varied and 2 * sentences > len(attribute.labels)


def _candidates(data: "Dataset") -> list[int]:
    """Rule out, from a few rows, the predictors that have fractions or often repeat."""
    sample = data.values[:: max(1, len(data) // _SAMPLE_ROWS)]
    rows, indices = sample.shape[0], np.arange(len(data.attributes))
    if data.is_sparse:
        indices = np.flatnonzero(4 * np.bincount(sample.indices) > rows)
        sample = sample[:, indices].toarray()
    is_whole = ~(sample > np.floor(sample)).any(axis=0)
    ordered = np.sort(sample[:, is_whole], axis=0)
    shares = (1 + (ordered[1:] > ordered[:-1]).sum(axis=0)) / rows
    return [
        index
        for index, share in zip(indices[is_whole].tolist(), shares.tolist(), strict=True)
        if share > 0.75 or (share > 0.25 and _ID_WORD.search(data.attributes[index].name))
        if index != data.class_index
    ]


def _looks_like_id(attribute: "Attribute", cells: Doubles) -> bool:
    is_named = _ID_WORD.search(attribute.name) is not None
    # Not every one need differ: a patient may have been seen twice.
    fewest = len(cells) // 2 + 1 if is_named else 0.9 * len(cells)
    low, high = np.fmin.reduce(cells), np.fmax.reduce(cells)
    if attribute.kind in ("date", "relational") or not high >= low + fewest - 1:
        return False
    is_serial = is_named or attribute.kind == "nominal" or low >= _SMALLEST_SERIAL
    if (not is_serial and high >= low + len(cells)) or (cells > np.floor(cells)).any():
        return False
    distinct = len(np.unique(cells[~np.isnan(cells)]))
    is_a_count_of_rows = attribute.kind == "numeric" and high == low + distinct - 1
    return bool(distinct >= fewest and (is_serial or is_a_count_of_rows))
