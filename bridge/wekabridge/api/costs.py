"""Cost matrices: what each kind of mistake costs, by actual and then predicted class."""

import os
import re
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from wekabridge.errors import SpecError
from wekabridge.numerics import Floats
from wekabridge_arff import Dataset
from wekabridge_arff.files import FilePath, naming
from wekabridge_arff.numbers import format_number

CostsLike: TypeAlias = ArrayLike | FilePath


def cost_matrix(costs: CostsLike | None, data: Dataset) -> Floats | None:
    """Take rows of numbers, text such as "[0 1; 5 0]", or a file that WEKA has saved."""
    if costs is None:
        return None
    if not data.labels:
        raise SpecError("A cost matrix needs a nominal class.")
    count, given = len(data.labels), costs
    if isinstance(costs, str | os.PathLike):
        given = _rows(os.fspath(costs), count)
    try:
        matrix = np.array(given, dtype=np.float64)
    except ValueError:
        matrix = np.empty(0)
    if matrix.shape != (count, count) or not np.isfinite(matrix).all():
        raise SpecError(
            f"The costs need {count} rows of {count} numbers, one for each of "
            f'{", ".join(data.labels)}, as in "[0 1; 5 0]". A row is an actual class. Got {costs}.'
        )
    return matrix


def costs_text(matrix: Floats) -> str:
    return "[" + "; ".join(" ".join(map(format_number, row)) for row in matrix.tolist()) + "]"


def _rows(text: str, count: int) -> list[list[str]]:
    if not re.match(r"\s*\[|[\d\s.,;+-]+$", text):
        with naming(text):
            text = Path(text).read_text("utf-8-sig")
    lines = re.split(r"[;\n]|\]\s*,\s*\[", re.sub("%.*", "", text))
    rows = list(filter(None, (re.findall(r"[^\s,\[\]]+", line) for line in lines)))
    # WEKA's own file starts with the numbers of rows and columns.
    return rows[1:] if len(rows) == count + 1 and rows[0] == [str(count)] * 2 else rows
