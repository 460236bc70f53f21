"""Applying the user's choice of class, ignored columns and types."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import cast

import numpy as np

from wekabridge_arff.dataset import Column, Dataset
from wekabridge_arff.errors import CellError, DataError, shown
from wekabridge_arff.numbers import without_point
from wekabridge_arff.options import ColumnOptions, Names, names_in
from wekabridge_arff.ranges import resolve_columns
from wekabridge_arff.recode import as_nominal, as_text, columns, relabel
from wekabridge_arff.tables.flat import lift_weights
from wekabridge_arff.tables.inference import as_labels, as_nominal_labels, infer
from wekabridge_arff.tables.slips import refuse_lookalikes
from wekabridge_arff.tables.table import Table

# A class with more distinct numbers than these is a measurement, not a set of codes.
_MOST_CODES = 100
_MOST_FRACTIONAL_CODES = 20


@dataclass(frozen=True)
class ColumnChoices:
    class_name: str | None
    ignore: Collection[str]
    nominal: Collection[str]
    numeric: Collection[str]
    string: Collection[str]

    @classmethod
    def of(cls, options: ColumnOptions) -> "ColumnChoices":
        chosen = (options.get(key) for key in ("ignore", "nominal", "numeric", "string"))
        return cls(options.get("class_name"), *(names_in(cast(Names, each)) for each in chosen))

    def resolved(self, names: Sequence[str]) -> "ColumnChoices":
        """Return these choices with each range replaced by the names in it."""
        chosen = (self.ignore, self.nominal, self.numeric, self.string)
        return ColumnChoices(self.class_name, *({*resolve_columns(x, names)} for x in chosen))

    def verbatim(self, names: Sequence[str]) -> set[str]:
        """Return the columns that become labels, whose text matters even if it is numbers."""
        if not {*self.ignore, *self.nominal, *self.string} <= set(names):
            return set(names)
        kept = [name for name in names if name not in self.ignore]
        target = kept[-1:] if self.class_name is None else [self.class_name]
        return {*self.nominal, *self.string, *target}

    def apply(self, table: Table) -> Dataset:
        return self.resolved(table.data.names)._apply(table)

    def _apply(self, table: Table) -> Dataset:
        data = self._chosen(table.data)
        undecided = set() if table.typing == "declared" else {data.class_attribute.name}
        if table.typing == "text":
            undecided |= {each.name for each in data.attributes if each.kind == "string"}
        indices = sorted(
            map(data.index_of, {*undecided, *self.nominal, *self.string} - {*self.ignore})
        )
        typed = {
            index: self._typed(column, table, is_class=index == data.class_index)
            for index, column in zip(indices, columns(data, indices), strict=True)
        }
        data = data.with_columns(typed)
        return data if table.typing == "declared" else lift_weights(data)

    def _typed(self, column: Column, table: Table, *, is_class: bool) -> Column:
        is_raw = table.typing == "text" and column[0].kind == "string"
        if column[0].name in self.string:
            return as_labels(column) if is_raw else as_text(column)
        if column[0].name in self.nominal:
            ascending = table.typing == "declared"
            return as_nominal_labels(column) if is_raw else as_nominal(column, ascending=ascending)
        if is_class and not is_raw:
            return _typed_class(column)
        typed = _text_class(column, table) if is_class else infer(column, table.decimal)
        return refuse_lookalikes(typed)

    def _chosen(self, data: Dataset) -> Dataset:
        if self.class_name in self.ignore:
            raise DataError(f"{shown(str(self.class_name))} cannot be both the class and ignored.")
        for name in {*self.nominal} & {*self.string}:
            raise DataError(f"{shown(name)} cannot be both nominal and string.")
        data = data.without(*self.ignore)
        return data if self.class_name is None else data.with_class(self.class_name)


def _text_class(column: Column, table: Table) -> Column:
    if len(column[0].labels) > _MOST_FRACTIONAL_CODES:
        try:
            typed = infer(column, table.decimal)
        except CellError:
            typed = column
        if _is_measurement(typed):
            return typed
    labelled = as_nominal_labels(column)
    labels = labelled[0].labels
    # Rows pasted together from two tools may spell one code as 2 and as 2.0.
    known = set(labels)
    return relabel(labelled, [without_point(x) if without_point(x) in known else x for x in labels])


def _typed_class(column: Column) -> Column:
    return column if _is_measurement(column) else as_nominal(column)


def _is_measurement(column: Column) -> bool:
    attribute, cells = column
    if attribute.kind != "numeric":
        return attribute.kind == "date"
    distinct = np.unique(cells[~np.isnan(cells)])
    has_fractions = (distinct != np.floor(distinct)).any()
    return len(distinct) > (_MOST_FRACTIONAL_CODES if has_fractions else _MOST_CODES)
