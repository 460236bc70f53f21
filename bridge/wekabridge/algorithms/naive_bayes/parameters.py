"""What NaiveBayes learns: the priors, and an estimator for each attribute."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Self, TypeAlias

from wekabridge.numerics import Floats
from wekabridge.results import Parameters
from wekabridge.results.json_values import Field
from wekabridge_arff import Attribute


@dataclass(frozen=True, eq=False)
class CountEstimator:
    """Smoothed weights by class and value. ``cuts`` bins a numeric attribute; nominal has none."""

    tag: ClassVar = "counts"
    counts: Floats
    totals: Floats
    cuts: Floats | None = None


@dataclass(frozen=True, eq=False)
class NormalEstimator:
    """A normal distribution per class, over values rounded to multiples of ``precision``."""

    tag: ClassVar = "normal"
    precision: float
    means: Floats
    deviations: Floats


@dataclass(frozen=True, eq=False)
class KernelEstimator:
    """Per class, the ascending distinct rounded values, their weights and the kernel's width."""

    tag: ClassVar = "kernel"
    precision: float
    values: tuple[Floats, ...]
    weights: tuple[Floats, ...]
    totals: Floats
    deviations: Floats


Estimator: TypeAlias = CountEstimator | NormalEstimator | KernelEstimator


@dataclass(frozen=True, eq=False)
class NaiveBayesParameters(Parameters):
    class_counts: Floats
    class_total: float
    estimators: tuple[Estimator, ...]

    @classmethod
    def from_json(cls, field: Field, attributes: Sequence[Attribute], target: Attribute) -> Self:
        classes = len(target.labels)
        stored = zip(field["estimators"].items(len(attributes)), attributes, strict=True)
        estimators = tuple(_read_estimator(*pair, classes) for pair in stored)
        return cls(field["class_counts"].vector(classes), field["class_total"].number(), estimators)


def _read_estimator(field: Field, attribute: Attribute, classes: int) -> Estimator:
    is_nominal = attribute.kind == "nominal"
    kind = field["type"].one_of(("counts",) if is_nominal else ("normal", "kernel", "counts"))
    if kind == "counts":
        if is_nominal and field.optional("cuts"):
            field["cuts"].refuse("must be null for a nominal attribute")
        cuts = None if is_nominal else field["cuts"].ascending()
        size = len(attribute.labels) if cuts is None else len(cuts) + 1
        counts = field["counts"].matrix(classes, size)
        return CountEstimator(counts, field["totals"].vector(classes), cuts)
    precision, deviations = field["precision"].number(), field["deviations"].vector(classes)
    if precision < 0 or (deviations < 0).any():
        field.refuse("has a negative precision or deviation")
    if kind == "normal":
        return NormalEstimator(precision, field["means"].vector(classes), deviations)
    values = tuple(row.ascending() for row in field["values"].items(classes))
    weights = tuple(
        row.vector(len(centres))
        for row, centres in zip(field["weights"].items(classes), values, strict=True)
    )
    return KernelEstimator(precision, values, weights, field["totals"].vector(classes), deviations)
