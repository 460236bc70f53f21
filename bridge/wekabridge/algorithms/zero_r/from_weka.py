from wekabridge.algorithms.zero_r.parameters import ZeroRParameters
from wekabridge.java.objects import JavaObject, field, floats


def read(classifier: JavaObject) -> ZeroRParameters:
    counts = field(classifier, "m_Counts")
    return ZeroRParameters(
        floats([float(field(classifier, "m_ClassValue"))] if counts is None else counts)
    )
