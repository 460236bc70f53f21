"""Giving a type to a column of cells as written."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from wekabridge_arff.dataset import Attribute, Column
from wekabridge_arff.dates.bulk import parse_dates
from wekabridge_arff.dates.iso import iso_pattern
from wekabridge_arff.dates.spellings import date_readings
from wekabridge_arff.errors import CellError, shown
from wekabridge_arff.matching import bad_label
from wekabridge_arff.matrix import Doubles, look_up
from wekabridge_arff.numbers import are_decimals
from wekabridge_arff.options import DecimalMark
from wekabridge_arff.recode import as_seen, merge_spellings, relabel
from wekabridge_arff.tables.numerals import have_units, is_gap, loses_digits, parse_numerals
from wekabridge_arff.tables.text import label_of

# Up to this share of words among numbers or dates are slips, not labels.
_SLIPS = 0.1


def as_labels(column: Column, declared: Iterable[str] = ()) -> Column:
    """Return a string column of the cells' texts. A ``declared`` label such as NA is no gap."""
    if are_decimals(labels := column[0].labels):
        return column
    kept = set(declared) - {"", "?"}
    cells = (cell if cell in kept or cell.strip() not in kept else cell.strip() for cell in labels)
    return relabel(column, [cell if cell in kept else label_of(cell) for cell in cells])


def as_nominal_labels(column: Column, declared: Iterable[str] = ()) -> Column:
    """Like :func:`as_labels`, and spellings that look exactly alike become one label."""
    column = as_labels(column, declared)
    attribute, cells = merge_spellings(column, as_seen)
    return replace(attribute, kind="nominal"), cells


def infer(column: Column, decimal: DecimalMark | None) -> Column:
    """Return the column as numbers or dates if all its cells are, and otherwise as labels."""
    cells = _Cells(column)
    if all(label_of(cell) is None for cell in column[0].labels):
        return Attribute(column[0].name), np.full(len(column[1]), np.nan)
    if cells.texts:
        numbers = cells.numbers(decimal)
        if cells.accepts(numbers, "a number") and not loses_digits(cells.texts, numbers):
            return cells.column(Attribute(column[0].name), numbers)
        instants = cells.dates()
        if cells.accepts(instants, "a date"):
            date = Attribute(column[0].name, "date", date_format=iso_pattern(instants))
            return cells.column(date, instants)
        if have_units(cells.texts):
            raise cells.error(
                np.isnan(numbers),
                "is a number with a unit, like others in its column. Save plain numbers, "
                f"or read the column as labels with --nominal {shown(column[0].name)}.",
            )
    return as_nominal_labels(column)


def interpret(column: Column, wanted: Attribute, decimal: DecimalMark | None) -> Column:
    """Read the cells as the type that another data set declares."""
    if wanted.is_coded:
        return as_labels(column, wanted.labels)
    cells = _Cells(column)
    if wanted.date_format is None:
        values, noun = cells.numbers(decimal), "a number"
    else:
        values, noun = parse_dates(wanted.date_format, cells.texts), "a date"
        values = cells.dates() if np.isnan(values).any() else values
    if np.isnan(values).any():
        raise cells.error(np.isnan(values), f"is not {noun}.")
    return cells.column(replace(wanted, name=column[0].name), values)


@dataclass
class _Cells:
    """The distinct cells of a column that are not gaps."""

    source: Column

    @cached_property
    def _places(self) -> list[int]:
        return [index for index, cell in enumerate(self.source[0].labels) if not is_gap(cell)]

    @cached_property
    def texts(self) -> list[str]:
        labels = self.source[0].labels
        return [labels[index].strip() for index in self._places]

    def column(self, attribute: Attribute, values: Doubles) -> Column:
        table = np.full(len(self.source[0].labels), np.nan)
        table[self._places] = values
        return attribute, look_up(table, self.source[1])

    def error(self, faulty: np.ndarray, complaint: str) -> CellError:
        return bad_label(self.source, self._places[int(faulty.argmax())], complaint)

    def numbers(self, decimal: DecimalMark | None) -> Doubles:
        preferred = parse_numerals(self.texts, decimal or ".")
        joined = "".join(self.texts)
        if "," not in joined and (decimal != "," or "." not in joined):
            return preferred
        other = parse_numerals(self.texts, "." if decimal == "," else ",")
        fails, other_fails = np.isnan(preferred), np.isnan(other)
        if decimal is None and not (fails | other_fails).any() and (preferred != other).any():
            raise self.error(
                preferred != other,
                "may have a decimal comma or a thousands separator. "
                "Name the decimal mark with --decimal , or --decimal .",
            )
        if fails.any() and other_fails.any() and not (fails & other_fails).any():
            rarer = min(fails, other_fails, key=np.sum)
            raise self.error(rarer, "has another decimal mark than other numbers of its column.")
        return other if other_fails.sum() < fails.sum() else preferred

    def dates(self) -> Doubles:
        readings = date_readings(self.texts) or [np.full(len(self.texts), np.nan)]
        best, *others = sorted(readings, key=lambda instants: np.isnan(instants).sum())
        for other in others:
            if not np.isnan(other).any() and (other != best).any():
                raise self.error(
                    other != best,
                    "may have the day or the month first. Write dates as yyyy-mm-dd, "
                    f"or keep them as text with --nominal {shown(self.source[0].name)}.",
                )
        return best

    def accepts(self, values: Doubles, noun: str) -> bool:
        """Whether every cell was read. Refuse a column in which nearly every one was."""
        fails = np.isnan(values)
        if fails.all() or not fails.any():
            return not fails.any()
        codes = self.source[1].astype(np.intp)
        counts = np.bincount(codes, minlength=len(self.source[0].labels))[self._places]
        bad, good = counts[fails].sum(), counts[~fails].sum()
        one_marker = fails.sum() == 1 and (~fails).sum() > 10
        if bad <= _SLIPS * (bad + good) or (bad == 1 and good >= 2) or one_marker:
            raise self.error(
                fails,
                f"is not {noun}, unlike most of its column. Correct it or leave the cell empty, "
                f"or read the column as labels with --nominal {shown(self.source[0].name)}.",
            )
        return False
