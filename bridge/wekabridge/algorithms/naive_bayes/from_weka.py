import numpy as np

from wekabridge.algorithms.naive_bayes.parameters import (
    CountEstimator,
    Estimator,
    KernelEstimator,
    NaiveBayesParameters,
    NormalEstimator,
)
from wekabridge.java.instances import predictors_of
from wekabridge.java.objects import JavaObject, field, floats, is_a
from wekabridge.numerics import Floats


def read(classifier: JavaObject) -> NaiveBayesParameters | None:
    header, prior = field(classifier, "m_Instances"), field(classifier, "m_ClassDistribution")
    discretizer = field(classifier, "m_Disc")
    by_attribute = zip(predictors_of(header), field(classifier, "m_Distributions"), strict=True)
    estimators = tuple(
        _estimator(list(by_class), _cuts(discretizer, index)) for index, by_class in by_attribute
    )
    # WEKA looks a weight up by the position among predictors, not by the attribute's index.
    if any(header.attribute(place).weight() != 1 for place in range(len(estimators))):
        return None
    counts, total = floats(field(prior, "m_Counts")), float(prior.getSumOfCounts())
    numbered_bins = discretizer is not None and bool(discretizer.getUseBinNumbers())
    old_format = bool(classifier.getDisplayModelInOldFormat())
    return NaiveBayesParameters(counts, total, estimators, old_format, numbered_bins)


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
        means = floats([each.getMean() for each in by_class])
        sums = floats([each.getSumOfWeights() for each in by_class])
        return NormalEstimator(precision, means, deviations, sums)
    return KernelEstimator(
        precision=precision,
        values=tuple(floats(each.getMeans())[: each.getNumKernels()] for each in by_class),
        weights=tuple(floats(each.getWeights())[: each.getNumKernels()] for each in by_class),
        totals=floats([float(field(each, "m_SumOfWeights")) for each in by_class]),
        deviations=deviations,
    )
