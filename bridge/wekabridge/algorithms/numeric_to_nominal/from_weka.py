from wekabridge.algorithms.numeric_to_nominal.parameters import NumericToNominalParameters
from wekabridge.java.filters import columns_of
from wekabridge.java.instances import time_zones, to_dataset
from wekabridge.java.objects import JavaObject, field
from wekabridge.results.filter_parameters import NUMBERS


def read(fitted: JavaObject) -> NumericToNominalParameters | None:
    columns = columns_of(fitted, NUMBERS, "m_Cols", class_too=True)
    made = to_dataset(fitted.getOutputFormat()).attributes
    # The native filter writes a date's label in UTC.
    if time_zones(field(fitted, "m_InputFormat")).keys() & {made[each].name for each in columns}:
        return None
    return NumericToNominalParameters(columns, tuple(made[each].labels for each in columns))
