from dataclasses import dataclass

from sklearn.utils.validation import check_is_fitted

from wekabridge.algorithms.bagging.estimator import BagsEstimator
from wekabridge.algorithms.random_forest.spec import RandomForestSpec
from wekabridge.algorithms.random_tree.estimator import RandomTreeEstimator
from wekabridge.estimators.classifiers import NativeClassifier
from wekabridge.estimators.regressors import NativeRegressor
from wekabridge.numerics import Floats


@dataclass(eq=False, repr=False, kw_only=True)
class _Forest(BagsEstimator, RandomTreeEstimator):
    spec_type = RandomForestSpec

    iterations: int = 100
    attribute_importance: bool = False

    @property
    def feature_importances_(self) -> Floats:
        """Each attribute's mean gain over the nodes that test it. They do not add up to 1."""
        check_is_fitted(self, "model_")
        if (importance := getattr(self.model_.parameters, "importance", None)) is None:
            raise AttributeError("feature_importances_ needs a fit with attribute_importance=True.")
        scores: Floats = importance.scores.copy()
        return scores


class RandomForest(_Forest, NativeClassifier):
    """WEKA's RandomForest, which averages RandomTrees that are each grown on a random sample.

    Parameters
    ----------
    iterations
        The number of trees (``-I``).
    attribute_importance
        Score the attributes, for ``feature_importances_`` (``-attribute-importance``).
    bag_percent
        The size of each sample, as a percentage of the training rows (``-P``).
    out_of_bag
        Test each member on the rows that it did not draw, for ``oob_error_`` (``-O``).
    print_members
        Show every member in the printed model (``-print``).
    seed
        Decides the samples, and the members' own seeds (``-S``).
    features
        How many attributes each node tries (``-K``). 0 means log2 of their number, plus 1.
    min_weight
        A node with less than twice this weight is a leaf (``-M``).
    min_variance
        A node with less than this share of the class's variance is a leaf (``-V``).
    max_depth
        The most tests from the root to a leaf, or 0 for no limit (``-depth``).
    backfit_folds
        Hold out one of this many folds, and take the leaves' answers from it (``-N``).
    allow_unclassified
        Give no answer at a leaf that no training row reached (``-U``).
    random_ties
        Of attributes that tie, take the first drawn, not the first in the data (``-B``).
    decimal_places
        How many the printed model shows (``-num-decimal-places``).
    engine, math, n_jobs
        As in :class:`ZeroR`.

    Examples
    --------
    >>> import wekabridge as wb
    >>> X, y = [[0], [1], [2], [10], [11], [12]] * 5, ["low"] * 3 + ["high"] * 3
    >>> wb.RandomForest().fit(X, y * 5).predict([[0.5], [11.5]]).tolist()
    ['low', 'high']
    """


class RandomForestRegressor(_Forest, NativeRegressor):
    """WEKA's RandomForest, for a numeric class.

    Parameters
    ----------
    iterations, attribute_importance, bag_percent, out_of_bag, print_members, seed, decimal_places
        As in :class:`RandomForest`.
    features, min_weight, min_variance, max_depth, backfit_folds, allow_unclassified, random_ties
        As in :class:`RandomForest`.
    engine, math, n_jobs
        As in :class:`ZeroR`.

    Examples
    --------
    >>> import wekabridge as wb
    >>> X, y = [[0], [1], [2], [10], [11], [12]] * 5, [1, 1, 1, 5, 5, 5] * 5
    >>> wb.RandomForestRegressor().fit(X, y).predict([[0.5], [11.5]]).tolist()
    [1.0, 5.0]
    """
