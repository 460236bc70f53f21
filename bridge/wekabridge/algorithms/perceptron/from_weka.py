import numpy as np

from wekabridge.algorithms.perceptron.parameters import MultilayerPerceptronParameters
from wekabridge.algorithms.zero_r.parameters import ZeroRParameters
from wekabridge.java.instances import predictors_of
from wekabridge.java.objects import JavaObject, field, floats, is_a
from wekabridge.numerics import Floats
from wekabridge.results import Parameters


def read(classifier: JavaObject) -> Parameters | None:
    if field(classifier, "m_numeric"):
        return None
    priors = floats(field(field(classifier, "m_ZeroR"), "m_Counts"))
    if field(classifier, "m_useDefaultModel"):
        return ZeroRParameters(priors)
    layers = _layers(classifier)
    if layers is None:
        return None
    bases = ranges = None
    if classifier.getNormalizeAttributes():
        inputs = predictors_of(field(classifier, "m_instances"))
        bases = floats(field(classifier, "m_attributeBases"))[inputs]
        ranges = floats(field(classifier, "m_attributeRanges"))[inputs]
    encodes = bool(classifier.getNominalToBinaryFilter())
    return MultilayerPerceptronParameters(encodes, bases, ranges, layers, priors)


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
