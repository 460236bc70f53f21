"""Row weights as a column, for formats that have none."""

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
    wider = Dataset.unchecked(
        attributes, values, np.ones(len(data)), data.relation, data.class_index
    )
    return wider.keep([width, *range(width)])


def lift_weights(data: Dataset) -> Dataset:
    """Undo :func:`flatten`."""
    if (
        data.names[0] != WEIGHT_COLUMN
        or data.attributes[0].kind != "numeric"
        or not data.predictors
    ):
        return data
    rest = data.without(WEIGHT_COLUMN)
    return Dataset(rest.attributes, rest.values, data.column(0), rest.relation, rest.class_index)
