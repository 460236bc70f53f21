"""What NaiveBayes learns: the priors, and an estimator for each attribute."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self, TypeAlias

from wekabridge.numerics import Floats
from wekabridge.results import Parameters
from wekabridge.results.json_values import Field
from wekabridge_arff import Attribute, Dataset


@dataclass(frozen=True, eq=False)
class CountEstimator:
    """Smoothed weights by class and value. ``cuts`` bins a numeric attribute; nominal has none."""

    tag: ClassVar = "counts"
    counts: Floats
    totals: Floats
    cuts: Floats | None = None


@dataclass(frozen=True, eq=False)
class NormalEstimator:
    """A normal distribution per class, over values rounded to multiples of ``precision``.

    ``weight_sums`` is only printed, and older files lack it.
    """

    tag: ClassVar = "normal"
    precision: float
    means: Floats
    deviations: Floats
    weight_sums: Floats | None = None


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
_PRINTING = ("old_format", "numbered_bins")


@dataclass(frozen=True, eq=False)
class NaiveBayesParameters(Parameters):
    """The last two fields change only the printed model, and are stored only if they are true."""

    class_counts: Floats
    class_total: float
    estimators: tuple[Estimator, ...]
    old_format: bool = False
    numbered_bins: bool = False

    def text(self, header: Dataset) -> str | None:
        from wekabridge.algorithms.naive_bayes.printing import model_text

        return model_text(self, header)

    def to_json(self) -> dict[str, Any]:
        return {name: part for name, part in super().to_json().items() if part is not False}

    @classmethod
    def from_json(cls, field: Field, attributes: Sequence[Attribute], target: Attribute) -> Self:
        classes = len(target.labels)
        stored = zip(field["estimators"].items(len(attributes)), attributes, strict=True)
        estimators = tuple(_read_estimator(*pair, classes) for pair in stored)
        counts, total = field["class_counts"].vector(classes), field["class_total"].number()
        flags = (name in field.value and field[name].flag() for name in _PRINTING)
        return cls(counts, total, estimators, *flags)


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
        sums = field.optional("weight_sums") if "weight_sums" in field.value else None
        means = field["means"].vector(classes)
        return NormalEstimator(precision, means, deviations, sums.vector(classes) if sums else None)
    values = tuple(row.ascending() for row in field["values"].items(classes))
    weights = tuple(
        row.vector(len(centres))
        for row, centres in zip(field["weights"].items(classes), values, strict=True)
    )
    return KernelEstimator(precision, values, weights, field["totals"].vector(classes), deviations)
