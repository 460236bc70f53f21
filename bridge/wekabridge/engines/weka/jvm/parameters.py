"""Reading what WEKA's NaiveBayes, MultilayerPerceptron and ZeroR have learned."""

import numpy as np

from wekabridge.arrays import Floats
from wekabridge.engines.weka.jvm.java import JavaObject, class_name, field, floats, is_a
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


def read_parameters(classifier: JavaObject) -> Parameters | None:
    """Return None for any other classifier, since even a subclass may predict in its own way."""
    match class_name(classifier):
        case "weka.classifiers.rules.ZeroR":
            return ZeroRParameters(_priors(classifier))
        case "weka.classifiers.bayes.NaiveBayes" | "weka.classifiers.bayes.NaiveBayesUpdateable":
            return _naive_bayes(classifier)
        case "weka.classifiers.functions.MultilayerPerceptron":
            return _perceptron(classifier)
    return None


def _priors(zero_r: JavaObject) -> Floats:
    return floats(field(zero_r, "m_Counts"))


def _predictors(header: JavaObject) -> list[int]:
    return [index for index in range(header.numAttributes()) if index != header.classIndex()]


def _naive_bayes(classifier: JavaObject) -> NaiveBayesParameters:
    header, prior = field(classifier, "m_Instances"), field(classifier, "m_ClassDistribution")
    discretizer = field(classifier, "m_Disc")
    by_attribute = zip(_predictors(header), field(classifier, "m_Distributions"), strict=True)
    estimators = tuple(
        _estimator(list(by_class), _cuts(discretizer, index)) for index, by_class in by_attribute
    )
    return NaiveBayesParameters(
        class_counts=floats(field(prior, "m_Counts")),
        class_total=float(prior.getSumOfCounts()),
        estimators=estimators,
        # WEKA looks a weight up by the position among predictors, not by the attribute's index.
        exponents=floats([header.attribute(place).weight() for place in range(len(estimators))]),
    )


def _cuts(discretizer: JavaObject, index: int) -> Floats | None:
    if discretizer is None or not field(discretizer, "m_InputFormat").attribute(index).isNumeric():
        return None
    return floats(discretizer.getCutPoints(index) or [])


def _estimator(by_class: list[JavaObject], cuts: Floats | None) -> Estimator:
    if is_a(by_class[0], "weka.estimators.DiscreteEstimator"):
        counts = np.stack([floats(field(each, "m_Counts")) for each in by_class])
        return CountEstimator(counts, floats([each.getSumOfCounts() for each in by_class]), cuts)
    precision = float(by_class[0].getPrecision())
    deviations = floats([each.getStdDev() for each in by_class])
    if is_a(by_class[0], "weka.estimators.NormalEstimator"):
        return NormalEstimator(precision, floats([each.getMean() for each in by_class]), deviations)
    return KernelEstimator(
        precision=precision,
        values=tuple(floats(each.getMeans())[: each.getNumKernels()] for each in by_class),
        weights=tuple(floats(each.getWeights())[: each.getNumKernels()] for each in by_class),
        totals=floats([float(field(each, "m_SumOfWeights")) for each in by_class]),
        deviations=deviations,
    )


def _perceptron(classifier: JavaObject) -> Parameters | None:
    priors = _priors(field(classifier, "m_ZeroR"))
    if field(classifier, "m_useDefaultModel"):
        return ZeroRParameters(priors)
    layers = _layers(classifier)
    if layers is None:
        return None
    bases = ranges = None
    if classifier.getNormalizeAttributes():
        inputs = _predictors(field(classifier, "m_instances"))
        bases = floats(field(classifier, "m_attributeBases"))[inputs]
        ranges = floats(field(classifier, "m_attributeRanges"))[inputs]
    encodes = bool(classifier.getNominalToBinaryFilter())
    return PerceptronParameters(encodes, bases, ranges, layers, priors)


def _layers(classifier: JavaObject) -> tuple[Floats, ...] | None:
    """Walk back from the outputs. A network drawn in WEKA's GUI may not be in whole layers."""
    outputs = [_sources(end) for end in field(classifier, "m_outputs")]
    if any(len(sources) != 1 for sources in outputs):
        return None
    units, inputs = [sources[0] for sources in outputs], list(field(classifier, "m_inputs"))
    layers: list[Floats] = []
    while units != inputs:
        if not units or not all(map(_is_sigmoid, units)):
            return None
        sources = _sources(units[0])
        if any(_sources(unit) != sources for unit in units[1:]):
            return None
        layers.append(np.stack([floats(unit.getWeights())[: 1 + len(sources)] for unit in units]))
        if len(layers) > len(field(classifier, "m_neuralNodes")):
            return None
        units = sources
    return tuple(reversed(layers))


def _sources(unit: JavaObject) -> list[JavaObject]:
    return list(unit.getInputs()[: unit.getNumInputs()])


def _is_sigmoid(unit: JavaObject) -> bool:
    neural = "weka.classifiers.functions.neural"
    return is_a(unit, f"{neural}.NeuralNode") and is_a(unit.getMethod(), f"{neural}.SigmoidUnit")
