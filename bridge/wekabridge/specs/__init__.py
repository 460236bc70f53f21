"""Immutable configurations, to and from WEKA's option strings."""

from wekabridge.specs.catalogue import (
    CLASSIFIERS,
    EVALUATORS,
    SEARCHES,
    ClassifierSpec,
    SearchSpec,
    files_read,
    typed,
    uses_kernel_estimator,
    validate,
)
from wekabridge.specs.classifiers import NaiveBayesSpec, PerceptronSpec, ZeroRSpec
from wekabridge.specs.jobs import (
    CrossValidation,
    EngineName,
    Mode,
    PercentageSplit,
    Pipeline,
    Selector,
    SuppliedTest,
)
from wekabridge.specs.math import ExactMath, Math, exact_math
from wekabridge.specs.scheme import Scheme, join_options, split_options
from wekabridge.specs.selection import BestFirstSpec, GreedyStepwiseSpec, WrapperSpec
from wekabridge.specs.weighted import WeightedSpec

__all__ = [
    "CLASSIFIERS",
    "EVALUATORS",
    "SEARCHES",
    "BestFirstSpec",
    "ClassifierSpec",
    "CrossValidation",
    "EngineName",
    "ExactMath",
    "GreedyStepwiseSpec",
    "Math",
    "Mode",
    "NaiveBayesSpec",
    "PercentageSplit",
    "PerceptronSpec",
    "Pipeline",
    "Scheme",
    "SearchSpec",
    "Selector",
    "SuppliedTest",
    "WeightedSpec",
    "WrapperSpec",
    "ZeroRSpec",
    "exact_math",
    "files_read",
    "join_options",
    "split_options",
    "typed",
    "uses_kernel_estimator",
    "validate",
]
