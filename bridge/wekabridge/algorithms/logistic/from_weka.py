import numpy as np

from wekabridge.algorithms.logistic.parameters import LogisticParameters
from wekabridge.algorithms.preparation import Preparation
from wekabridge.algorithms.replace_missing_values import from_weka as replace_missing_values
from wekabridge.algorithms.replace_missing_values.parameters import ReplaceMissingValuesParameters
from wekabridge.java.instances import attribute_names, predictors_of
from wekabridge.java.objects import JavaObject, field, floats, java


def read(classifier: JavaObject) -> LogisticParameters:
    """Whichever optimiser found the coefficients, they predict alike."""
    removing = field(classifier, "m_AttFilter")
    given = field(removing, "m_InputFormat")
    names, left = attribute_names(given), set(attribute_names(removing.getOutputFormat()))
    kept = np.flatnonzero([names[column] in left for column in predictors_of(given)])
    coefficients = floats(classifier.coefficients()).T.copy()
    return LogisticParameters(
        Preparation(read_filling(field(classifier, "m_ReplaceMissingValues")), kept),
        coefficients,
        np.vectorize(java("java.lang.Math").exp, otypes=[float])(coefficients[:, 1:]),
        float(classifier.getRidge()),
        int(classifier.getNumDecimalPlaces()),
    )


def read_filling(fitted: JavaObject) -> ReplaceMissingValuesParameters:
    """Read a ReplaceMissingValues, without the class's column."""
    replacements = replace_missing_values.read(fitted).replacements
    return ReplaceMissingValuesParameters(
        replacements[predictors_of(field(fitted, "m_InputFormat"))]
    )
