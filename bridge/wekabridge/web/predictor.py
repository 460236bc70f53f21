"""The page's predictions, for one case or an uploaded table. Nothing here touches the disk."""

import hashlib
import warnings
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from pathlib import PurePath

import numpy as np

from wekabridge.algorithms.naive_bayes.parameters import NaiveBayesParameters
from wekabridge.models import predict
from wekabridge.models.json_format import to_json
from wekabridge.numerics import Floats
from wekabridge.results import Model
from wekabridge.web.explanation import Explanation, explain
from wekabridge.web.fields import fields_of
from wekabridge_arff import DataError, Dataset, DataWarning, MemoryFile, read_like
from wekabridge_arff.errors import shown

UPLOAD_MEGABYTES = 20
UPLOAD_BYTES = UPLOAD_MEGABYTES * 10**6
UPLOAD_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".arff")

_UNPACKED_MEGABYTES = 400


@dataclass(frozen=True, eq=False)
class Outcome:
    values: Sequence[float]
    unknown: list[str]
    predicted: int
    probabilities: Floats
    explanation: Explanation | None


class Predictor:
    def __init__(self, model: Model) -> None:
        if not model.header.labels:
            name = model.header.class_attribute.name
            raise DataError(
                f"The page shows the probabilities of classes, and {name!r} is numeric. "
                "Use wekabridge predict for a regression."
            )
        self.model = model
        self.fields = fields_of(model)
        self.labels = model.header.labels
        self._header = model.input_header
        assert model.parameters is not None
        #: Forms carry it, so that one from before a restart is not read against another model.
        self.fingerprint = hashlib.sha256(to_json(model, model.parameters)).hexdigest()

    def predict_case(self, values: Sequence[float]) -> Outcome:
        """Predict from a value for each field."""
        if len(values) and np.isnan(values).all():
            raise DataError("No prediction: every value is unknown. Enter at least one.")
        case = Dataset(self._header.attributes, [[*values, np.nan]])
        rows = predict(self.model, case, engine="native")
        probabilities, learned = rows.probabilities[0], self.model.parameters
        explanation = (
            explain(learned, values, probabilities)
            if isinstance(learned, NaiveBayesParameters)
            else None
        )
        unknown = [self.fields[place].name for place in np.flatnonzero(np.isnan(values))]
        return Outcome(values, unknown, int(probabilities.argmax()), probabilities, explanation)

    def predict_table(
        self, upload: MemoryFile, *, extrapolate: bool
    ) -> tuple[bytes, Sequence[str]]:
        """Return the CSV that ``wekabridge predict`` writes for the same file, and its notes."""
        _check_format(upload)
        # Notes belong on the page, and a warning would put them in the server's log.
        with warnings.catch_warnings(action="ignore", category=DataWarning):
            if not extrapolate and any(field.limits for field in self.fields):
                self._refuse_unusual(upload)
            rows = predict(self.model, upload, engine="native")
        rows.write_csv(written := BytesIO())
        return written.getvalue(), rows.notes

    def _refuse_unusual(self, upload: MemoryFile) -> None:
        values = read_like(upload, self._header, class_optional=True).data.dense()
        unusual = [field.unusual(values[:, place]) for place, field in enumerate(self.fields)]
        if count := sum(map(len, unusual)):
            row, place = min((rows[0], place) for place, rows in enumerate(unusual) if len(rows))
            field, value = self.fields[place], values[row, place]
            others = f" {count:,} values in all are unlike the training data." if count > 1 else ""
            raise DataError(
                f"{upload.name}, data row {row + 1}: {shown(field.name)} is {field.spell(value)}, "
                f"{field.doubt(value)}.{others} Correct the file, or allow such values below."
            )


def _check_format(upload: MemoryFile) -> None:
    if PurePath(upload.name).suffix.lower() not in UPLOAD_SUFFIXES:
        raise DataError(f"{upload.name}: the page reads {', '.join(UPLOAD_SUFFIXES)} files.")
    # A workbook is a zip archive, which may be far larger inside.
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(BytesIO(upload.content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > _UNPACKED_MEGABYTES * 10**6:
            raise DataError(f"{upload.name} unpacks to over {_UNPACKED_MEGABYTES} MB, the limit.")
