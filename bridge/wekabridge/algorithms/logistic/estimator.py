from dataclasses import dataclass

from wekabridge.algorithms.logistic.spec import LogisticSpec
from wekabridge.estimators.classifiers import NativeClassifier


@dataclass(eq=False, repr=False, kw_only=True)
class Logistic(NativeClassifier):
    """WEKA's multinomial logistic regression, with WEKA's own optimiser.

    Parameters
    ----------
    ridge
        The penalty on the square of each coefficient (``-R``).
    max_iterations
        The most steps that the optimiser takes, or -1 for as many as it needs (``-M``).
    standardize
        Standardize the attributes while training. ``-S`` turns this off.
    decimals
        The decimal places of the printed model (``-num-decimal-places``).
    engine, math, n_jobs
        As in :class:`ZeroR`.

    Examples
    --------
    >>> import wekabridge as wb
    >>> wb.Logistic(ridge=1).fit([[0], [1], [8], [9]], ["a", "a", "b", "b"]).predict([[7]]).tolist()
    ['b']
    """

    spec_type = LogisticSpec
    why_weights_are_not_repeats = "the optimiser starts from counts of rows, whatever their weights"

    ridge: float = 1e-8
    max_iterations: int = -1
    standardize: bool = True
    decimals: int = 4
