from dataclasses import replace

import numpy as np

from wekabridge.algorithms.linear_regression.parameters import (
    MOST_DECIMALS,
    LinearRegressionParameters,
)
from wekabridge.algorithms.supervised_nominal_to_binary import from_weka as nominal_to_binary
from wekabridge.java.objects import JavaObject, field, floats


def read(classifier: JavaObject) -> LinearRegressionParameters | None:
    """WEKA counts the class among the columns, and the parameters do not."""
    if field(classifier, "m_checksTurnedOff"):
        return None
    *coefficients, intercept = floats(field(classifier, "m_Coefficients")).tolist()
    chosen = np.flatnonzero(np.array(field(classifier, "m_SelectedAttributes")))
    indicators, replacements = None, np.empty(0)
    if not field(classifier, "m_isZeroR"):
        transform = field(classifier, "m_TransformFilter")
        indicators = nominal_to_binary.read(transform)
        assert indicators is not None
        follows = indicators.columns > field(transform, "m_InputFormat").classIndex()
        indicators = replace(indicators, columns=indicators.columns - follows)
        replacements = floats(field(field(classifier, "m_MissingFilter"), "m_ModesAndMeans"))[
            chosen
        ]
    return LinearRegressionParameters(
        indicators,
        chosen - (chosen > int(field(classifier, "m_ClassIndex"))),
        replacements,
        np.array(coefficients),
        intercept,
        min(max(int(classifier.getNumDecimalPlaces()), 0), MOST_DECIMALS),
    )
