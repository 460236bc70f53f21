"""What a classifier has learned, to and from JSON.

The kernels check no bounds, so reading holds every shape to the attributes that it describes.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from wekabridge.models.json_values import Field, doubles
from wekabridge.parameters import (
    CountEstimator,
    Estimator,
    KernelEstimator,
    NaiveBayesParameters,
    NormalEstimator,
    Parameters,
    PerceptronParameters,
    ZeroRParameters,
)
from wekabridge_arff import Attribute
from wekabridge_arff.errors import shown


def parameters_record(parameters: Parameters) -> dict[str, Any]:
    match parameters:
        case ZeroRParameters():
            return {"type": "zero_r", "priors": doubles(parameters.priors)}
        case NaiveBayesParameters():
            return {
                "type": "naive_bayes",
                "class_counts": doubles(parameters.class_counts),
                "class_total": doubles(parameters.class_total),
                "estimators": [_estimator_record(each) for each in parameters.estimators],
            }
        case PerceptronParameters(bases=bases, ranges=ranges):
            scaling = None
            if bases is not None and ranges is not None:
                scaling = {"bases": doubles(bases), "ranges": doubles(ranges)}
            return {
                "type": "perceptron",
                "nominal_to_binary": bool(parameters.nominal_to_binary),
                "scaling": scaling,
                "layers": [doubles(layer) for layer in parameters.layers],
                "priors": doubles(parameters.priors),
            }


def _estimator_record(estimator: Estimator) -> dict[str, Any]:
    match estimator:
        case CountEstimator():
            return {
                "type": "counts",
                "cuts": None if estimator.cuts is None else doubles(estimator.cuts),
                "counts": doubles(estimator.counts),
                "totals": doubles(estimator.totals),
            }
        case NormalEstimator():
            return {
                "type": "normal",
                "precision": doubles(estimator.precision),
                "means": doubles(estimator.means),
                "deviations": doubles(estimator.deviations),
            }
        case KernelEstimator():
            return {
                "type": "kernel",
                "precision": doubles(estimator.precision),
                "values": [doubles(values) for values in estimator.values],
                "weights": [doubles(weights) for weights in estimator.weights],
                "totals": doubles(estimator.totals),
                "deviations": doubles(estimator.deviations),
            }


def read_parameters(field: Field, attributes: Sequence[Attribute], classes: int) -> Parameters:
    """Read the parameters of a classifier of these attributes and this many classes."""
    kind = field["type"].one_of(("naive_bayes", "perceptron", "zero_r"))
    if kind == "zero_r":
        return ZeroRParameters(field["priors"].vector(classes))
    if kind == "perceptron":
        return _read_perceptron(field, attributes, classes)
    _require_kinds(field, attributes, ("numeric", "nominal"))
    estimators = zip(field["estimators"].items(len(attributes)), attributes, strict=True)
    return NaiveBayesParameters(
        class_counts=field["class_counts"].vector(classes),
        class_total=field["class_total"].number(),
        estimators=tuple(_read_estimator(*pair, classes) for pair in estimators),
        exponents=np.ones(len(attributes)),
    )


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


def _read_perceptron(
    field: Field, attributes: Sequence[Attribute], classes: int
) -> PerceptronParameters:
    _require_kinds(field, attributes, ("numeric", "nominal", "date"))
    encodes = field["nominal_to_binary"].flag()
    inputs = sum(len(each.labels) if encodes and len(each.labels) > 2 else 1 for each in attributes)
    bases = ranges = None
    if scaling := field.optional("scaling"):
        bases, ranges = scaling["bases"].vector(inputs), scaling["ranges"].vector(inputs)
    stored = field["layers"].items()
    if not stored or not inputs:
        field.refuse("needs at least one attribute and one layer")
    layers = []
    for layer in stored:
        layers.append(layer.matrix(classes if layer is stored[-1] else None, 1 + inputs))
        inputs = len(layers[-1])
    priors = field["priors"].vector(classes)
    return PerceptronParameters(encodes, bases, ranges, tuple(layers), priors)


def _require_kinds(field: Field, attributes: Sequence[Attribute], kinds: Sequence[str]) -> None:
    for attribute in attributes:
        if attribute.kind not in kinds:
            field.refuse(f"cannot describe the {attribute.kind} attribute {shown(attribute.name)}")
