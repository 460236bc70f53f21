"""The generator that some of WEKA's classes seed from the text of one training row."""

import math

import numpy as np

from wekabridge.numerics import Floats, Ints
from wekabridge.numerics.compile import inlined, lean_kernel
from wekabridge.numerics.java_random import draw_int, generator, next_int
from wekabridge.numerics.java_text import fixed, quoted
from wekabridge.training.table import Subset, Table
from wekabridge_arff import Attribute, Dataset
from wekabridge_arff.dates.bulk import format_dates

_HASH_MASK = 2**32 - 1
_NUMBER, _OTHER = -1, -2
_COMMA, _MINUS, _POINT, _QUESTION_MARK, _ZERO = b",-.?0"


def data_seeded(data: Dataset, rows: Ints, seed: int) -> Ints:
    """Return ``Instances.getRandomNumberGenerator(seed)``, for these rows in this order."""
    row = int(rows[draw_int(generator(seed), len(rows))])
    return _seeded(_hash(_row_text(data, row))[0], seed)


class Seeder:
    """Gives :func:`data_seeded` of a table's tasks, quickly enough for each tree of a forest."""

    def __init__(self, table: Table) -> None:
        self._table = table
        labels = [each.labels if each.kind == "nominal" else () for each in table.attributes]
        hashes = [_hash(quoted(label)) for own in labels for label in own]
        self._label_hashes = np.array(hashes, dtype=np.int64).reshape(-1, 2)
        kinds = np.array([each.kind for each in table.attributes])
        starts = np.cumsum([0, *map(len, labels)])[:-1]
        self._first_labels = np.where(kinds == "nominal", starts, _NUMBER)
        self._first_labels[~np.isin(kinds, ("nominal", "numeric"))] = _OTHER
        self._last = table.predictors, np.arange(len(table.attributes))

    def generator(self, columns: Subset, rows: Ints, seed: int) -> Ints:
        last_columns, written = self._last
        if columns is not last_columns:
            # The class moves to the end of the row if any attribute has gone.
            written = np.array([*columns, self._table.data.class_index])
            if columns == self._table.predictors:
                written.sort()
            self._last = columns, written
        table, code = self._table, _OTHER
        if not table.data.is_sparse:
            labels = self._first_labels, self._label_hashes
            code = _hash_drawn_row(generator(seed), rows, table.columns, written, *labels)
        if code == _OTHER:
            row = int(rows[draw_int(generator(seed), len(rows))])
            code = _hash(_row_text(table.data.take([row]).keep(written.tolist()), 0))[0]
        return _seeded(code, seed)


def _seeded(code: int, seed: int) -> Ints:
    return generator(code - 2**32 * (code >= 2**31) + seed)


def _hash(text: str) -> tuple[int, int]:
    """Return ``String.hashCode``, and the factor by which the text raises the hash before it."""
    code, units = 0, memoryview(text.encode("utf-16-le", "surrogatepass")).cast("H")
    for unit in units:
        code = (31 * code + unit) & _HASH_MASK
    return code, pow(31, len(units), 2**32)


@lean_kernel
def _hash_drawn_row(
    random: Ints, rows: Ints, values: Floats, written: Ints, first_labels: Ints, label_hashes: Ints
) -> int:
    """Hash a row's text without writing it. Dates and numbers from 1e9 give ``_OTHER``."""
    row, code = rows[next_int(random, len(rows))], 0
    for position in range(len(written)):
        cell, first_label = values[written[position], row], first_labels[written[position]]
        code = 31 * code + _COMMA if position else 0
        if cell != cell:
            code = 31 * code + _QUESTION_MARK
        elif first_label >= 0:
            label = first_label + int(cell)
            code = (code * label_hashes[label, 1] + label_hashes[label, 0]) & _HASH_MASK
        elif first_label == _NUMBER and -1e9 < cell < 1e9:
            code = _with_number(code, cell)
        else:
            return _OTHER
        code &= _HASH_MASK
    return code


@inlined
def _with_number(code: int, value: float) -> int:
    """Continue a hash with ``fixed(value, 6)``."""
    if math.copysign(1.0, value) < 0:
        code, value = 31 * code + _MINUS, -value
    scaled = value * 1e6
    millionths = int(scaled)
    # A product that ends in a half may have been rounded to it. Its two halves are exact.
    spread = value * (2.0**27 + 1)
    high = spread - (spread - value)
    lost = (high * 1e6 - scaled) + (value - high) * 1e6
    millionths += scaled - millionths > 0.5 or (scaled - millionths == 0.5 and lost >= 0)
    place = 10**6
    while place * 10 <= millionths:
        place *= 10
    while place >= 10**6 or millionths:
        if place == 10**5:
            code = 31 * code + _POINT
        code = (31 * code + _ZERO + millionths // place) & _HASH_MASK
        millionths, place = millionths % place, place // 10
    return code


def _row_text(data: Dataset, row: int) -> str:
    if not data.is_sparse:
        return ",".join(map(_cell_text, data.attributes, data.values[row].tolist()))
    cells = enumerate(data.take([row]).dense()[0].tolist())
    stored = (f"{i} {_cell_text(data.attributes[i], cell)}" for i, cell in cells if cell != 0)
    return "{" + ",".join(stored) + "}"


def _cell_text(attribute: Attribute, cell: float) -> str:
    if math.isnan(cell):
        return "?"
    if attribute.kind == "numeric":
        return fixed(cell, 6)
    if attribute.date_format is not None:
        return quoted(format_dates(attribute.date_format, np.array([cell]))[0])
    return quoted(attribute.labels[int(cell)])
