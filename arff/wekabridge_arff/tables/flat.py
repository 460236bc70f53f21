"""Row weights as a column, for formats that have none."""

from dataclasses import replace

import numpy as np

from wekabridge_arff.dataset import Attribute, Dataset
from wekabridge_arff.errors import DataError, shown
from wekabridge_arff.matrix import append_column
from wekabridge_arff.tables.table import WEIGHT_COLUMN


def flatten(data: Dataset) -> Dataset:
    """Return the data with any row weights as its first column. Refuse bags."""
    for attribute in data.attributes:
        if attribute.kind == "relational":
            raise DataError(
                f"Only ARFF can hold the relational attribute {shown(attribute.name)}. "
                "Leave it out with --ignore."
            )
    if not data.is_weighted:
        return data
    width = len(data.attributes)
    attributes = (*data.attributes, Attribute(WEIGHT_COLUMN))
    values = append_column(data.values, data.weights)
    wider = data.derive(attributes=attributes, values=values, weights=np.ones(len(data)))
    return wider.keep([width, *range(width)])


def lift_weights(data: Dataset) -> Dataset:
    """Undo :func:`flatten`."""
    first = data.attributes[0]
    if (first.name, first.kind) != (WEIGHT_COLUMN, "numeric") or not data.predictors:
        return data
    return replace(data.without(WEIGHT_COLUMN), weights=data.column(0))
