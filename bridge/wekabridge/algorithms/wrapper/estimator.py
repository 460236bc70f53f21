"""Selecting columns by how well a classifier does on them."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Self

from sklearn.base import MetaEstimatorMixin, is_regressor
from sklearn.utils import get_tags

from wekabridge.algorithms.catalogue import find
from wekabridge.algorithms.wrapper.foreign import ForeignLearner, select_with
from wekabridge.algorithms.wrapper.spec import WrapperSubsetEvalSpec
from wekabridge.api import EngineOptions
from wekabridge.errors import SpecError, UnsupportedError
from wekabridge.estimators.base import EnginePredictor
from wekabridge.estimators.classifiers import WekaClassifier
from wekabridge.estimators.native_selectors import SubsetSelector
from wekabridge.estimators.regressors import WekaRegressor
from wekabridge.estimators.settings import parse_spec, plain, spec_from
from wekabridge.estimators.targets import Target
from wekabridge.results import Selection
from wekabridge.specs import EngineName, Math, Scheme, Selector
from wekabridge_arff import Dataset


@dataclass(eq=False, repr=False, kw_only=True)
class WrapperSelector(MetaEstimatorMixin, SubsetSelector):  # type: ignore[misc]
    """WEKA's WrapperSubsetEval: the columns on which a classifier cross-validates best.

    Parameters
    ----------
    estimator
        One of this package's classifiers or regressors, or any other that scikit-learn can use.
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
        Around a regressor, "default" (the same as "rmse"), "mae" or "corr-coeff".
    target_class
        The label that "f-meas", "auc" or "auprc" is for (``-IRClass``); by default an average.
    target_number
        The same, by the class's position from 1 in declared order, as WEKA takes a number.
    engine
        "native" or "weka"; by default the estimator's, which is native unless it says otherwise.
    math
        "platform", "x86" or "portable"; by default the estimator's.
    n_jobs
        The most cores to use: by default all for this package's classifiers, and one for others.

    Examples
    --------
    >>> import wekabridge as wb
    >>> X, y = [[0, 1], [1, 1], [0, 2], [1, 2]] * 5, ["no", "no", "yes", "yes"] * 5
    >>> wb.WrapperSelector(wb.NaiveBayes()).fit(X, y).get_support().tolist()
    [False, True]
    """

    why_weights_are_not_repeats = (
        "the folds are of rows, so copies of a row part where its weight cannot"
    )

    estimator: Any = field(kw_only=False)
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
    def from_options(
        cls,
        evaluator: str,
        search: str = "BestFirst",
        *,
        numeric_class: bool = False,
        **parameters: Any,
    ) -> Self:
        """Make the selector from WEKA's option strings for WrapperSubsetEval and its search.

        With ``numeric_class``, the scheme that ``-B`` names becomes a regressor.
        """
        wrapper = parse_spec(WrapperSubsetEvalSpec, evaluator)
        settings = vars(wrapper) | cls._search_parameters(search)
        settings["estimator"] = _estimator_for(settings.pop("classifier"), numeric_class)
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

    def _has_numeric_class(self, y: Any) -> bool:
        return bool(is_regressor(self.estimator))

    def _select(self, X: Any, data: Dataset, target: Target | None) -> Selection:
        wrapper, search = self._wrapper(target), self._search()
        if self._wraps_own():
            options = str(wrapper.to_scheme()), str(search.to_scheme())
            return self._ask_engine(data, *options, detailed=True)
        if self.engine not in (None, "native"):
            raise SpecError(f"Only the native engine can wrap {self.estimator!r}.")
        wrapper.check(data)
        learner = ForeignLearner(self.estimator, X, data, target, wrapper.measure, self.n_jobs)
        return select_with(
            learner, data, Selector(wrapper.to_scheme(), search.to_scheme()), wrapper
        )

    def _wraps_own(self) -> bool:
        """A user's subclass may train or predict in its own way, which no engine would know."""
        is_defined_here = type(self.estimator).__module__.startswith("wekabridge.")
        return is_defined_here and isinstance(self.estimator, EnginePredictor)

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
        if self._has_numeric_class(None):
            raise SpecError("target_class names a label, and a regressor has none.")
        if target is None:
            if str(label).lstrip("+-").isdecimal():
                raise SpecError(f"WEKA would read {label!r} as a position. Use target_number.")
            return str(label)
        labels = target.labels.tolist()
        if label not in labels:
            raise SpecError(f"target_class is {label!r}, and y has only {labels}.")
        return str(1 + labels.index(label))


def _estimator_for(scheme: Scheme, numeric_class: bool) -> Any:
    """Return a scheme's own estimator, or else one that runs it on WEKA."""
    algorithm = find(scheme)
    with suppress(AttributeError, ModuleNotFoundError, UnsupportedError):
        if algorithm and algorithm.name == scheme.short_name:
            suffix = "Regressor" * (numeric_class and "nominal" in algorithm.spec.class_kinds)
            return algorithm.load("estimator", algorithm.name + suffix).from_options(str(scheme))
    return (WekaRegressor if numeric_class else WekaClassifier)(str(scheme))
