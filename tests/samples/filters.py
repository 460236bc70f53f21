"""Filters with random options, and awkward data with either kind of class."""

from dataclasses import replace

import numpy as np
from hypothesis import strategies as st
from scipy.sparse import csr_array

import wekabridge as wb
from both_engines import options
from samples.awkward import COLUMN_VALUES, datasets

_RANGES = (["-R 1", "-R 2-last", "-R last,1", "-R 2-1,", "-R 3"], ["-V"])
_BINS = (["-D"], ["-Y"], ["-precision 2", "-precision 12", "-precision -1"], *_RANGES)
_SAMPLES = (["-S 7"], ["-Z 50", "-Z 33.3", "-Z 180"], ["-no-replacement", "-no-replacement -V"])
_CLASS_TOO = ["-unset-class-temporarily"]
_OPTIONS = {
    "Remove": (["-R 1", "-R 2", "-R last,first", "-R 2-last,1", "-R 3,1", "-R 1,1"], ["-V"]),
    "ReplaceMissingValues": (_CLASS_TOO,),
    "Normalize": (["-S 2", "-S -0.3"], ["-T -1", "-T 1e-4"], _CLASS_TOO),
    "Standardize": (_CLASS_TOO,),
    "NumericToNominal": _RANGES,
    "unsupervised.attribute.Discretize": (
        ["-B 1", "-B 2", "-B 4", "-B 0"],
        ["-F", "-F", "-F -M 3", "-F -M 0.7", "-O", "-O"],
        [*_BINS[0], *_CLASS_TOO],
        *_BINS[1:],
    ),
    "supervised.attribute.Discretize": (["-E"], ["-K"], *_BINS),
    "unsupervised.attribute.NominalToBinary": (["-N"], ["-A"], *_RANGES),
    "supervised.attribute.NominalToBinary": (["-N"], ["-A"]),
    "unsupervised.instance.Resample": _SAMPLES,
    "supervised.instance.Resample": (["-B 1", "-B 0.4"], *_SAMPLES),
}
FILTERS = st.one_of(
    *(options(*groups).map(f"{name} {{}}".format) for name, groups in _OPTIONS.items())
)
_DATE = "yyyy-MM-dd HH:mm:ss"


@st.composite
def varied(draw, numeric_class, columns=COLUMN_VALUES, **shape):
    """Now and then a column is of dates, or the rows are sparse."""
    data = draw(datasets(columns, **shape))
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    if draw(numeric_class):
        noise = random.normal(size=len(data)) * draw(st.sampled_from([0, 0.3, 0.3, 5]))
        target = wb.Attribute("class"), data.column(data.class_index) + noise
        data = data.with_columns({data.class_index: target})
    if draw(st.integers(0, 7)) == 7:
        dates = (
            wb.Attribute("day", "date", date_format=_DATE),
            random.integers(0, 9, len(data)) * 9e9,
        )
        data = data.with_columns({data.predictors[0]: dates})
    if draw(st.integers(0, 7)) == 7:
        data = replace(data, values=csr_array(data.values))
    return data
