"""WEKA's schemes for a numeric class."""

from wekabridge.estimators.base import EngineRegressor
from wekabridge.estimators.schemes import ByOptionString, ByParameters


class NativeRegressor(ByParameters, EngineRegressor):
    """The base of the regressors in ``algorithms``."""


class WekaRegressor(ByOptionString, EngineRegressor):
    """Any of WEKA's schemes for a numeric class, run by WEKA.

    Parameters
    ----------
    spec
        The class and its options, such as "M5P -M 10".
    math
        Whose ``exp`` and ``log`` to use: "platform" (the default), "x86" or "portable".
    jars
        The jars of plug-in schemes.

    Examples
    --------
    >>> import wekabridge as wb
    >>> line = wb.WekaRegressor("M5P").fit([[1], [2], [3], [4], [5]], [3, 5, 7, 9, 11])
    >>> line.predict([[10]]).round(3).tolist()
    [21.0]
    """
