import numpy as np

from wekabridge.algorithms.remove.parameters import RemoveParameters
from wekabridge.java.objects import JavaObject, field
from wekabridge.specs import kept_order


def read(fitted: JavaObject) -> RemoveParameters:
    columns = tuple(range(field(fitted, "m_InputFormat").numAttributes()))
    kept = kept_order(columns, list(field(fitted, "m_SelectedAttributes")))
    return RemoveParameters(np.array(kept, dtype=np.int64))
