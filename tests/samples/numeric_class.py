"""Awkward data whose class is a number."""

from dataclasses import replace

import numpy as np
from hypothesis import strategies as st

import wekabridge as wb
from samples.awkward import COLUMN_VALUES

KINDS = ("ties", "integers", "continuous", "constant", "offset", "tiny", "every size")


@st.composite
def with_numeric_class(draw, datasets):
    """The numbers rise with the old labels, so the attributes that told of those still do."""
    data, random = draw(datasets), np.random.default_rng(draw(st.integers(0, 2**32)))
    values, attributes = np.array(data.values), list(data.attributes)
    labels = values[:, data.class_index].copy()
    numbers = np.sort(COLUMN_VALUES[draw(st.sampled_from(KINDS))](random, len(data)))
    values[np.argsort(labels + random.random(len(data))), data.class_index] = numbers
    values[np.isnan(labels), data.class_index] = np.nan
    attributes[data.class_index] = wb.Attribute("class")
    return wb.Dataset(attributes, values, data.weights, class_index=data.class_index)


def unweighted(datasets):
    return datasets.map(lambda data: replace(data, weights=np.ones(len(data))))
