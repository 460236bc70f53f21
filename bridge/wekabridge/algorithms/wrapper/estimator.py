"""Selecting columns by how well a classifier does on them."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self, TypeAlias

from sklearn.base import MetaEstimatorMixin
from sklearn.utils import get_tags

from wekabridge.algorithms.best_first.spec import BestFirstSpec
from wekabridge.algorithms.catalogue import native_spec
from wekabridge.algorithms.greedy_stepwise.spec import GreedyStepwiseSpec
from wekabridge.algorithms.wrapper.foreign import ForeignLearner, select_with
from wekabridge.algorithms.wrapper.spec import WrapperSubsetEvalSpec
from wekabridge.api import EngineOptions
from wekabridge.errors import SpecError, UnsupportedError
from wekabridge.estimators.base import EngineClassifier
from wekabridge.estimators.classifiers import classifier_for
from wekabridge.estimators.selectors import EngineSelector
from wekabridge.estimators.settings import parse_spec, plain, spec_from
from wekabridge.estimators.targets import Target
from wekabridge.results import Selection
from wekabridge.specs import EngineName, Math, Scheme, Selector
from wekabridge_arff import Dataset

SearchSpec: TypeAlias = BestFirstSpec | GreedyStepwiseSpec
Direction = Literal["backward", "forward", "bidirectional"]
#: In the order of BestFirst's -D.
_DIRECTIONS: tuple[Direction, ...] = ("backward", "forward", "bidirectional")


@dataclass(eq=False, repr=False, kw_only=True)
class WrapperSelector(MetaEstimatorMixin, EngineSelector):  # type: ignore[misc]
    """WEKA's WrapperSubsetEval: the columns on which a classifier cross-validates best.

    Parameters
    ----------
    estimator
        One of this package's classifiers, or any other that scikit-learn can use.
    search
        "BestFirst" or "GreedyStepwise", with any further WEKA options, as in "GreedyStepwise -C".
    direction
        "forward", "backward" or, for BestFirst, "bidirectional".
    patience
        The steps without improvement after which BestFirst stops (``-N``).
    folds
        The folds of each cross-validation (``-F``).
    seed
        Draws the folds (``-R``).
    threshold
        Cross-validation repeats, up to five times, while the scores' deviation is more than this
        share of their mean (``-T``).
    measure
        "default" (accuracy), "acc", "rmse", "mae", "f-meas", "auc" or "auprc" (``-E``).
    target_class
        The label that the last three are measured for (``-IRClass``); by default their average.
    target_number
        The same, by the class's position from 1 in declared order, as WEKA takes a number.
    engine
        "native" or "weka"; by default the estimator's, which is native unless it says otherwise.
    math
        "platform", "x86" or "portable"; by default the estimator's.
    n_jobs
        The most cores to use: by default all for this package's classifiers, and one for others.
    """

    why_weights_are_not_repeats = (
        "the folds are of rows, so copies of a row part where its weight cannot"
    )

    estimator: Any = field(kw_only=False)
    search: str = "BestFirst"
    direction: Direction = "forward"
    patience: int = 5
    folds: int = 5
    seed: int = 1
    threshold: float = 0.01
    measure: str = "default"
    target_class: Any = None
    target_number: int | None = None
    engine: EngineName | None = None
    math: Math | None = None
    n_jobs: int | None = None

    @classmethod
    def from_options(cls, evaluator: str, search: str = "BestFirst", **parameters: Any) -> Self:
        """Make the selector from WEKA's option strings for WrapperSubsetEval and its search."""
        wrapper = parse_spec(WrapperSubsetEvalSpec, evaluator)
        settings = vars(wrapper) | _search_parameters(native_spec(Scheme.parse(search), "search"))
        settings["estimator"] = classifier_for(settings.pop("classifier"))
        if (text := settings.pop("target_class")).isdecimal():
            settings["target_number"] = int(text)
        elif text:
            settings["target_class"] = text
        return cls(**settings | parameters)

    def to_options(self) -> tuple[str, str]:
        """Return the option strings of the evaluator and the search."""
        if not self._wraps_own():
            raise UnsupportedError(f"WEKA has no option string for {self.estimator!r}.")
        return str(self._wrapper(None).to_scheme()), str(self._search().to_scheme())

    def __sklearn_tags__(self) -> Any:
        tags, inner = super().__sklearn_tags__(), get_tags(self.estimator).input_tags
        tags.input_tags.allow_nan, tags.input_tags.sparse = inner.allow_nan, inner.sparse
        return tags

    def _select(self, X: Any, data: Dataset, target: Target) -> Selection:
        wrapper, search = self._wrapper(target), self._search()
        if self._wraps_own():
            options = str(wrapper.to_scheme()), str(search.to_scheme())
            return self._ask_engine(data, *options, detailed=True)
        if self.engine not in (None, "native"):
            raise SpecError(f"Only the native engine can wrap {self.estimator!r}.")
        learner = ForeignLearner(self.estimator, X, data, target, wrapper.measure, self.n_jobs)
        return select_with(
            learner, data, Selector(wrapper.to_scheme(), search.to_scheme()), wrapper
        )

    def _wraps_own(self) -> bool:
        """A user's subclass may train or predict in its own way, which no engine would know."""
        is_defined_here = type(self.estimator).__module__.startswith("wekabridge.")
        return is_defined_here and isinstance(self.estimator, EngineClassifier)

    def _engine_options(self) -> EngineOptions:
        own, inner = super()._engine_options(), self.estimator._engine_options()
        return {
            "engine": self.engine or inner["engine"],
            "math": self.math or inner["math"],
            "jobs": own["jobs"] or inner["jobs"],
            "jars": inner["jars"],
        }

    def _wrapper(self, target: Target | None) -> WrapperSubsetEvalSpec:
        spec = spec_from(
            WrapperSubsetEvalSpec, vars(self) | {"target_class": self._class_option(target)}
        )
        if self._wraps_own():
            return replace(spec, classifier=self.estimator._scheme())
        kind = type(self.estimator)
        return replace(spec, classifier=Scheme(f"{kind.__module__}.{kind.__name__}"))

    def _class_option(self, target: Target | None) -> str:
        """Return ``-IRClass``, in which a number is a position from 1 and never a label."""
        label, number = self.target_class, self.target_number
        if number is not None and label is not None:
            raise SpecError("Give target_class or target_number, not both.")
        if label is None:
            return "" if number is None else str(plain("target_number", number, int))
        if target is None:
            if str(label).lstrip("+-").isdecimal():
                raise SpecError(f"WEKA would read {label!r} as a position. Use target_number.")
            return str(label)
        labels = target.labels.tolist()
        if label not in labels:
            raise SpecError(f"target_class is {label!r}, and y has only {labels}.")
        return str(1 + labels.index(label))

    def _search(self) -> SearchSpec:
        """Apply the parameters that differ from their defaults to the search's own options."""
        spec: SearchSpec = native_spec(Scheme.parse(plain("search", self.search, str)), "search")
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


def _search_parameters(spec: SearchSpec) -> dict[str, Any]:
    """Return the settings that have parameters, with the others left in ``search``."""
    rest: SearchSpec
    if isinstance(spec, BestFirstSpec):
        own = {"direction": _DIRECTIONS[spec.direction], "patience": spec.patience}
        rest = BestFirstSpec(start=spec.start, cache_size=spec.cache_size)
    else:
        own = {"direction": "backward" if spec.backward else "forward"}
        rest = replace(spec, backward=False)
    return own | {"search": str(replace(rest.to_scheme(), name=spec.short_name()))}
