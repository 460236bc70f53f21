"""Predictions for new rows, beside the columns that came with them."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, BinaryIO, TypeAlias

import numpy as np
from numpy.typing import NDArray

from wekabridge.numerics import Ints
from wekabridge.results import NO_CLASS, Predictions
from wekabridge.results.tabular import DataFrame, frame
from wekabridge_arff import Attribute, Dataset, atomic_write, csv_lines, write
from wekabridge_arff.convert.arrays import label_text
from wekabridge_arff.dataset import Column
from wekabridge_arff.files import FilePath
from wekabridge_arff.recode import columns, text_column, texts_of

Kept: TypeAlias = dict[str, NDArray[Any] | list[Any]]

# Fewer cells are written in less time than it takes to import pyarrow.
_CELLS_WORTH_PYARROW = 20_000


@dataclass(frozen=True, eq=False)
class PredictedRows(Predictions):
    """``kept`` has the input's columns that the model does not read, such as IDs.

    ``notes`` tell of what the reader passed over, and of rows that got no prediction.
    """

    kept: Kept = field(repr=False)
    has_class: bool
    notes: tuple[str, ...] = ()

    def to_frame(self) -> DataFrame:
        """Return ``row`` from 1, the kept columns, any ``actual``, ``predicted``, ``p_LABEL``."""
        own = super().to_frame().drop(columns=[] if self.has_class else "actual")
        return frame({"row": own["row"], **self._kept_apart(), **own}).infer_objects()

    def to_dataset(self) -> Dataset:
        """Return the columns of :meth:`to_frame`."""
        parts: list[Column] = [
            (Attribute("row"), self.rows.astype(np.float64) + 1),
            *(_kept_column(name, values) for name, values in self._kept_apart().items()),
            *([self._class_column("actual", self.actual)] if self.has_class else []),
            self._class_column("predicted", self.predicted),
            *zip(map(Attribute, self._probability_names()), self.probabilities.T, strict=True),
        ]
        return Dataset.from_columns(parts, "predictions").with_class("predicted")

    def write(self, path: FilePath) -> None:
        """Write CSV, or another format by its extension. No text can become a formula."""
        if Path(path).suffix.lower() == ".csv":
            with atomic_write(path) as file:
                self.write_csv(file)
        else:
            write(self.to_dataset(), path)

    def write_csv(self, file: BinaryIO) -> None:
        """Write the same CSV to an open binary file."""
        table = self.to_dataset()
        if table.values.size > _CELLS_WORTH_PYARROW:
            from wekabridge_arff.tables.csv_writer import csv_chunks

            file.writelines(csv_chunks(table, ","))
        else:
            cells = [texts_of(each) if each[0].has_labels else each[1] for each in columns(table)]
            file.write("".join(csv_lines(table.names, zip(*cells, strict=True))).encode())

    def _probability_names(self) -> list[str]:
        return [f"p_{label}" for label in self.labels]

    def _class_column(self, name: str, classes: Ints) -> Column:
        cells = np.where(classes == NO_CLASS, np.nan, classes)
        return Attribute(name, "nominal", self.labels), cells

    def _kept_apart(self) -> Kept:
        """Rename the kept columns that share a name with one of the predictions' own."""
        own = {"row", "actual", "predicted", *self._probability_names()}
        renamed: Kept = {}
        for given, values in self.kept.items():
            name = given
            while name in own or name in renamed or (name != given and name in self.kept):
                name = f"input_{name}"
            renamed[name] = values
        return renamed


def _kept_column(name: str, values: NDArray[Any] | list[Any]) -> Column:
    if isinstance(values, list):
        return text_column(name, (text or None for text in values))
    if values.dtype == np.float64:
        return Attribute(name), values
    return text_column(name, map(label_text, values))
