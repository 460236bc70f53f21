"""WEKA's classifiers."""

from wekabridge.estimators.base import EngineClassifier
from wekabridge.estimators.schemes import ByOptionString, ByParameters


class NativeClassifier(ByParameters, EngineClassifier):
    """The base of the classifiers in ``algorithms``."""


class WekaClassifier(ByOptionString, EngineClassifier):
    """Any of WEKA's classifiers, run by WEKA.

    Parameters
    ----------
    spec
        The class and its options, such as "J48 -C 0.1".
    math
        Whose ``exp`` and ``log`` to use: "platform" (the default), "x86" or "portable".
    jars
        The jars of plug-in schemes.

    Examples
    --------
    >>> import wekabridge as wb
    >>> X, y = [[1], [2], [8], [9]], ["low", "low", "high", "high"]
    >>> wb.WekaClassifier("OneR -B 2").fit(X, y).predict([[1.5], [8.5]]).tolist()
    ['low', 'high']
    """
