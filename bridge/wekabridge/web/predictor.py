"""The page's predictions, for one case or an uploaded table. Nothing here touches the disk."""

import hashlib
import warnings
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wekabridge.algorithms.naive_bayes.parameters import NaiveBayesParameters
from wekabridge.models import predict
from wekabridge.models.json_format import to_json
from wekabridge.models.predicted_rows import PredictedRows, PredictedValues
from wekabridge.models.time_zones import in_training_zones
from wekabridge.numerics import Floats
from wekabridge.numerics.arithmetic import quietly
from wekabridge.results import Model
from wekabridge.web.explanation import Explanation, explain
from wekabridge.web.fields import Field, fields_of
from wekabridge_arff import DataError, Dataset, DataWarning, MemoryFile, read_like
from wekabridge_arff.errors import shown
from wekabridge_arff.options import FileOptions


@dataclass(frozen=True, eq=False)
class Outcome:
    """``predicted`` is a label's position or, if there are no ``probabilities``, the number itself.

    ``path`` has the tests that the case passed, if the model is a tree.
    """

    values: Sequence[float]
    unknown: list[str]
    predicted: float
    probabilities: Floats | None
    explanation: Explanation | None
    path: list[str] | None


class Predictor:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.fields = fields_of(model)
        self.labels = model.header.labels
        target = model.header.class_attribute
        self.target = Field(target, model.ranges.get(target.name))
        self._header = model.input_header
        assert model.parameters is not None
        self._learned = model.parameters
        #: Forms carry it, so that one from before a restart is not read against another model.
        self.fingerprint = hashlib.sha256(to_json(model, model.parameters)).hexdigest()

    def predict_case(self, values: Sequence[float]) -> Outcome:
        """Predict from a value for each field."""
        if len(values) and np.isnan(values).all():
            raise DataError("No prediction: every value is unknown. Enter at least one.")
        case = Dataset(self._header.attributes, [[*values, np.nan]])
        rows = predict(self.model, case, engine="native")
        if self.labels:
            probabilities = rows.probabilities[0]
            predicted = float(probabilities.argmax()) if probabilities.max() > 0 else np.nan
        else:
            probabilities, predicted = None, float(rows.predicted[0])
        if not np.isfinite(predicted):
            raise DataError("No prediction: the model has no answer for these values.")
        explanation = (
            explain(self._learned, values, probabilities)
            if isinstance(self._learned, NaiveBayesParameters) and probabilities is not None
            else None
        )
        unknown = [self.fields[place].name for place in np.flatnonzero(np.isnan(values))]
        as_read = in_training_zones(case, self.model).dense()[0, :-1].tolist()
        with quietly():
            path = self._learned.path(self._header, as_read)
        return Outcome(values, unknown, predicted, probabilities, explanation, path)

    def predict_table(
        self, upload: MemoryFile, options: FileOptions, *, extrapolate: bool
    ) -> PredictedRows | PredictedValues:
        """Return what ``wekabridge predict`` gives for the same file and options."""
        # Notes belong on the page, and a warning would put them in the server's log.
        with warnings.catch_warnings(action="ignore", category=DataWarning):
            if not extrapolate and any(field.limits for field in self.fields):
                self._refuse_unusual(upload, options)
            rows: PredictedRows | PredictedValues = predict(
                self.model, upload, engine="native", **options
            )
        return rows

    def _refuse_unusual(self, upload: MemoryFile, options: FileOptions) -> None:
        # Columns without names stand where the training data's did, selected or not.
        like = self.model.header if options.get("header") is False else self._header
        found = read_like(upload, like, class_optional=True, **options)
        values = found.data.matched_to(self._header).dense()
        unusual = [field.unusual(values[:, place]) for place, field in enumerate(self.fields)]
        if count := sum(map(len, unusual)):
            row, place = min((rows[0], place) for place, rows in enumerate(unusual) if len(rows))
            field, value = self.fields[place], values[row, place]
            others = f" {count:,} values in all are unlike the training data." if count > 1 else ""
            raise DataError(
                f"{upload.name}, data row {row + 1}: {shown(field.name)} is {field.spell(value)}, "
                f"{field.doubt(value)}.{others} Correct the file, or allow such values below."
            )
