"""How a pipeline did at predicting a number."""

from dataclasses import asdict, dataclass, field

from wekabridge.numerics import Floats, Ints
from wekabridge.results.evaluation import Tested
from wekabridge.results.tabular import DataFrame, Tabular, frame


@dataclass(frozen=True, eq=False)
class NumericPredictions(Tabular):
    """One entry per tested row, ascending by ``rows``. NaN is a missing class, or no prediction."""

    rows: Ints
    actual: Floats
    predicted: Floats
    weights: Floats

    def to_frame(self) -> DataFrame:
        """Return the columns of the predictions file, in which ``row`` counts from 1."""
        return frame({"row": self.rows + 1, "actual": self.actual, "predicted": self.predicted})


@dataclass(frozen=True)
class RegressionSummary:
    """WEKA's summary. Counts are sums of row weights, and relative errors are percentages."""

    correlation: float
    mean_absolute_error: float
    root_mean_squared_error: float
    relative_absolute_error: float
    root_relative_squared_error: float
    unclassified: float
    total: float
    missing_class: float


@dataclass(frozen=True, eq=False)
class Regression(Tested):
    """How a scheme did at predicting a numeric class, pooled over the folds.

    Attributes
    ----------
    summary
        WEKA's summary, such as ``correlation`` and ``root_mean_squared_error``.
    predictions
        The tested ``rows``, from 0, with their ``actual`` and ``predicted`` values and ``weights``.
    folds
        Each fold's ``train_rows``, ``test_rows`` and any ``selection``.
    model
        The :class:`Model` of all the data, under ``keep_model=True``. Otherwise None.
    seconds
        How long the work took.
    provenance
        How it was made: the engine, math, versions, options and hashes of the data.
    """

    summary: RegressionSummary
    predictions: NumericPredictions = field(repr=False)

    def to_frame(self) -> DataFrame:
        """Return the summary."""
        return frame({"value": asdict(self.summary)})
