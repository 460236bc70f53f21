import numpy as np

from wekabridge.algorithms.replace_missing_values.parameters import ReplaceMissingValuesParameters
from wekabridge.java.filters import columns_of
from wekabridge.java.objects import JavaObject, field, floats
from wekabridge.results.filter_parameters import NUMBERS


def read(fitted: JavaObject) -> ReplaceMissingValuesParameters:
    stored = floats(field(fitted, "m_ModesAndMeans"))
    columns = columns_of(fitted, (*NUMBERS, "nominal"))
    replacements = np.full(len(stored), np.nan)
    replacements[columns] = stored[columns]
    return ReplaceMissingValuesParameters(replacements)
