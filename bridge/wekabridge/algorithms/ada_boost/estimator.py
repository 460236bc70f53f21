from dataclasses import dataclass, field, replace
from typing import Any, Self

from wekabridge.algorithms.ada_boost.spec import AdaBoostM1Spec
from wekabridge.estimators.base import EnginePredictor
from wekabridge.estimators.classifiers import NativeClassifier
from wekabridge.estimators.settings import spec_from
from wekabridge.specs import Scheme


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
    >>> X, y = [[1], [2], [3], [4], [5], [6]], ["out", "out", "in", "in", "out", "out"]
    >>> AdaBoostM1().fit(X, y).predict([[1], [3], [6]]).tolist()
    ['out', 'in', 'out']
    """

    spec_type = AdaBoostM1Spec
    why_weights_are_not_repeats = "rows of weight 0 still offer thresholds"

    classifier: EnginePredictor | str = field(default="DecisionStump", kw_only=False)
    iterations: int = 10
    weight_percent: int = 100
    resample: bool = False
    seed: int = 1

    @classmethod
    def from_options(cls, options: str, **parameters: Any) -> Self:
        estimator = super().from_options(options, **parameters)
        if isinstance(base := vars(estimator)["classifier"], Scheme):
            estimator.classifier = str(base)
        return estimator

    def _scheme(self) -> Scheme:
        settings = dict(vars(self))
        base = settings.pop("classifier")
        scheme = Scheme.of(base.to_options() if isinstance(base, EnginePredictor) else base)
        return replace(spec_from(AdaBoostM1Spec, settings), classifier=scheme).to_scheme()
