"""Predictions for new rows, beside the columns that came with them."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, BinaryIO, TypeAlias

import numpy as np
from numpy.typing import NDArray

from wekabridge.results import NO_CLASS, NumericPredictions, Predictions
from wekabridge.results.tabular import DataFrame, frame
from wekabridge_arff import Attribute, Dataset, atomic_write, csv_lines, write
from wekabridge_arff.convert.arrays import label_text
from wekabridge_arff.dataset import Column
from wekabridge_arff.files import FilePath
from wekabridge_arff.recode import columns, text_column, texts_of

Kept: TypeAlias = dict[str, NDArray[Any] | list[Any]]

# Fewer cells are written in less time than it takes to import pyarrow.
_CELLS_WORTH_PYARROW = 20_000


@dataclass(frozen=True, eq=False, kw_only=True)
class _Table(ABC):
    """What both kinds of prediction need in order to be written."""

    kept: Kept = field(default_factory=dict, repr=False)
    has_class: bool = True
    notes: tuple[str, ...] = ()

    @abstractmethod
    def _columns(self) -> list[Column]:
        """Return ``row``, ``actual``, ``predicted``, and any probabilities."""

    def to_dataset(self) -> Dataset:
        """Return the columns of ``to_frame``."""
        row, actual, *answers = self._columns()
        kept = (_kept_column(name, values) for name, values in self._kept_apart().items())
        parts = [row, *kept, *([actual] if self.has_class else []), *answers]
        return Dataset.from_columns(parts, "predictions").with_class("predicted")

    def _with_kept(self, own: DataFrame) -> DataFrame:
        own = own.drop(columns=[] if self.has_class else "actual")
        return frame({"row": own["row"], **self._kept_apart(), **own}).infer_objects()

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

    def _kept_apart(self) -> Kept:
        """Rename the kept columns that share a name with one of the predictions' own."""
        own = {attribute.name for attribute, _ in self._columns()}
        renamed: Kept = {}
        for given, values in self.kept.items():
            name = given
            while name in own or name in renamed or (name != given and name in self.kept):
                name = f"input_{name}"
            renamed[name] = values
        return renamed


@dataclass(frozen=True, eq=False)
class PredictedRows(_Table, Predictions):
    """What :func:`predict` says of each row. ``write(path)`` saves it as a table.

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
    kept
        The input's columns that the model does not read, such as IDs, by name.
    has_class
        Whether the input had the class column.
    notes
        Sentences on what the reader passed over, and on rows that got no prediction.
    """

    def to_frame(self) -> DataFrame:
        """Return ``row`` from 1, the kept columns, any ``actual``, ``predicted``, ``p_LABEL``."""
        return self._with_kept(super().to_frame())

    def record(self) -> dict[str, Any]:
        names = [*self.labels, None]
        return {
            "labels": self.labels,
            "predicted": [names[index] for index in self.predicted],
            "actual": [names[index] for index in self.actual] if self.has_class else None,
            "probabilities": self.probabilities,
            "kept": self.kept,
            "notes": self.notes,
        }

    def _columns(self) -> list[Column]:
        classes = {"actual": self.actual, "predicted": self.predicted}
        return [
            (Attribute("row"), self.rows.astype(np.float64) + 1),
            *(
                (Attribute(name, "nominal", self.labels), np.where(each == NO_CLASS, np.nan, each))
                for name, each in classes.items()
            ),
            *zip((Attribute(f"p_{x}") for x in self.labels), self.probabilities.T, strict=True),
        ]


@dataclass(frozen=True, eq=False)
class PredictedValues(_Table, NumericPredictions):
    """What :func:`predict` gives for a numeric class. ``write(path)`` saves it as a table.

    Attributes
    ----------
    rows
        The rows' positions in the data, from 0.
    actual, predicted
        Each row's values, or NaN for none.
    weights
        Each row's weight.
    kept
        The input's columns that the model does not read, such as IDs, by name.
    has_class
        Whether the input had the class column.
    notes
        Sentences on what the reader passed over, and on rows that got no prediction.
    """

    def to_frame(self) -> DataFrame:
        """Return ``row`` from 1, the kept columns, any ``actual``, and ``predicted``."""
        return self._with_kept(super().to_frame())

    def record(self) -> dict[str, Any]:
        actual = self.actual if self.has_class else None
        return {
            "predicted": self.predicted,
            "actual": actual,
            "kept": self.kept,
            "notes": self.notes,
        }

    def _columns(self) -> list[Column]:
        cells = (self.rows.astype(np.float64) + 1, self.actual, self.predicted)
        return list(zip(map(Attribute, ("row", "actual", "predicted")), cells, strict=True))


def as_table(predictions: Predictions | NumericPredictions, **more: Any) -> Any:
    """Return predictions in the form that can be written to a file."""
    kind = PredictedRows if isinstance(predictions, Predictions) else PredictedValues
    return kind(**vars(predictions), **more)


def _kept_column(name: str, values: NDArray[Any] | list[Any]) -> Column:
    if isinstance(values, list):
        return text_column(name, (text or None for text in values))
    if values.dtype == np.float64:
        return Attribute(name), values
    return text_column(name, map(label_text, values))
