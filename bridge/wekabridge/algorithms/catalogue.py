"""The algorithms that have a native version. Every list of them derives from this one."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, fields, is_dataclass, replace
from functools import cached_property, lru_cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from wekabridge.errors import SpecError, UnsupportedError
from wekabridge.numerics import Floats
from wekabridge.results import Parameters
from wekabridge.results.json_values import Field, doubles, stored_fields
from wekabridge.specs import Role, Scheme
from wekabridge_arff import Attribute, Dataset
from wekabridge_arff.errors import shown

if TYPE_CHECKING:
    from wekabridge.training import Table, Task


@dataclass(frozen=True)
class Algorithm:
    """An algorithm's folder, whose modules are imported only when they are needed.

    ``subclasses`` are WEKA's that learn and predict just as it does.
    """

    role: Role
    name: str
    folder: str
    subclasses: tuple[str, ...] = ()

    def load(self, module: str, name: str) -> Any:
        return getattr(import_module(f"{__package__}.{self.folder}.{module}"), name)

    @cached_property
    def spec(self) -> Any:
        return self.load("spec", f"{self.name}Spec")

    @cached_property
    def native(self) -> Any:
        return self.load("native", self.name)

    @property
    def is_ours(self) -> bool:
        """Whether WEKA has no such class, so that its engine builds one from other parts."""
        return not self.spec.class_name.startswith("weka.")

    def describes(self, scheme: Scheme) -> bool:
        if scheme.short_name not in (self.name, *self.subclasses):
            return False
        name = scheme.name.removesuffix(scheme.short_name) + self.name
        return bool(self.spec.describes(Scheme(name)))


ALGORITHMS = (
    Algorithm("classifier", "AdaBoostM1", "ada_boost"),
    Algorithm("classifier", "AttributeSelectedClassifier", "attribute_selected"),
    Algorithm("classifier", "Bagging", "bagging"),
    Algorithm("classifier", "DecisionStump", "decision_stump"),
    Algorithm("classifier", "FilteredClassifier", "filtered_classifier"),
    Algorithm("classifier", "IBk", "ibk"),
    Algorithm("classifier", "J48", "j48"),
    Algorithm("classifier", "LinearRegression", "linear_regression"),
    Algorithm("classifier", "Logistic", "logistic"),
    Algorithm("classifier", "MultilayerPerceptron", "perceptron"),
    Algorithm("classifier", "NaiveBayes", "naive_bayes", ("NaiveBayesUpdateable",)),
    Algorithm("classifier", "RandomForest", "random_forest"),
    Algorithm("classifier", "RandomTree", "random_tree"),
    Algorithm("classifier", "REPTree", "rep_tree"),
    Algorithm("classifier", "SMO", "smo"),
    Algorithm("classifier", "WeightedNaiveBayes", "weighted_naive_bayes"),
    Algorithm("classifier", "ZeroR", "zero_r"),
    Algorithm("evaluator", "CfsSubsetEval", "cfs"),
    Algorithm("evaluator", "CorrelationAttributeEval", "correlation"),
    Algorithm("evaluator", "GainRatioAttributeEval", "gain_ratio"),
    Algorithm("evaluator", "InfoGainAttributeEval", "info_gain"),
    Algorithm("evaluator", "SymmetricalUncertAttributeEval", "symmetrical_uncertainty"),
    Algorithm("evaluator", "WrapperSubsetEval", "wrapper"),
    Algorithm("filter", "Discretize", "discretize"),
    Algorithm("filter", "Discretize", "supervised_discretize"),
    Algorithm("filter", "NominalToBinary", "nominal_to_binary"),
    Algorithm("filter", "NominalToBinary", "supervised_nominal_to_binary"),
    Algorithm("filter", "Normalize", "normalize"),
    Algorithm("filter", "NumericToNominal", "numeric_to_nominal"),
    Algorithm("filter", "Remove", "remove"),
    Algorithm("filter", "ReplaceMissingValues", "replace_missing_values"),
    Algorithm("filter", "Resample", "resample"),
    Algorithm("filter", "Resample", "supervised_resample"),
    Algorithm("filter", "Standardize", "standardize"),
    Algorithm("search", "BestFirst", "best_first"),
    Algorithm("search", "GreedyStepwise", "greedy_stepwise"),
    Algorithm("search", "Ranker", "ranker"),
)
_BY_FOLDER = {algorithm.folder: algorithm for algorithm in ALGORITHMS}


def with_role(role: Role) -> Iterator[Algorithm]:
    return (algorithm for algorithm in ALGORITHMS if algorithm.role == role)


def find(scheme: Scheme) -> Algorithm | None:
    """Return the one algorithm that a scheme names, if there is one."""
    found = _named(scheme.name)
    return found[0] if len(found) == 1 else None


@lru_cache
def _named(name: str) -> tuple[Algorithm, ...]:
    return tuple(algorithm for algorithm in ALGORITHMS if algorithm.describes(Scheme(name)))


def owner(value: object) -> Algorithm:
    """Return the algorithm in whose folder a spec or parameters are defined."""
    return _BY_FOLDER[type(value).__module__.split(".")[-2]]


def native_spec(scheme: Scheme, role: Role) -> Any:
    """Return a scheme's settings, or refuse it if any class or option in it is not native.

    The schemes inside it keep even the options that change no result, which WEKA prints.
    """
    if len(twins := [each.spec.class_name for each in _named(scheme.name)]) > 1:
        raise SpecError(f"{scheme.name} is ambiguous: it could be {' or '.join(twins)}.")
    algorithm = find(scheme)
    if algorithm is None or algorithm.role != role:
        names = dict.fromkeys(each.name for each in with_role(role))
        raise UnsupportedError(
            f"The native engine does not implement {scheme.name}. It has "
            f"{', '.join(names)}; the weka engine has the rest."
        )
    spec = algorithm.spec.from_scheme(scheme)
    nested = {}
    for name, inner, inner_role in _inner_schemes(spec):
        inner_spec = native_spec(inner, inner_role)
        nested[name] = inner_spec.to_scheme() if owner(inner_spec).is_ours else inner
    return replace(spec, **nested) if nested else spec


def in_full(scheme: Scheme, role: Role) -> Scheme:
    """Return a native scheme with full names at every depth, and only the options that count."""
    spec = native_spec(scheme, role)
    nested = {name: in_full(inner, inner_role) for name, inner, inner_role in _inner_schemes(spec)}
    full: Scheme = (replace(spec, **nested) if nested else spec).to_scheme()
    return full


def _inner_schemes(spec: Any) -> Iterator[tuple[str, Scheme, Role]]:
    for each in fields(spec):
        if "role" in each.metadata:
            yield each.name, getattr(spec, each.name), each.metadata["role"]


def make_native(scheme: Scheme, role: Role, *arguments: object) -> Any:
    """Return the learner, evaluator or search of a scheme."""
    spec = native_spec(scheme, role)
    return owner(spec).native(spec, *arguments)


def checked(scheme: Scheme, data: Dataset) -> Scheme:
    """Refuse the mistakes that WEKA would pass over, wherever we know a class's settings."""
    for each in scheme.nested():
        with suppress(UnsupportedError):
            if algorithm := find(each):
                algorithm.spec.from_scheme(each).check(data)
    return spelt_out(scheme) or scheme


def spelt_out(scheme: Scheme) -> Scheme | None:
    """Return one of our own classifiers in full, with what it reads from files. Otherwise None."""
    algorithm = find(scheme)
    is_ours = algorithm is not None and algorithm.is_ours
    return native_spec(scheme, "classifier").to_scheme() if is_ours else None


def predict(parameters: Parameters, table: "Table", task: "Task") -> Floats:
    probabilities: Floats = owner(parameters).native.predict(parameters, table, task)
    return probabilities


def read_parameters(classifier: Any) -> Parameters | None:
    """Return what one of WEKA's objects has learned, if the native engine can predict with it."""
    algorithm = find(Scheme(classifier.getClass().getName()))
    return algorithm.load("from_weka", "read")(classifier) if algorithm else None


def parameters_to_json(value: Any) -> Any:
    """Return parameters, or any part of them, as JSON's values. A part's ``tag`` is its type."""
    if isinstance(value, Parameters):
        value = {"type": owner(value).folder, **value.to_json()}
    elif is_dataclass(value):
        value = {"type": getattr(value, "tag", None), **stored_fields(value)}
    if isinstance(value, dict):
        return {name: parameters_to_json(part) for name, part in value.items()}
    if isinstance(value, tuple):
        return list(map(parameters_to_json, value))
    return value if isinstance(value, bool | str | None) else doubles(value)


def parameters_from_json(field: Field, attributes: Sequence[Attribute], target: Attribute) -> Any:
    stored = {each.folder: each for each in with_role("classifier")}
    algorithm = stored[field["type"].one_of(list(stored))]
    if algorithm.is_ours:
        field["type"].refuse("is a classifier that has no parameters of its own")
    if ("nominal" if target.labels else "numeric") not in algorithm.spec.class_kinds:
        field.refuse(f"cannot predict the {target.kind} class {shown(target.name)}")
    for attribute in attributes:
        if attribute.kind not in algorithm.spec.attribute_kinds:
            field.refuse(f"cannot describe the {attribute.kind} attribute {shown(attribute.name)}")
    kind = algorithm.load("parameters", f"{algorithm.name}Parameters")
    return kind.from_json(field, attributes, target)
