from dataclasses import dataclass
from typing import Any

from wekabridge.algorithms.decision_stump.spec import DecisionStumpSpec
from wekabridge.estimators.classifiers import NativeClassifier
from wekabridge.estimators.regressors import NativeRegressor
from wekabridge.estimators.schemes import ByParameters


@dataclass(eq=False, repr=False, kw_only=True)
class _Stump(ByParameters):
    spec_type = DecisionStumpSpec
    why_weights_are_not_repeats = "rows of weight 0 still offer thresholds"

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        (tags.classifier_tags or tags.regressor_tags).poor_score = True
        return tags


class DecisionStump(_Stump, NativeClassifier):
    """WEKA's DecisionStump: the one test that most lowers the entropy of the classes.

    Parameters
    ----------
    engine, math, n_jobs
        As in :class:`ZeroR`.

    Examples
    --------
    >>> import wekabridge as wb
    >>> stump = wb.DecisionStump().fit([[1], [2], [8], [9]], ["low", "low", "high", "high"])
    >>> stump.predict([[5], [6]]).tolist()
    ['low', 'high']
    """


class DecisionStumpRegressor(_Stump, NativeRegressor):
    """WEKA's DecisionStump for a numeric class: the one test that most lowers the squared error.

    Parameters
    ----------
    engine, math, n_jobs
        As in :class:`ZeroR`.

    Examples
    --------
    >>> import wekabridge as wb
    >>> stump = wb.DecisionStumpRegressor().fit([[1], [2], [8], [9]], [1, 2, 10, 20])
    >>> stump.predict([[9]]).tolist()
    [20.0]
    """
