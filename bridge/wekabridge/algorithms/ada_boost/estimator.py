from dataclasses import dataclass, field

from wekabridge.algorithms.ada_boost.spec import AdaBoostM1Spec
from wekabridge.estimators.base import EnginePredictor
from wekabridge.estimators.classifiers import NativeClassifier


@dataclass(eq=False, repr=False, kw_only=True)
class AdaBoostM1(NativeClassifier):
    """WEKA's AdaBoostM1, in which each classifier attends to the rows that the last got wrong.

    Parameters
    ----------
    classifier
        One of this package's estimators, or WEKA's class and its options (``-W``).
    iterations
        The most classifiers to train (``-I``).
    weight_percent
        Train each on the heaviest rows that hold this percentage of the weight (``-P``).
    resample
        Train each on a sample that is drawn by weight, in place of weighted rows (``-Q``).
    seed
        Decides those samples, or else the classifiers' own seeds (``-S``).
    engine, math, n_jobs
        As in :class:`ZeroR`.

    Examples
    --------
    >>> import wekabridge as wb
    >>> X, y = [[1], [2], [3], [4], [5], [6]], ["out", "out", "in", "in", "out", "out"]
    >>> wb.AdaBoostM1().fit(X, y).predict([[1], [3], [6]]).tolist()
    ['out', 'in', 'out']
    """

    spec_type = AdaBoostM1Spec
    why_weights_are_not_repeats = "rows of weight 0 still offer thresholds"

    classifier: EnginePredictor | str = field(default="DecisionStump", kw_only=False)
    iterations: int = 10
    weight_percent: int = 100
    resample: bool = False
    seed: int = 1
