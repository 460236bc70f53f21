"""WEKA's cross-validation folds."""

from collections.abc import Iterator
from typing import Any

from sklearn.model_selection import BaseCrossValidator
from sklearn.utils.validation import check_consistent_length

from wekabridge.estimators.settings import plain
from wekabridge.estimators.targets import encode_target, has_fractions
from wekabridge.numerics import Ints
from wekabridge.numerics.java_random import generator
from wekabridge.specs import CrossValidation
from wekabridge.training.folds import cross_validation


class WekaKFold(BaseCrossValidator):  # type: ignore[misc]
    """The folds of WEKA's cross-validation, with the training rows in WEKA's shuffled order.

    As in WEKA, they are stratified when ``y`` is classes, and not when it is absent or continuous.

    Parameters
    ----------
    n_splits
        The number of folds.
    seed
        WEKA's seed for the cross-validation.

    Examples
    --------
    >>> import wekabridge as wb
    >>> X, y = [[0], [1], [2], [3], [4], [5]], ["a", "a", "a", "b", "b", "b"]
    >>> [sorted(y[row] for row in test) for _, test in wb.WekaKFold(3).split(X, y)]
    [['a', 'b'], ['a', 'b'], ['a', 'b']]
    """

    def __init__(self, n_splits: int = 10, *, seed: int = 1) -> None:
        mode = CrossValidation(plain("n_splits", n_splits, int), plain("seed", seed, int))
        self.n_splits, self.seed = mode.folds, mode.seed

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        return self.n_splits

    def split(self, X: Any, y: Any = None, groups: Any = None) -> Iterator[tuple[Ints, Ints]]:
        """Yield each fold's training rows and test rows. ``groups`` plays no part."""
        check_consistent_length(X, y)
        count = X.shape[0] if hasattr(X, "shape") else len(X)
        classes = None if y is None or has_fractions(y) else encode_target(y).codes
        yield from cross_validation(count, classes, self.n_splits, generator(self.seed))
