"""WEKA's cross-validation folds."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from sklearn.model_selection import BaseCrossValidator
from sklearn.utils.multiclass import type_of_target
from sklearn.utils.validation import check_consistent_length

from wekabridge.estimators.settings import plain
from wekabridge.estimators.targets import encode_target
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
        classes = None if y is None or _is_continuous(y) else encode_target(y).codes
        yield from cross_validation(count, classes, self.n_splits, generator(self.seed))


def _is_continuous(y: Any) -> bool:
    dtype = y.dtype if hasattr(y, "dtype") else np.asarray(y).dtype
    return bool(dtype.kind == "f" and type_of_target(y).startswith("continuous"))
