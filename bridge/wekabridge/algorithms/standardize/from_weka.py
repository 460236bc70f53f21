from wekabridge.algorithms.standardize.parameters import StandardizeParameters
from wekabridge.java.filters import columns_of
from wekabridge.java.objects import JavaObject, field, floats
from wekabridge.results.filter_parameters import NUMBERS


def read(fitted: JavaObject) -> StandardizeParameters:
    columns = columns_of(fitted, NUMBERS)
    means, deviations = (floats(field(fitted, name))[columns] for name in ("m_Means", "m_StdDevs"))
    return StandardizeParameters(columns, means, deviations)
