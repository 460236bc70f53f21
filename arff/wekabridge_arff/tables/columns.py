"""Applying the user's choice of class, ignored columns and types."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from typing import Literal

import numpy as np

from wekabridge_arff.dataset import Attribute, Column, Dataset
from wekabridge_arff.errors import DataError, shown
from wekabridge_arff.matching import bad_label
from wekabridge_arff.numbers import without_point
from wekabridge_arff.options import ColumnOptions, names_in
from wekabridge_arff.ranges import resolve_columns
from wekabridge_arff.recode import as_nominal, as_text, columns, merge_spellings
from wekabridge_arff.tables.flat import lift_weights
from wekabridge_arff.tables.inference import as_labels, as_nominal_labels, infer, interpret
from wekabridge_arff.tables.margins import without_footer, without_row_numbers
from wekabridge_arff.tables.numerals import are_numerals
from wekabridge_arff.tables.slips import may_name_na, refuse_formula_errors, refuse_lookalikes
from wekabridge_arff.tables.table import WEIGHT_COLUMN, Table

Choice = Literal["ignore", "nominal", "numeric", "string"]
_CHOICES: tuple[Choice, ...] = ("ignore", "nominal", "numeric", "string")
_TYPES = _CHOICES[1:]
# A class of numbers is codes up to the first count of them, and a measurement past the second.
_FEW_NUMBERS, _MANY_NUMBERS = 20, 100


class ColumnChoices:
    """With ``asks=False``, a class that may be codes or a count is taken for codes."""

    def __init__(self, options: ColumnOptions, *, asks: bool = True) -> None:
        self._class_name, self._asks = options.get("class_name"), asks
        self._class_kind = cache(options.get("class_kind") or (lambda: None))
        self._chosen = {choice: names_in(options.get(choice)) for choice in _CHOICES}

    def ignored(self, names: Sequence[str]) -> set[str]:
        return self._picked(names, "ignore")

    def free_text(self, names: Sequence[str]) -> set[str]:
        return self._picked(names, "string")

    def verbatim(self, names: Sequence[str]) -> set[str]:
        """Return the columns that become labels, whose text matters even if it is numbers."""
        ignored = self.ignored(names)
        kept = [name for name in names if name not in ignored]
        target = kept[-1:] if self._class_name is None else [self._class_name]
        return {*target, *self._picked(names, "nominal", "string")}

    def apply(self, table: Table) -> Dataset:
        names = table.data.names
        ignored, picked = self.ignored(names), {x: self._picked(names, x) for x in _TYPES}
        if self._class_name in ignored:
            raise DataError(f"{shown(str(self._class_name))} cannot be both the class and ignored.")
        for one, other in combinations(_TYPES, 2):
            for name in picked[one] & picked[other]:
                raise DataError(f"{shown(name)} cannot be both {one} and {other}.")
        types = {name: choice for choice in _TYPES for name in picked[choice]}
        table = without_footer(table, types)
        data = without_row_numbers(table, {*types, *ignored, self._class_name or ""}).data
        data = data.without(*ignored)
        data = data if self._class_name is None else data.with_class(self._class_name)
        if table.typing == "declared" and not types:
            return data
        indices = [
            index
            for index, attribute in enumerate(data.attributes)
            if attribute.name in types
            or (index == data.class_index and table.typing != "declared")
            or (attribute.kind == "string" and table.typing == "text")
        ]
        typed = {
            index: self._typed(column, types.get(column[0].name), table, index == data.class_index)
            for index, column in zip(indices, columns(data, indices), strict=True)
        }
        data = data.with_columns(typed)
        return data if table.typing == "declared" else lift_weights(data)

    def _picked(self, names: Sequence[str], *choices: Choice) -> set[str]:
        chosen = [each for choice in choices for each in self._chosen[choice]]
        if not chosen:
            return set()
        # Row weights are no attribute, so a range does not count them.
        counted = [name for name in names if name != WEIGHT_COLUMN or name in chosen]
        return set(resolve_columns(chosen, counted))

    def _typed(self, column: Column, choice: Choice | None, table: Table, is_class: bool) -> Column:
        attribute = column[0]
        if choice == "numeric":
            wanted = Attribute(attribute.name, weight=attribute.weight)
            is_numeric = attribute.kind == "numeric"
            return column if is_numeric else interpret(as_text(column), wanted, table.decimal)
        if table.typing != "text" or attribute.kind != "string":
            if choice == "string":
                return as_text(column)
            is_kept = choice is None and self._is_measurement(column)
            return column if is_kept else as_nominal(column, ascending=table.typing == "declared")
        has_na = may_name_na(column, table.is_quoted, is_class=is_class)
        if choice is not None:
            return (as_labels if choice == "string" else as_nominal_labels)(column, ["NA"] * has_na)
        refuse_formula_errors(column)
        if has_na:
            raise bad_label(
                column,
                [label.strip() for label in attribute.labels].index("NA"),
                f"may be a label or a missing value. Keep the label with --nominal "
                f"{shown(attribute.name)}, or write a missing value as ? or an empty cell.",
            )
        if not is_class:
            return refuse_lookalikes(infer(column, table.decimal))
        is_varied = len(attribute.labels) > _FEW_NUMBERS
        are_amounts = are_numerals(attribute.labels) and self._class_kind() == "numeric"
        if (is_varied or are_amounts) and self._is_measurement(
            typed := infer(column, table.decimal)
        ):
            return typed
        # Rows pasted together from two tools may spell one code as 2 and as 2.0.
        return refuse_lookalikes(merge_spellings(as_nominal_labels(column), without_point))

    def _is_measurement(self, column: Column) -> bool:
        attribute, cells = column
        if attribute.kind != "numeric":
            return attribute.kind == "date"
        if self._class_kind() == "numeric":
            return True
        distinct = np.unique(cells[~np.isnan(cells)])
        if len(distinct) <= _FEW_NUMBERS:
            return False
        if len(distinct) > _MANY_NUMBERS or (distinct != np.floor(distinct)).any():
            return True
        if self._asks and self._class_kind() is None:
            name = shown(attribute.name)
            raise DataError(
                f"The class {name} has {len(distinct)} different whole numbers. Add --numeric "
                f"{name} if they are amounts, or --nominal {name} if they are codes for classes."
            )
        return False
