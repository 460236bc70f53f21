import numpy as np

from wekabridge.algorithms.perceptron.parameters import MultilayerPerceptronParameters
from wekabridge.algorithms.zero_r.from_weka import read as read_zero_r
from wekabridge.java.instances import predictors_of
from wekabridge.java.objects import JavaObject, field, floats, is_a
from wekabridge.numerics import Floats
from wekabridge.results import Parameters


def read(classifier: JavaObject) -> Parameters | None:
    zero_r = read_zero_r(field(classifier, "m_ZeroR"))
    if field(classifier, "m_useDefaultModel"):
        return zero_r
    layers = _layers(classifier)
    if layers is None:
        return None
    header = field(classifier, "m_instances")
    scaling = np.stack(
        [floats(field(classifier, f"m_attribute{part}")) for part in ("Bases", "Ranges")]
    )
    bases = ranges = class_scaling = None
    if classifier.getNormalizeAttributes():
        bases, ranges = scaling.take(predictors_of(header), axis=1)
    if field(classifier, "m_numeric"):
        is_scaled = classifier.getNormalizeNumericClass()
        class_scaling = scaling[:, header.classIndex()] if is_scaled else np.array([0.0, 1.0])
    encodes = bool(classifier.getNominalToBinaryFilter())
    return MultilayerPerceptronParameters(
        encodes, bases, ranges, layers, zero_r.priors, class_scaling
    )


def _layers(classifier: JavaObject) -> tuple[Floats, ...] | None:
    """Walk back from the outputs. A network drawn in WEKA's GUI may not be in whole layers."""
    outputs = [_sources(end) for end in field(classifier, "m_outputs")]
    if any(len(sources) != 1 for sources in outputs):
        return None
    units, inputs = [sources[0] for sources in outputs], list(field(classifier, "m_inputs"))
    layers: list[Floats] = []
    while units != inputs:
        kind = "LinearUnit" if field(classifier, "m_numeric") and not layers else "SigmoidUnit"
        if not units or not all(_is_unit(unit, kind) for unit in units):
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


def _is_unit(unit: JavaObject, kind: str) -> bool:
    neural = "weka.classifiers.functions.neural"
    return is_a(unit, f"{neural}.NeuralNode") and is_a(unit.getMethod(), f"{neural}.{kind}")
