"""WeightedNaiveBayes in WEKA: its Discretize filter and its NaiveBayes, on reweighted rows.

The result is an ordinary NaiveBayes object, so its ``.model`` file opens in plain WEKA.
"""

from collections.abc import Callable, Mapping
from functools import partial

import jpype

from wekabridge.algorithms.naive_bayes.spec import NaiveBayesSpec
from wekabridge.algorithms.weighted_naive_bayes.rows import weigh
from wekabridge.algorithms.weighted_naive_bayes.spec import WeightedNaiveBayesSpec
from wekabridge.errors import SpecError
from wekabridge.java.instances import to_dataset
from wekabridge.java.objects import JavaObject, floats, java, set_field
from wekabridge.numerics import Floats

_DISCRETIZE = "weka.filters.supervised.attribute.Discretize"


def builder(spec: WeightedNaiveBayesSpec) -> Callable[[JavaObject], JavaObject]:
    """Return a function from training rows to a trained classifier of WEKA's."""
    if spec.unsmoothed:
        raise SpecError(
            "WEKA's NaiveBayes always smooths its counts, so WeightedNaiveBayes -U "
            "(unsmoothed) needs the native engine."
        )
    return partial(_build, spec)


def _build(spec: WeightedNaiveBayesSpec, rows: JavaObject) -> JavaObject:
    classifier = java(NaiveBayesSpec.class_name)()
    classifier.getCapabilities().testWithFail(rows)
    rows = java("weka.core.Instances")(rows)
    rows.deleteWithMissingClass()
    weights, cuts = weigh(to_dataset(rows), spec.table, lambda: _supervised_cuts(rows))
    for index, weight in enumerate(weights.tolist()):
        rows.instance(index).setWeight(weight)
    if spec.normal or not cuts:
        classifier.buildClassifier(rows)
        return classifier
    binning = _filter_at(cuts, rows)
    classifier.buildClassifier(java("weka.filters.Filter").useFilter(rows, binning))
    # This is the state in which NaiveBayes -D ends, except that the cuts are given.
    classifier.setUseSupervisedDiscretization(True)
    set_field(classifier, "m_Disc", binning)
    return classifier


def _supervised_cuts(rows: JavaObject) -> dict[int, Floats]:
    discretize = java(_DISCRETIZE)()
    discretize.setInputFormat(rows)
    java("weka.filters.Filter").useFilter(rows, discretize)
    numeric = (index for index in range(rows.numAttributes()) if rows.attribute(index).isNumeric())
    return {index: floats(discretize.getCutPoints(index) or []) for index in numeric}


def _filter_at(cuts: Mapping[int, Floats], rows: JavaObject) -> JavaObject:
    """Return a Discretize filter that has learned these cuts, for which it has no setter."""
    discretize = java(_DISCRETIZE)()
    # Bins named by their ends would clash when an expert's cuts agree to six decimals.
    discretize.setUseBinNumbers(True)
    discretize.setInputFormat(rows)
    points = {index: jpype.JDouble[:](at) for index, at in cuts.items() if len(at)}
    by_attribute = [points.get(index) for index in range(rows.numAttributes())]
    set_field(discretize, "m_CutPoints", jpype.JDouble[:, :](by_attribute))
    declare_bins = discretize.getClass().getDeclaredMethod("setOutputFormat")
    declare_bins.setAccessible(True)
    declare_bins.invoke(discretize)
    return discretize
