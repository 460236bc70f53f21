"""The table that an expert fills in for WeightedNaiveBayes."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from wekabridge.algorithms.naive_bayes.parameters import CountEstimator, NaiveBayesParameters
from wekabridge.algorithms.weighted_naive_bayes.expert_file import COLUMNS
from wekabridge.algorithms.weighted_naive_bayes.information import class_tables, information_weights
from wekabridge.algorithms.weighted_naive_bayes.ranges import ranges_at
from wekabridge.algorithms.weighted_naive_bayes.values import LEAST
from wekabridge.api import fit
from wekabridge.numerics import Floats
from wekabridge_arff import Dataset, InputError, write_csv
from wekabridge_arff.files import FilePath
from wekabridge_arff.outputs import resolved


def write_weights_template(data: Dataset, path: FilePath) -> None:
    """Write the table in which an expert gives WeightedNaiveBayes its weights.

    It has a line for each label and range, with a weight of 1 to be edited. Ranges start as WEKA's
    supervised cuts. For guidance, each line also has the weight that the data would give it and
    its rows in each class.

    Parameters
    ----------
    data
        The training data, as a Dataset.
    path
        The CSV file to write. One that exists is never replaced: it may hold an expert's work.

    Examples
    --------
    >>> import wekabridge as wb
    >>> wb.write_weights_template(wb.load_wisconsin(), "weights.csv")
    """
    if Path(path).suffix.lower() != ".csv":
        raise InputError(f"Cannot write {path}: the table is CSV, so end its name with .csv.")
    if resolved(path).exists():
        raise InputError(f"{path} exists, and may hold someone's weights. Choose another name.")
    guidance = ("weight_from_data", *(f"rows_{label}" for label in data.labels))
    write_csv(path, (*COLUMNS, *guidance), list(_lines(data)))


def _lines(data: Dataset) -> Iterator[tuple[object, ...]]:
    cuts = _supervised_cuts(data)
    data = data.take(np.flatnonzero(~np.isnan(data.column(data.class_index))))
    found = zip(information_weights(data, cuts), class_tables(data, cuts), strict=True)
    for column, (learned, counts) in zip(data.predictors, found, strict=True):
        attribute = data.attributes[column]
        values = ranges_at(cuts[column].tolist()) if column in cuts else attribute.labels
        for value, weight, rows in zip(values, learned.weights, counts, strict=True):
            yield attribute.name, value, LEAST, weight, *rows


def _supervised_cuts(data: Dataset) -> dict[int, Floats]:
    learned = fit(data, classifier="WeightedNaiveBayes", engine="native").parameters
    assert isinstance(learned, NaiveBayesParameters)
    return {
        column: estimator.cuts
        for column, estimator in zip(data.predictors, learned.estimators, strict=True)
        if isinstance(estimator, CountEstimator) and estimator.cuts is not None
    }
