from dataclasses import dataclass
from typing import ClassVar

from wekabridge.algorithms.random_tree.spec import RandomTreeSpec
from wekabridge.estimators.classifiers import NativeClassifier
from wekabridge.estimators.regressors import NativeRegressor
from wekabridge.estimators.schemes import ByParameters
from wekabridge.specs import Spec


@dataclass(eq=False, repr=False, kw_only=True)
class RandomTreeEstimator(ByParameters):
    spec_type: ClassVar[type[Spec]] = RandomTreeSpec
    why_weights_are_not_repeats = "the number of rows decides the random draws"

    features: int = 0
    min_weight: float = 1.0
    min_variance: float = 0.001
    seed: int = 1
    max_depth: int = 0
    backfit_folds: int = 0
    allow_unclassified: bool = False
    random_ties: bool = False
    decimal_places: int = 2


class RandomTree(RandomTreeEstimator, NativeClassifier):
    """WEKA's RandomTree, an unpruned tree that tries a few random attributes at each node.

    Parameters
    ----------
    features
        How many attributes each node tries (``-K``). 0 means log2 of their number, plus 1.
    min_weight
        A node with less than twice this weight is a leaf (``-M``).
    min_variance
        A node with less than this share of the class's variance is a leaf (``-V``).
    seed
        With the text of one training row, it decides the draws (``-S``).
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
    >>> wb.RandomTree().fit(X, y * 5).predict([[0.5], [11.5]]).tolist()
    ['low', 'high']
    """


class RandomTreeRegressor(RandomTreeEstimator, NativeRegressor):
    """WEKA's RandomTree, for a numeric class.

    Parameters
    ----------
    features, min_weight, min_variance, seed, max_depth, backfit_folds, allow_unclassified
        As in :class:`RandomTree`.
    random_ties, decimal_places
        As in :class:`RandomTree`.
    engine, math, n_jobs
        As in :class:`ZeroR`.

    Examples
    --------
    >>> import wekabridge as wb
    >>> X, y = [[0], [1], [2], [10], [11], [12]] * 5, [1, 1, 1, 5, 5, 5] * 5
    >>> wb.RandomTreeRegressor().fit(X, y).predict([[0.5], [11.5]]).tolist()
    [1.0, 5.0]
    """
