"""Data for trees: awkward sets with either kind of class, and sets large enough to grow deep."""

from dataclasses import replace

import numpy as np
from hypothesis import strategies as st

import wekabridge as wb
from samples.awkward import COLUMN_VALUES, datasets, nominal


@st.composite
def with_either_class(draw, columns=COLUMN_VALUES, **limits):
    """The class is the nominal one, or half the time a numeric attribute if there is any."""
    data = draw(datasets(columns, **limits))
    numeric = [each.name for each in data.attributes if each.kind == "numeric"]
    return data.with_class(numeric[0]) if numeric and draw(st.booleans()) else data


def deep(kind, rows=700):
    """Each column is sorted in another way: untied, few values, many ties, mostly one value."""
    random = np.random.default_rng(0)
    values = np.column_stack(
        [
            random.normal(size=rows),
            random.integers(0, 6, rows),
            random.normal(size=rows).round(2),
            random.normal(size=rows) * (random.random(rows) < 0.3),
            random.integers(0, 4, rows),
        ]
    )
    score = values.sum(axis=1) + random.normal(size=rows)
    attributes = [*(wb.Attribute(name) for name in "abcd"), nominal("e", 5)]
    if kind != "complete":
        values[random.random(values.shape) < 0.03] = np.nan
    if kind == "numeric":
        return wb.Dataset([*attributes, wb.Attribute("class")], np.column_stack([values, score]))
    values = np.column_stack([values, np.digitize(score, [2, 4, 6])])
    data = wb.Dataset([*attributes, nominal("class", 4)], values)
    return replace(data, weights=random.random(rows) * 2) if kind == "weighted" else data


DEEP_KINDS = ["complete", "missing", "weighted", "numeric"]

RANDOM_TREE_OPTIONS = (
    ["-K 1", "-K 9", "-K -1"],
    ["-M 0", "-M 2.5"],
    ["-V 0", "-V 0.3"],
    ["-S -4", "-S 2147483647"],
    ["-depth 2"],
    ["-N 2", "-N 3"],
    ["-U"],
    ["-B"],
    ["-num-decimal-places 0", "-num-decimal-places 5"],
)
