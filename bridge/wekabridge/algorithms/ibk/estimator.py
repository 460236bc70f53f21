from dataclasses import dataclass

from wekabridge.algorithms.ibk.spec import IBkSpec
from wekabridge.estimators.classifiers import NativeClassifier
from wekabridge.estimators.regressors import NativeRegressor
from wekabridge.estimators.schemes import ByParameters


@dataclass(eq=False, repr=False, kw_only=True)
class _Neighbours(ByParameters):
    spec_type = IBkSpec
    why_weights_are_not_repeats = "a row is one neighbour, whatever its weight"

    neighbours: int = 1
    window: int = 0
    weight_by_inverse: bool = False
    weight_by_similarity: bool = False
    cross_validate: bool = False
    mean_squared: bool = False
    distance: str = "EuclideanDistance"
    normalize: bool = True


class IBk(_Neighbours, NativeClassifier):
    """WEKA's IBk, in which the nearest training rows vote.

    As in WEKA, a value outside the training range widens that range for the rows after it in the
    same call. The next call starts afresh.

    Parameters
    ----------
    neighbours
        How many rows vote, besides those that tie with the last (``-K``).
    window
        If positive, keep only so many of the last training rows (``-W``).
    weight_by_inverse, weight_by_similarity
        Weight a vote by 1 / distance (``-I``), or by 1 - distance (``-F``).
    cross_validate
        Choose the best number of neighbours, up to ``neighbours``, by leaving one out (``-X``).
    mean_squared
        Make that choice by the squared error, if the class is numeric (``-E``).
    distance
        "EuclideanDistance" or "ManhattanDistance".
    normalize
        Scale each numeric attribute by its range. The distance's ``-D`` turns this off.
    engine, math, n_jobs
        As in :class:`ZeroR`.

    Examples
    --------
    >>> import wekabridge as wb
    >>> wb.IBk(neighbours=2).fit([[0], [1], [8], [9]], ["a", "a", "b", "b"]).predict([[7]]).tolist()
    ['b']
    """


class IBkRegressor(_Neighbours, NativeRegressor):
    """WEKA's IBk for a numeric class, which predicts the mean of the nearest training rows.

    Parameters
    ----------
    neighbours, window, weight_by_inverse, weight_by_similarity, cross_validate, mean_squared
        As in :class:`IBk`.
    distance, normalize, engine, math, n_jobs
        As in :class:`IBk`.

    Examples
    --------
    >>> import wekabridge as wb
    >>> model = wb.IBkRegressor(neighbours=2).fit([[0], [1], [8], [9]], [1, 2, 5, 6])
    >>> model.predict([[7]]).tolist()
    [5.5]
    """
