"""The bases of the evaluators in ``algorithms``, each with the searches that suit it."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar, Literal, Self, TypeAlias, cast

import numpy as np

from wekabridge.algorithms.best_first.spec import BestFirstSpec
from wekabridge.algorithms.catalogue import native_spec
from wekabridge.algorithms.greedy_stepwise.spec import GreedyStepwiseSpec
from wekabridge.algorithms.ranker.spec import RankerSpec, check_pairing
from wekabridge.errors import SpecError
from wekabridge.estimators.selectors import EngineSelector
from wekabridge.estimators.settings import parse_spec, plain, spec_from
from wekabridge.estimators.targets import Target
from wekabridge.numerics import Floats
from wekabridge.results import Selection
from wekabridge.specs import EngineName, Math, Scheme, Spec
from wekabridge_arff import Dataset

SearchSpec: TypeAlias = BestFirstSpec | GreedyStepwiseSpec
Direction = Literal["backward", "forward", "bidirectional"]
#: In the order of BestFirst's -D.
_DIRECTIONS: tuple[Direction, ...] = ("backward", "forward", "bidirectional")


@dataclass(eq=False, repr=False, kw_only=True)
class SubsetSelector(EngineSelector):
    """An evaluator of subsets, and the search that drives it."""

    why_weights_are_not_repeats = "evaluators of subsets get a sample drawn by the weights"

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
