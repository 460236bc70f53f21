"""The two-level coding of the Wisconsin data that Kharya and Soni used.

It is F. Coenen's LUCS-KDD file breast.D20.N699.C2.num, in which attribute i, counting from 0,
has the items 2i + 1 (low) and 2i + 2 (high).
"""

import numpy as np

from wekabridge.datasets import load_wisconsin
from wekabridge_arff import Attribute, Dataset

LEVELS = ("low", "high")

#: The least score that is coded high. Four attributes are therefore never low.
_HIGH_FROM = {
    "clump_thickness": 4,
    "cell_size": 2,
    "cell_shape": 2,
    "marginal_adhesion": 2,
    "epithelial_cell_size": 1,
    "bare_nuclei": 1,
    "bland_chromatin": 2,
    "normal_nucleoli": 1,
    "mitoses": 1,
}


def coded_wisconsin() -> Dataset:
    """Return all 699 rows, with each score as low or high. A missing score stays missing."""
    data = load_wisconsin()
    scores = data.keep([data.index_of(name) for name in _HIGH_FROM]).dense()
    levels = np.where(np.isnan(scores), np.nan, scores >= np.array([*_HIGH_FROM.values()]))
    return Dataset(
        [*(Attribute(name, "nominal", LEVELS) for name in _HIGH_FROM), data.class_attribute],
        np.column_stack([levels, data.column(data.class_index)]),
        relation="wisconsin-coded",
    )
