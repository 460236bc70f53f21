"""The page's predictions, for one case or an uploaded table. Nothing here touches the disk."""

import zipfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from pathlib import PurePath

import numpy as np

from wekabridge.arrays import Floats
from wekabridge.models import input_header, predict
from wekabridge.parameters import NaiveBayesParameters
from wekabridge.results import Model
from wekabridge.web.explanation import Explanation, explain
from wekabridge.web.fields import fields_of
from wekabridge_arff import DataError, Dataset, MemoryFile, read_like
from wekabridge_arff.errors import shown

UPLOAD_MEGABYTES = 20
UPLOAD_BYTES = UPLOAD_MEGABYTES * 10**6
UPLOAD_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".arff")

_UNPACKED_MEGABYTES = 400


@dataclass(frozen=True, eq=False)
class Outcome:
    values: Sequence[float]
    predicted: int
    probabilities: Floats
    explanation: Explanation | None


class Predictor:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.fields = fields_of(model)
        self.labels = model.header.labels
        self._header = input_header(model)

    def predict_case(self, values: Sequence[float]) -> Outcome:
        """Predict from a value for each field."""
        case = Dataset(self._header.attributes, [[*values, np.nan]])
        rows = predict(self.model, case, engine="native")
        probabilities, learned = rows.probabilities[0], self.model.parameters
        explanation = (
            explain(learned, values, probabilities)
            if isinstance(learned, NaiveBayesParameters)
            else None
        )
        return Outcome(values, int(probabilities.argmax()), probabilities, explanation)

    def predict_table(self, upload: MemoryFile, *, extrapolate: bool) -> bytes:
        """Return the CSV that ``wekabridge predict`` writes for the same file."""
        _check_format(upload)
        if not extrapolate and any(field.limits for field in self.fields):
            self._check_ranges(upload)
        written = BytesIO()
        predict(self.model, upload, engine="native").write_csv(written)
        return written.getvalue()

    def _check_ranges(self, upload: MemoryFile) -> None:
        values = read_like(upload, self._header, class_optional=True).data.dense()
        outside = [field.outside(values[:, place]) for place, field in enumerate(self.fields)]
        if count := sum(map(len, outside)):
            row, place = min((rows[0], place) for place, rows in enumerate(outside) if len(rows))
            field = self.fields[place]
            others = f" {count:,} values in all are outside their ranges." if count > 1 else ""
            raise DataError(
                f"{upload.name}, data row {row + 1}: {shown(field.name)} is "
                f"{field.spell(values[row, place])}, outside the training range, "
                f"{field.range_text}.{others} Correct the file, or allow such values below."
            )


def _check_format(upload: MemoryFile) -> None:
    if PurePath(upload.name).suffix.lower() not in UPLOAD_SUFFIXES:
        raise DataError(f"{upload.name}: the page reads {', '.join(UPLOAD_SUFFIXES)} files.")
    # A workbook is a zip archive, which may be far larger inside.
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(BytesIO(upload.content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > _UNPACKED_MEGABYTES * 10**6:
            raise DataError(f"{upload.name} unpacks to over {_UNPACKED_MEGABYTES} MB, the limit.")
