"""The generator that some of WEKA's classes seed from the text of one training row."""

import math

import numpy as np

from wekabridge.numerics import Ints
from wekabridge.numerics.java_random import draw_int, generator
from wekabridge.numerics.java_text import fixed, quoted
from wekabridge_arff import Attribute, Dataset
from wekabridge_arff.dates.bulk import format_dates


def data_seeded(data: Dataset, rows: Ints, seed: int) -> Ints:
    """Return ``Instances.getRandomNumberGenerator(seed)``, for these rows in this order."""
    row = int(rows[draw_int(generator(seed), len(rows))])
    code = 0
    for unit in memoryview(_row_text(data, row).encode("utf-16-le", "surrogatepass")).cast("H"):
        code = (31 * code + unit) % 2**32
    return generator(code - 2**32 * (code >= 2**31) + seed)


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
