"""What a run gives back. Both engines return these types."""

from dataclasses import asdict, dataclass, field, replace
from typing import TYPE_CHECKING

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.parameters import Parameters
from wekabridge.specs import EngineName, ExactMath
from wekabridge.tabular import Tabular, frame
from wekabridge_arff import DataError, Dataset
from wekabridge_arff.errors import suggest
from wekabridge_arff.matrix import column_ranges

if TYPE_CHECKING:
    from pandas import DataFrame

#: The class index of a row whose class is missing, or that the classifier left unclassified.
NO_CLASS = -1


@dataclass(frozen=True)
class DataFacts:
    """What a run was given. ``notes`` say what reading passed over, and what looks like an ID."""

    name: str
    rows: int
    class_name: str
    class_kind: str
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Provenance:
    """How a result was made.

    ``options`` maps "classifier", "evaluator" and "search" to option strings with full class
    names, and "mode" to the way of testing, seed included. ``digests`` maps "train" and "test"
    to hashes of the data. A loaded model has no ``data``.
    """

    engine: EngineName
    math: ExactMath
    versions: dict[str, str]
    options: dict[str, str]
    digests: dict[str, str]
    data: DataFacts | None = None

    @property
    def notes(self) -> tuple[str, ...]:
        return () if self.data is None else self.data.notes


@dataclass(frozen=True)
class Step:
    """A subset that a search evaluated, by name in the data's order."""

    subset: tuple[str, ...]
    merit: float


@dataclass(frozen=True, eq=False)
class Selection(Tabular):
    """The attributes chosen, without the class.

    ``trace`` has the start and then each distinct subset, in the order first visited; it is
    empty for a search that does not reveal them. A ranking search fills ``ranking`` with every
    ranked attribute and its score, best first, and has a NaN ``merit``.
    """

    selected: tuple[str, ...]
    indices: tuple[int, ...]
    merit: float
    trace: tuple[Step, ...] = field(repr=False)
    ranking: tuple[tuple[str, float], ...] = field(repr=False)
    seconds: float
    provenance: Provenance = field(repr=False)

    @property
    def notes(self) -> tuple[str, ...]:
        return self.provenance.notes

    def to_frame(self) -> "DataFrame":
        """Return the ranking if there is one, and otherwise the subsets tried, in order."""
        if self.ranking:
            rows = [(name, score, name in self.selected) for name, score in self.ranking]
            return frame(rows, columns=["attribute", "score", "selected"])
        steps = self.trace or (Step(self.selected, self.merit),)
        tried = [(s.subset, s.merit, set(s.subset) == set(self.selected)) for s in steps]
        return frame(tried, columns=["subset", "merit", "selected"])

    def _tables(self) -> dict[str, "DataFrame"]:
        return {f"Selected: {', '.join(self.selected) or 'none'}": self.to_frame()}


@dataclass(frozen=True, eq=False)
class Validation:
    """How a model's configuration did in cross-validation. ``confusion`` is actual by predicted."""

    mode: str
    confusion: Floats


@dataclass(frozen=True, eq=False)
class Model:
    """A trained pipeline.

    ``header`` is the training data without its rows, and ``selected`` indexes the attributes
    that the classifier uses. ``parameters`` is None for a classifier that the native engine
    lacks. ``serialized`` is the WEKA engine's ``.model`` file. ``ranges`` has the least and
    greatest training value of each numeric or date attribute, by name, where they are known.
    ``time_zones`` names the zone in which a date attribute's text was read, where that is not UTC.
    """

    header: Dataset
    selected: tuple[int, ...]
    parameters: Parameters | None = field(repr=False)
    provenance: Provenance = field(repr=False)
    selection: Selection | None = field(default=None, repr=False)
    serialized: bytes | None = field(default=None, repr=False)
    ranges: dict[str, tuple[float, float]] = field(default_factory=dict, repr=False)
    validation: Validation | None = field(default=None, repr=False)
    time_zones: dict[str, str] = field(default_factory=dict, repr=False)

    def with_ranges(self, data: Dataset) -> "Model":
        """Return the model with the ranges of ``data``, which it was trained on."""
        if all(attribute.has_labels for attribute in data.attributes):
            return self
        lows, highs = (extremes.tolist() for extremes in column_ranges(data.values))
        ranges = {
            attribute.name: (low, high)
            for attribute, low, high in zip(data.attributes, lows, highs, strict=True)
            if attribute.kind in ("numeric", "date") and low <= high
        }
        return replace(self, ranges=ranges)

    def with_validation(self, evaluation: "Evaluation") -> "Model":
        """Return the model with an evaluation's results, if it was a cross-validation."""
        if len(evaluation.folds) < 2:
            return self
        mode = evaluation.provenance.options["mode"]
        return replace(self, validation=Validation(mode, evaluation.confusion))


@dataclass(frozen=True, eq=False)
class Fold:
    """One training and testing. Rows count from 0, in the order they were used.

    ``model`` is kept only in a detailed run.
    """

    train_rows: Ints
    test_rows: Ints
    selection: Selection | None = None
    model: Model | None = None


@dataclass(frozen=True, eq=False)
class Predictions(Tabular):
    """One entry per tested row, ascending by ``rows``, which count from 0 in the evaluated data."""

    labels: tuple[str, ...]
    rows: Ints
    actual: Ints
    probabilities: Floats
    weights: Floats

    @property
    def predicted(self) -> Ints:
        return most_probable(self.probabilities)

    def to_frame(self) -> "DataFrame":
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
class Evaluation(Tabular):
    """A pipeline's test results, pooled over folds. ``confusion`` is actual by predicted."""

    labels: tuple[str, ...]
    confusion: Floats
    summary: Summary
    by_class: tuple[ClassMeasures, ...] = field(repr=False)
    weighted_average: ClassMeasures = field(repr=False)
    predictions: Predictions = field(repr=False)
    folds: tuple[Fold, ...] = field(repr=False)
    seconds: float
    provenance: Provenance = field(repr=False)

    @property
    def accuracy(self) -> float:
        """The fraction classified correctly."""
        return self.summary.correct / self.summary.total if self.summary.total else float("nan")

    @property
    def selection(self) -> Selection | None:
        """The selection, when the run made exactly one. Otherwise each of ``folds`` has its own."""
        return self.folds[0].selection if len(self.folds) == 1 else None

    @property
    def notes(self) -> tuple[str, ...]:
        return self.provenance.notes

    def sensitivity(self, positive: str) -> float:
        return self.by_class[label_index(self.labels, positive)].true_positive_rate

    def specificity(self, positive: str) -> float:
        return 1 - self.by_class[label_index(self.labels, positive)].false_positive_rate

    def to_frame(self) -> "DataFrame":
        """Return the details by class, and then their weighted average."""
        lines = [asdict(line) for line in (*self.by_class, self.weighted_average)]
        return frame(lines, index=[*self.labels, "Weighted Avg."])

    def _tables(self) -> dict[str, "DataFrame"]:
        summary = {"accuracy": self.accuracy, **asdict(self.summary)}
        chosen = f", on {', '.join(self.selection.selected)}" if self.selection else ""
        return {
            f"Summary{chosen}": frame({"value": summary}),
            "Detailed accuracy by class": self.to_frame(),
            "Confusion matrix, actual by predicted": frame(
                self.confusion, index=self.labels, columns=self.labels
            ),
        }
