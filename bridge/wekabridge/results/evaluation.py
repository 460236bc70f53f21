"""How a pipeline did on test rows."""

from dataclasses import asdict, dataclass, field

import numpy as np

from wekabridge.numerics import Floats, Ints
from wekabridge.results.model import Model
from wekabridge.results.provenance import Provenance
from wekabridge.results.selection import Selection
from wekabridge.results.tabular import DataFrame, Tabular, frame
from wekabridge_arff import DataError
from wekabridge_arff.errors import suggest

#: The class index of a row whose class is missing, or that the classifier left unclassified.
NO_CLASS = -1


@dataclass(frozen=True, eq=False)
class Fold:
    """One training and testing. Rows count from 0, in the order they were used.

    ``model`` is kept only in a detailed run, and the fold's own ``scores`` only for given folds.
    """

    train_rows: Ints
    test_rows: Ints
    selection: Selection | None = None
    model: Model | None = None
    scores: "Tested | None" = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Tested(Tabular):
    """What a classifier's and a regression's test results have in common."""

    folds: tuple[Fold, ...] = field(repr=False)
    seconds: float
    provenance: Provenance = field(repr=False)
    #: The model of all the data, if it was asked for.
    model: Model | None = field(default=None, repr=False)

    @property
    def selection(self) -> Selection | None:
        """The selection, when the run made exactly one. Otherwise each of ``folds`` has its own."""
        return self.folds[0].selection if len(self.folds) == 1 else None

    @property
    def notes(self) -> tuple[str, ...]:
        return self.provenance.notes


@dataclass(frozen=True, eq=False)
class Predictions(Tabular):
    """What a classifier said of each tested row.

    Attributes
    ----------
    labels
        The class labels, in declared order.
    rows
        The rows' positions in the data, ascending from 0.
    actual, predicted
        Each row's class, as an index into ``labels``, or -1 for none.
    probabilities
        A row for each of ``rows``, and a column for each label.
    weights
        Each row's weight.
    """

    labels: tuple[str, ...]
    rows: Ints
    actual: Ints
    probabilities: Floats
    weights: Floats

    @property
    def predicted(self) -> Ints:
        return most_probable(self.probabilities)

    def to_frame(self) -> DataFrame:
        """Return the columns of the predictions file, in which ``row`` counts from 1."""
        names = np.array([*self.labels, None], dtype=object)
        return frame(
            {"row": self.rows + 1, "actual": names[self.actual], "predicted": names[self.predicted]}
            | {f"p_{label}": p for label, p in zip(self.labels, self.probabilities.T, strict=True)}
        )


def class_indices(cells: Floats) -> Ints:
    """Return a class column as integers, with ``NO_CLASS`` where it is missing."""
    return np.where(np.isnan(cells), NO_CLASS, cells).astype(np.int64)


def label_index(labels: tuple[str, ...], label: str) -> int:
    if label not in labels:
        hint = suggest(str(label), labels) or f" The classes are {', '.join(labels)}."
        raise DataError(f"There is no class {label!r}.{hint}")
    return labels.index(label)


def most_probable(probabilities: Floats) -> Ints:
    """Return each row's first class with the greatest probability above 0, or ``NO_CLASS``."""
    positive = np.where(probabilities > 0, probabilities, 0.0)
    return np.where(positive.any(axis=1), positive.argmax(axis=1), NO_CLASS)


@dataclass(frozen=True)
class Summary:
    """WEKA's summary. Counts are sums of row weights, and relative errors are percentages.

    ``missing_class`` is the tested rows that have no class, which are no part of ``total``.
    The costs are None without a cost matrix.
    """

    correct: float
    incorrect: float
    unclassified: float
    total: float
    kappa: float
    mean_absolute_error: float
    root_mean_squared_error: float
    relative_absolute_error: float
    root_relative_squared_error: float
    missing_class: float
    total_cost: float | None = None
    average_cost: float | None = None


@dataclass(frozen=True)
class ClassMeasures:
    """One line of WEKA's "Detailed Accuracy By Class"."""

    true_positive_rate: float
    false_positive_rate: float
    precision: float
    recall: float
    f_measure: float
    mcc: float
    roc_area: float
    prc_area: float


@dataclass(frozen=True, eq=False)
class Evaluation(Tested):
    """How a classifier did on its test rows, pooled over the folds.

    Attributes
    ----------
    labels
        The class labels, in declared order.
    accuracy
        The fraction classified correctly.
    confusion
        The confusion matrix, with a row for each actual class and a column for each predicted one.
    summary
        WEKA's summary, such as ``correct``, ``kappa`` and ``mean_absolute_error``.
    by_class, weighted_average
        WEKA's "Detailed Accuracy By Class", such as ``recall`` and ``roc_area``: one for each
        label, and their average.
    predictions
        The :class:`Predictions` for each tested row.
    folds
        Each fold's ``train_rows``, ``test_rows`` and any ``selection``.
    model
        The :class:`Model` of all the data, under ``keep_model=True``. Otherwise None.
    seconds
        How long the work took.
    provenance
        How it was made: the engine, math, versions, options and hashes of the data.
    """

    labels: tuple[str, ...]
    confusion: Floats
    summary: Summary
    by_class: tuple[ClassMeasures, ...] = field(repr=False)
    weighted_average: ClassMeasures = field(repr=False)
    predictions: Predictions = field(repr=False)

    @property
    def accuracy(self) -> float:
        """The fraction classified correctly."""
        return self.summary.correct / self.summary.total if self.summary.total else float("nan")

    def sensitivity(self, positive: str) -> float:
        return self.by_class[label_index(self.labels, positive)].true_positive_rate

    def specificity(self, positive: str) -> float:
        return 1 - self.by_class[label_index(self.labels, positive)].false_positive_rate

    def to_frame(self) -> DataFrame:
        """Return the details by class, and then their weighted average."""
        lines = [asdict(line) for line in (*self.by_class, self.weighted_average)]
        return frame(lines, index=[*self.labels, "Weighted Avg."])

    def _tables(self) -> dict[str, DataFrame]:
        summary = {"accuracy": self.accuracy, **asdict(self.summary)}
        chosen = f", on {', '.join(self.selection.selected)}" if self.selection else ""
        return {
            f"Summary{chosen}": frame({"value": summary}),
            "Detailed accuracy by class": self.to_frame(),
            "Confusion matrix, actual by predicted": frame(
                self.confusion, index=self.labels, columns=self.labels
            ),
        }
