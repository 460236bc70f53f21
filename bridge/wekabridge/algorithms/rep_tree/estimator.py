from dataclasses import dataclass
from typing import ClassVar

from wekabridge.algorithms.rep_tree.spec import REPTreeSpec
from wekabridge.estimators.classifiers import NativeClassifier
from wekabridge.estimators.regressors import NativeRegressor
from wekabridge.estimators.schemes import ByParameters
from wekabridge.specs import Spec


@dataclass(eq=False, repr=False, kw_only=True)
class _REPTree(ByParameters):
    spec_type: ClassVar[type[Spec]] = REPTreeSpec
    why_weights_are_not_repeats = "the number of rows decides which of them are held out"

    min_weight: int = 2
    min_variance: float = 0.001
    folds: int = 3
    seed: int = 1
    max_depth: int = -1
    prune: bool = True
    initial_count: float = 0.0
    spread_initial_count: bool = False
    decimal_places: int = 2


class REPTree(_REPTree, NativeClassifier):
    """WEKA's REPTree, which is grown on most of the rows and pruned on the rest.

    Parameters
    ----------
    min_weight
        A split needs two branches with at least this weight (``-M``).
    min_variance
        A node with less than this share of the class's variance is a leaf (``-V``).
    folds
        One of this many folds is held out for pruning (``-N``).
    seed
        Decides the folds (``-S``).
    max_depth
        The most tests from the root to a leaf, or -1 for no limit (``-L``).
    prune
        Hold rows out, and prune on them (off with ``-P``).
    initial_count
        Is added to each class's weight in a leaf (``-I``).
    spread_initial_count
        Divide that count among the classes (``-R``).
    decimal_places
        How many the printed model shows (``-num-decimal-places``).
    engine, math, n_jobs
        As in :class:`ZeroR`.

    Examples
    --------
    >>> import wekabridge as wb
    >>> X, y = [[0], [1], [2], [10], [11], [12]] * 5, ["low"] * 3 + ["high"] * 3
    >>> wb.REPTree().fit(X, y * 5).predict([[0.5], [11.5]]).tolist()
    ['low', 'high']
    """


class REPTreeRegressor(_REPTree, NativeRegressor):
    """WEKA's REPTree, for a numeric class.

    Parameters
    ----------
    min_weight, min_variance, folds, seed, max_depth, prune, initial_count
        As in :class:`REPTree`.
    spread_initial_count, decimal_places
        As in :class:`REPTree`.
    engine, math, n_jobs
        As in :class:`ZeroR`.

    Examples
    --------
    >>> import wekabridge as wb
    >>> X, y = [[0], [1], [2], [10], [11], [12]] * 5, [1, 1, 1, 5, 5, 5] * 5
    >>> wb.REPTreeRegressor().fit(X, y).predict([[0.5], [11.5]]).tolist()
    [1.0, 5.0]
    """
