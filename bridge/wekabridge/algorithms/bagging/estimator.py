from dataclasses import dataclass, field
from typing import ClassVar

from sklearn.utils.validation import check_is_fitted

from wekabridge.algorithms.bagging.spec import BaggingSpec
from wekabridge.estimators.base import EnginePredictor
from wekabridge.estimators.classifiers import NativeClassifier
from wekabridge.estimators.regressors import NativeRegressor
from wekabridge.estimators.schemes import ByParameters
from wekabridge.specs import Spec


@dataclass(eq=False, repr=False, kw_only=True)
class BagsEstimator(ByParameters):
    why_weights_are_not_repeats = "the number of rows decides the random draws"

    bag_percent: int = 100
    out_of_bag: bool = False
    print_members: bool = False
    seed: int = 1

    @property
    def oob_error_(self) -> float:
        """The error rate on rows left out of the bags, or a numeric class's mean absolute error."""
        check_is_fitted(self, "model_")
        if (out_of_bag := getattr(self.model_.parameters, "out_of_bag", None)) is None:
            raise AttributeError("oob_error_ needs a fit with out_of_bag=True.")
        return float(out_of_bag.error)


@dataclass(eq=False, repr=False, kw_only=True)
class _Bagging(BagsEstimator):
    spec_type: ClassVar[type[Spec]] = BaggingSpec

    classifier: EnginePredictor | str = field(default="REPTree", kw_only=False)
    iterations: int = 10
    copies_as_weights: bool = False


class Bagging(_Bagging, NativeClassifier):
    """WEKA's Bagging, which averages classifiers that are each trained on a random sample.

    Parameters
    ----------
    classifier
        One of this package's estimators, or WEKA's class and its options (``-W``).
    iterations
        The number of members (``-I``).
    copies_as_weights
        Give a row that is drawn twice a weight of 2 (``-represent-copies-using-weights``).
    bag_percent
        The size of each sample, as a percentage of the training rows (``-P``).
    out_of_bag
        Test each member on the rows that it did not draw, for ``oob_error_`` (``-O``).
    print_members
        Show every member in the printed model (``-print``).
    seed
        Decides the samples, and the members' own seeds (``-S``).
    engine, math, n_jobs
        As in :class:`ZeroR`.

    Examples
    --------
    >>> import wekabridge as wb
    >>> X, y = [[0], [1], [2], [10], [11], [12]] * 5, ["low"] * 3 + ["high"] * 3
    >>> wb.Bagging().fit(X, y * 5).predict([[0.5], [11.5]]).tolist()
    ['low', 'high']
    """


class BaggingRegressor(_Bagging, NativeRegressor):
    """WEKA's Bagging, for a numeric class.

    Parameters
    ----------
    classifier, iterations, copies_as_weights, bag_percent, out_of_bag, print_members, seed
        As in :class:`Bagging`.
    engine, math, n_jobs
        As in :class:`ZeroR`.

    Examples
    --------
    >>> import wekabridge as wb
    >>> X, y = [[0], [1], [2], [10], [11], [12]] * 5, [1, 1, 1, 5, 5, 5] * 5
    >>> wb.BaggingRegressor().fit(X, y).predict([[0.5], [11.5]]).tolist()
    [1.0, 5.0]
    """
