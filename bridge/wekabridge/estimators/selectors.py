"""WEKA's attribute selection."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, Literal, Self, TypeAlias, cast

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.feature_selection import SelectorMixin
from sklearn.utils.validation import check_is_fitted

from wekabridge.algorithms.best_first.spec import BestFirstSpec
from wekabridge.algorithms.catalogue import native_spec
from wekabridge.algorithms.greedy_stepwise.spec import GreedyStepwiseSpec
from wekabridge.algorithms.ranker.spec import RankerSpec, check_pairing
from wekabridge.api import make_selector, open_engine
from wekabridge.errors import SpecError, UnsupportedError
from wekabridge.estimators.base import EngineEstimator
from wekabridge.estimators.features import checked, holds_numbers
from wekabridge.estimators.settings import parse_spec, plain, spec_from
from wekabridge.estimators.targets import Target
from wekabridge.numerics import Floats
from wekabridge.results import Selection
from wekabridge.specs import EngineName, Math, Scheme, Spec
from wekabridge_arff import Dataset
from wekabridge_arff.files import FilePath

SearchSpec: TypeAlias = BestFirstSpec | GreedyStepwiseSpec
Direction = Literal["backward", "forward", "bidirectional"]
#: In the order of BestFirst's -D.
_DIRECTIONS: tuple[Direction, ...] = ("backward", "forward", "bidirectional")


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

    why_weights_are_not_repeats = (
        "WEKA's evaluators count rows, so they get a sample drawn by the weights"
    )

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
        if stated is not None:
            return bool(plain("numeric_class", stated, bool))
        if isinstance(getattr(y, "dtype", None), pd.CategoricalDtype):
            return False
        values = np.asarray(y)
        return values.dtype.kind == "f" and bool((values[np.isfinite(values)] % 1 != 0).any())

    def _select(self, X: Any, data: Dataset, target: Target | None) -> Selection:
        return self._ask_engine(data, *self.to_options(), detailed=True)

    def _ask_engine(self, data: Dataset, evaluator: str, search: str, detailed: bool) -> Selection:
        engine, selector = (
            open_engine(**self._engine_options()),
            make_selector(data, evaluator, search),
        )
        # Before a classifier, WEKA gives most evaluators a sample drawn by the weights.
        return engine.select(data, selector, detailed=detailed, sample=True)


@dataclass(eq=False, repr=False, kw_only=True)
class SubsetSelector(EngineSelector):
    """An evaluator of subsets, and the search that drives it."""

    search: str = "BestFirst"
    direction: Direction = "forward"
    patience: int = 5

    def _search(self) -> SearchSpec:
        """Apply the parameters that differ from their defaults to the search's own options."""
        spec = self._parse_search(plain("search", self.search, str))
        is_best_first = isinstance(spec, BestFirstSpec)
        directions = _DIRECTIONS if is_best_first else _DIRECTIONS[:2]
        if self.direction not in directions:
            raise SpecError(
                f"{spec.short_name()}'s direction is {' or '.join(map(repr, directions))}, "
                f"got {self.direction!r}."
            )
        if not isinstance(spec, BestFirstSpec):
            return replace(spec, backward=spec.backward or self.direction == "backward")
        if self.direction != "forward":
            spec = replace(spec, direction=_DIRECTIONS.index(self.direction))
        patience = plain("patience", self.patience, int)
        return spec if patience == BestFirstSpec.patience else replace(spec, patience=patience)

    @classmethod
    def _search_parameters(cls, search: str) -> dict[str, Any]:
        """Return the settings that have parameters, with the others left in ``search``."""
        spec = cls._parse_search(search)
        rest: SearchSpec
        if isinstance(spec, BestFirstSpec):
            own = {"direction": _DIRECTIONS[spec.direction], "patience": spec.patience}
            rest = BestFirstSpec(start=spec.start, cache_size=spec.cache_size)
        else:
            own = {"direction": "backward" if spec.backward else "forward"}
            rest = replace(spec, backward=False)
        return own | {"search": str(replace(rest.to_scheme(), name=spec.short_name()))}

    @classmethod
    def _parse_search(cls, search: str) -> SearchSpec:
        spec = native_spec(Scheme.parse(search), "search")
        ranks = isinstance(spec, RankerSpec)
        check_pairing(cls.__name__, spec.short_name(), scores_subsets=True, ranks=ranks)
        return cast(SearchSpec, spec)


@dataclass(eq=False, repr=False, kw_only=True)
class RankingSelector(EngineSelector):
    """An evaluator of single attributes, and Ranker.

    Attributes
    ----------
    scores_
        Each column's score, or NaN for one that was ignored.
    """

    spec_type: ClassVar[type[Spec]]

    count: int = -1
    threshold: float | None = None
    ignored: str = ""
    engine: EngineName = "native"
    math: Math | None = None
    n_jobs: int | None = None

    @classmethod
    def from_options(cls, evaluator: str, search: str = "Ranker", **parameters: Any) -> Self:
        """Make the selector from WEKA's option strings for the evaluator and Ranker."""
        settings = vars(parse_spec(cls.spec_type, evaluator)) | vars(parse_spec(RankerSpec, search))
        if settings["threshold"] == RankerSpec.threshold:
            del settings["threshold"]
        return cls(**settings | parameters)

    def to_options(self) -> tuple[str, str]:
        given = dict(vars(self))
        if self.threshold is None:
            del given["threshold"]
        evaluator, ranker = spec_from(self.spec_type, given), spec_from(RankerSpec, given)
        return str(evaluator.to_scheme()), str(ranker.to_scheme())

    def _select(self, X: Any, data: Dataset, target: Target | None) -> Selection:
        selection = super()._select(X, data, target)
        scores = dict(selection.ranking)
        self.scores_: Floats = np.array([scores.get(name, np.nan) for name in data.names[:-1]])
        return selection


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
    """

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
