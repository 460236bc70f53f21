import numpy as np

from wekabridge.algorithms.nominal_to_binary.parameters import NominalToBinaryParameters
from wekabridge.java.filters import columns_of
from wekabridge.java.objects import JavaObject, field


def read(fitted: JavaObject) -> NominalToBinaryParameters | None:
    if fitted.getSpreadAttributeWeight():
        return None
    columns, rankings = columns_of(fitted, ["nominal"]), None
    is_regression = field(fitted, "m_InputFormat").classAttribute().isNumeric()
    if is_regression and field(fitted, "m_needToTransform"):
        stored = field(fitted, "m_Indices")
        rankings = tuple(np.array(stored[column], dtype=np.int64) for column in columns.tolist())
    return NominalToBinaryParameters(
        columns,
        bool(fitted.getBinaryAttributesNominal()),
        bool(fitted.getTransformAllValues()),
        rankings,
    )
