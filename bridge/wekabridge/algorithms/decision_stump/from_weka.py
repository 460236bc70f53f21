from wekabridge.algorithms.decision_stump.parameters import DecisionStumpParameters
from wekabridge.algorithms.zero_r import from_weka as zero_r
from wekabridge.java.objects import JavaObject, field, floats


def read(classifier: JavaObject) -> DecisionStumpParameters:
    if (fallback := field(classifier, "m_ZeroR")) is not None:
        return DecisionStumpParameters(None, 0.0, zero_r.read(fallback).priors.reshape(1, -1))
    column = int(field(classifier, "m_AttIndex"))
    return DecisionStumpParameters(
        column - (column > field(classifier, "m_Instances").classIndex()),
        float(field(classifier, "m_SplitPoint")),
        floats(field(classifier, "m_Distribution")),
    )
