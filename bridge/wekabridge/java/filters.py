"""Reading which attributes one of WEKA's fitted filters acts on."""

from collections.abc import Sequence

import numpy as np

from wekabridge.java.instances import to_dataset
from wekabridge.java.objects import JavaObject, field
from wekabridge.numerics import Ints


def columns_of(
    fitted: JavaObject, kinds: Sequence[str], ranges: str | None = None, *, class_too: bool = False
) -> Ints:
    """Return the input's predictors of some kinds, within the Range in the field ``ranges``."""
    header = field(fitted, "m_InputFormat")
    chosen = field(fitted, ranges) if ranges else None
    columns = [
        column
        for column, attribute in enumerate(to_dataset(header).attributes)
        if attribute.kind in kinds
        and (class_too or column != header.classIndex())
        and (chosen is None or chosen.isInRange(column))
    ]
    return np.array(columns, dtype=np.int64)
