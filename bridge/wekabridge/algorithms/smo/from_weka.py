from dataclasses import replace
from functools import cache
from itertools import combinations

import numpy as np

from wekabridge.algorithms.logistic import from_weka as logistic
from wekabridge.algorithms.logistic.spec import LogisticSpec
from wekabridge.algorithms.normalize import from_weka as normalize
from wekabridge.algorithms.preparation import Preparation
from wekabridge.algorithms.smo.parameters import Kernel, Machine, SMOParameters
from wekabridge.algorithms.standardize import from_weka as standardize
from wekabridge.java.objects import JavaObject, class_name, field, floats, java
from wekabridge.numerics import Floats

_KERNELS = "weka.classifiers.functions.supportVector"


def read(classifier: JavaObject) -> SMOParameters | None:
    kernel = _kernel(classifier.getKernel())
    has_other_calibrator = (
        classifier.getBuildCalibrationModels()
        and class_name(classifier.getCalibrator()) != LogisticSpec.class_name
    )
    if kernel is None or has_other_calibrator or classifier.getChecksTurnedOff():
        return None
    filling = logistic.read_filling(field(classifier, "m_Missing"))
    last_filter = field(classifier, "m_NominalToBinary") or field(classifier, "m_Missing")
    header = last_filter.getOutputFormat()
    width, position = int(header.numAttributes()) - 1, int(header.classIndex())
    scaling = None
    if (fitted := field(classifier, "m_Filter")) is not None:
        reader = normalize.read if class_name(fitted).endswith("Normalize") else standardize.read
        scaling = replace(reader(fitted), columns=np.arange(width))
    pairs = field(classifier, "m_classifiers")
    return SMOParameters(
        Preparation(filling, np.arange(len(filling.replacements)), scaling),
        kernel,
        tuple(
            _machine(pairs[first][second], width, position)
            for first, second in combinations(range(len(pairs)), 2)
        ),
        position if position < width else None,
    )


def _kernel(kernel: JavaObject) -> Kernel | None:
    if class_name(kernel) == f"{_KERNELS}.RBFKernel":
        return Kernel(gamma=float(kernel.getGamma()))
    if class_name(kernel) != f"{_KERNELS}.PolyKernel":
        return None
    polynomial = Kernel(float(kernel.getExponent()), bool(kernel.getUseLowerOrder()))
    return polynomial if polynomial.is_exact(_has_portable_power()) else None


@cache
def _has_portable_power() -> bool:
    """Other routines differ from StrictMath's on a tenth of all cubes."""
    usual, strict = java("java.lang.Math"), java("java.lang.StrictMath")
    return all(usual.pow(n / 7, 3.0) == strict.pow(n / 7, 3.0) for n in range(200))


def _machine(machine: JavaObject, width: int, class_position: int) -> Machine | None:
    coefficients: Floats
    weights, alphas = field(machine, "m_sparseWeights"), field(machine, "m_alpha")
    rows: list[int] = []
    if weights is not None:
        coefficients = np.zeros(width + 1)
        coefficients[np.array(field(machine, "m_sparseIndices"), np.int64)] = floats(weights)
        coefficients = np.delete(coefficients, class_position)
    elif alphas is not None:
        support = field(machine, "m_supportVectors")
        while len(rows) < support.numElements():
            rows.append(int(support.getNext(rows[-1] if rows else -1)))
        coefficients = (floats(field(machine, "m_class")) * floats(alphas))[rows]
    else:
        return None
    data, calibrator = field(machine, "m_data"), field(machine, "m_calibrator")
    vectors = np.array([floats(data.instance(row).toDoubleArray()) for row in rows])
    return Machine(
        coefficients,
        np.delete(vectors.reshape(len(rows), width + 1), class_position, axis=1),
        np.argsort(rows),
        float(field(machine, "m_b")),
        int(field(machine, "m_nEvals")),
        int(field(machine, "m_nCacheHits")),
        float(field(machine, "m_sumOfWeights")),
        None if calibrator is None else logistic.read(calibrator),
    )
