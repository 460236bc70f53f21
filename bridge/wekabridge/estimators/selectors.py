"""WEKA's attribute selection."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.feature_selection import SelectorMixin
from sklearn.utils.validation import check_is_fitted

from wekabridge.api import make_selector, open_engine
from wekabridge.errors import UnsupportedError
from wekabridge.estimators.base import EngineEstimator
from wekabridge.estimators.features import checked, holds_numbers
from wekabridge.estimators.settings import plain
from wekabridge.estimators.targets import Target, has_fractions
from wekabridge.results import Selection
from wekabridge.specs import Math
from wekabridge_arff import Dataset
from wekabridge_arff.files import FilePath


class EngineSelector(SelectorMixin, EngineEstimator):  # type: ignore[misc]
    """A selection of columns.

    Attributes
    ----------
    support_
        Whether each column is selected.
    merit_
        The selected subset's merit, or NaN after a ranking.
    merits_
        The merit of each subset that the search revealed, by its columns' names, in search order.
    selection_
        The whole :class:`Selection`, with any ranking.
    """

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Select. Categorical, text and boolean columns are nominal, and NaN is missing."""
        X = checked(self, X, reset=True)
        if self._has_numeric_class(y):
            selection = self._select(X, self._numeric_training_data(X, y, sample_weight), None)
        else:
            selection = self._select(X, *self._training_data(X, y, sample_weight))
        if len(selection.indices) != len(selection.selected):
            raise UnsupportedError(
                "This evaluator makes new attributes, and a selector can only keep columns. "
                "Put it in a WekaClassifier, as AttributeSelectedClassifier's -E."
            )
        self.selection_, self.merit_ = selection, selection.merit
        self.__dict__.pop("merits_", None)
        self.support_ = np.isin(np.arange(self.n_features_in_), selection.indices)
        return self

    @cached_property
    def merits_(self) -> dict[tuple[str, ...], float]:
        return {step.subset: step.merit for step in self.selection_.trace}

    def to_options(self) -> tuple[str, str]:
        """Return the option strings of the evaluator and the search."""
        raise NotImplementedError

    def transform(self, X: Any) -> Any:
        """Keep the selected columns. A frame with nominal columns stays one, with its types."""
        check_is_fitted(self, "support_")
        if isinstance(X, pd.DataFrame) and not all(map(holds_numbers, X.dtypes)):
            return checked(self, X, reset=False).iloc[:, self.support_]
        return super().transform(X)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags

    def _get_support_mask(self) -> NDArray[np.bool_]:
        check_is_fitted(self, "support_")
        return self.support_

    def _has_numeric_class(self, y: Any) -> bool:
        """A selector that takes both kinds of class has the parameter ``numeric_class``."""
        stated = getattr(self, "numeric_class", False)
        return has_fractions(y) if stated is None else plain("numeric_class", stated, bool)

    def _select(self, X: Any, data: Dataset, target: Target | None) -> Selection:
        return self._ask_engine(data, *self.to_options(), detailed=True)

    def _ask_engine(self, data: Dataset, evaluator: str, search: str, detailed: bool) -> Selection:
        engine = open_engine(**self._engine_options())
        selector = make_selector(data, evaluator, search)
        # Before a classifier, WEKA gives most evaluators a sample drawn by the weights.
        return engine.select(data, selector, detailed=detailed, sample=True)


@dataclass(eq=False, repr=False, kw_only=True)
class WekaSelector(EngineSelector):
    """Any of WEKA's attribute evaluators and searches, run by WEKA.

    Parameters
    ----------
    evaluator
        The class and its options, such as "InfoGainAttributeEval".
    search
        The class and its options, such as "Ranker -N 5".
    numeric_class
        Whether ``y`` is a measurement and not a label. By default it is if it has fractions.
    math
        Whose ``exp`` and ``log`` to use: "platform" (the default), "x86" or "portable".
    jars
        The jars of plug-in schemes.

    Examples
    --------
    >>> import wekabridge as wb
    >>> X, y = [[0, 1], [1, 1], [0, 2], [1, 2]] * 5, ["no", "no", "yes", "yes"] * 5
    >>> wb.WekaSelector("ReliefFAttributeEval", "Ranker -N 1").fit(X, y).get_support().tolist()
    [False, True]
    """

    why_weights_are_not_repeats = "evaluators of subsets get a sample drawn by the weights"
    engine = "weka"
    n_jobs = None

    evaluator: str = field(default="CfsSubsetEval", kw_only=False)
    search: str = field(default="BestFirst", kw_only=False)
    numeric_class: bool | None = None
    math: Math | None = None
    jars: Sequence[FilePath] = ()

    @classmethod
    def from_options(cls, evaluator: str, search: str = "BestFirst", **parameters: Any) -> Self:
        return cls(evaluator, search, **parameters)

    def to_options(self) -> tuple[str, str]:
        return plain("evaluator", self.evaluator, str), plain("search", self.search, str)

    def _select(self, X: Any, data: Dataset, target: Target | None) -> Selection:
        return self._ask_engine(data, *self.to_options(), detailed=False)
