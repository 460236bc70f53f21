"""The predictions file."""

import numpy as np

from wekabridge.results import NO_CLASS, Predictions
from wekabridge_arff import Attribute, Dataset


def predictions_table(predictions: Predictions) -> Dataset:
    """Return ``row`` from 1, ``actual``, ``predicted``, and ``p_LABEL`` for each label."""
    labels = predictions.labels
    attributes = (
        Attribute("row"),
        Attribute("actual", "nominal", labels),
        Attribute("predicted", "nominal", labels),
        *(Attribute(f"p_{label}") for label in labels),
    )
    classes = np.column_stack([predictions.actual, predictions.predicted])
    columns = [
        predictions.rows + 1,
        np.where(classes == NO_CLASS, np.nan, classes),
        predictions.probabilities,
    ]
    return Dataset(attributes, np.column_stack(columns), relation="predictions", class_index=1)
