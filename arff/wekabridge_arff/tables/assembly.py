"""From a table's data rows to its columns."""

from collections.abc import Sequence

import numpy as np

from wekabridge_arff.dataset import Column, Dataset
from wekabridge_arff.errors import LineError
from wekabridge_arff.recode import text_column
from wekabridge_arff.tables.layout import Layout, Row


def text_columns(rows: Sequence[Row], layout: Layout) -> list[Column]:
    """Return the cells of the data rows as they were written, column by column."""
    width = len(layout.names)
    for row in rows:
        if len(row.cells) < width:
            raise LineError(
                f"the row ends after {len(row.cells)} of {width} cells.",
                row.line,
                layout.names[len(row.cells)],
            )
        if len(row.cells) > width and row.extent > width:
            raise LineError(
                f"the row has {row.extent} cells for {width} columns. Name every column, "
                "and put double quotes around a value that holds the separator.",
                row.line,
            )
    by_column = zip(*(row.cells for row in rows), strict=False) if rows else [()] * width
    return [text_column(*named) for named in zip(layout.names, by_column, strict=False)]


def assemble(columns: Sequence[Column], layout: Layout) -> Dataset:
    """Join the columns, but for padding: those with neither a name nor a value."""
    kept = list(columns)
    if layout.has_names:
        kept = [each for each in kept if each[0].name not in layout.unnamed or _has_text(each)]
    while not layout.has_names and len(kept) > 1 and not _has_text(kept[-1]):
        kept.pop()
    return Dataset.from_columns(kept).derive(passed_over=layout.notes)


def _has_text(column: Column) -> bool:
    attribute, cells = column
    if attribute.has_labels:
        return any(map(str.strip, attribute.labels))
    return not np.isnan(cells).all()
