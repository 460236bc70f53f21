import numpy as np

from wekabridge.algorithms.normalize.parameters import NormalizeParameters
from wekabridge.java.filters import columns_of
from wekabridge.java.objects import JavaObject, floats
from wekabridge.results.filter_parameters import NUMBERS


def read(fitted: JavaObject) -> NormalizeParameters:
    columns = columns_of(fitted, NUMBERS)
    minima, maxima = floats(fitted.getMinArray())[columns], floats(fitted.getMaxArray())[columns]
    maxima[np.isnan(minima)] = np.nan
    scale, translation = float(fitted.getScale()), float(fitted.getTranslation())
    return NormalizeParameters(columns, minima, maxima, scale, translation)
