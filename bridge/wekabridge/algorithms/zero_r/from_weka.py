from wekabridge.algorithms.zero_r.parameters import ZeroRParameters
from wekabridge.java.objects import JavaObject, field, floats


def read(classifier: JavaObject) -> ZeroRParameters:
    return ZeroRParameters(floats(field(classifier, "m_Counts")))
