from wekabridge.algorithms.nominal_to_binary.parameters import NominalToBinaryParameters
from wekabridge.java.filters import columns_of
from wekabridge.java.objects import JavaObject


def read(fitted: JavaObject) -> NominalToBinaryParameters | None:
    if fitted.getSpreadAttributeWeight():
        return None
    return NominalToBinaryParameters(
        columns_of(fitted, ["nominal"], "m_Columns"),
        bool(fitted.getBinaryAttributesNominal()),
        bool(fitted.getTransformAllValues()),
    )
