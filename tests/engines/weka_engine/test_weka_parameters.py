"""The parameters read out of WEKA's objects repeat WEKA's predictions, by the plain formulas."""

import math
from dataclasses import replace

import numpy as np
import pytest

from wekabridge.algorithms.naive_bayes.parameters import CountEstimator, NormalEstimator
from wekabridge.algorithms.zero_r.parameters import ZeroRParameters
from wekabridge.api import make_pipeline


def likelihoods(estimator, value):
    if isinstance(estimator, CountEstimator):
        cuts = estimator.cuts
        index = int(value) if cuts is None else np.searchsorted(cuts, value)
        return estimator.counts[:, index] / estimator.totals
    assert isinstance(estimator, NormalEstimator)
    step, below = estimator.precision, np.vectorize(lambda z: math.erfc(-z / math.sqrt(2)) / 2)
    distance = np.rint(value / step) * step - estimator.means
    upper, lower = (
        below((distance + half) / estimator.deviations) for half in (step / 2, -step / 2)
    )
    return upper - lower


def naive_bayes(model, row):
    parameters = model.parameters
    product = parameters.class_counts / parameters.class_total
    parts = zip(model.selected, parameters.estimators, strict=True)
    for column, estimator in parts:
        if not np.isnan(row[column]):
            product = product * likelihoods(estimator, row[column])
    return product / product.sum()


def perceptron(model, row):
    parameters, inputs = model.parameters, []
    for column in model.selected:
        count = len(model.header.attributes[column].labels)
        if parameters.nominal_to_binary and count > 2:
            inputs += list((np.arange(count) == row[column]) + 0 * row[column])
        else:
            inputs.append(row[column])
    if parameters.bases is not None:
        inputs = (inputs - parameters.bases) / parameters.ranges
    signal = np.nan_to_num(inputs)
    for layer in parameters.layers:
        signal = 1 / (1 + np.exp(-(layer[:, 0] + layer[:, 1:] @ signal)))
    return signal / signal.sum()


@pytest.mark.parametrize(
    "selector", [(), ("InfoGainAttributeEval", "Ranker -N 3"), ("InfoGainAttributeEval", "Ranker")]
)
@pytest.mark.parametrize(
    ("classifier", "predict"),
    [
        ("NaiveBayes", naive_bayes),
        ("NaiveBayes -D", naive_bayes),
        ("MultilayerPerceptron -N 20 -H 3,2", perceptron),
        ("MultilayerPerceptron -N 20 -H 0 -B -I", perceptron),
        ("MultilayerPerceptron -N 20 -V 20", perceptron),
    ],
)
def test_parameters_repeat_the_predictions(engine, unweighted, classifier, predict, selector):
    model = engine.fit(unweighted, make_pipeline(unweighted, classifier, *selector))
    expected = engine.predict(model, unweighted)
    for either in (model, engine.load_model(model.serialized)):
        repeated = [predict(either, row) for row in unweighted.values]
        np.testing.assert_allclose(repeated, expected, rtol=0, atol=1e-12)


def test_a_ranking_reorders_columns_unless_it_keeps_them_all(engine, unweighted):
    def selected(search):
        pipeline = make_pipeline(unweighted, "ZeroR", "InfoGainAttributeEval", search)
        return engine.fit(unweighted, pipeline).selected

    assert selected("Ranker -N 3") == (4, 2, 0)
    assert selected("Ranker") == (0, 2, 3, 4)


def test_a_model_with_attribute_weights_has_no_native_parameters(engine, mixed):
    weights = zip(mixed.attributes, [0.5, 2, 3, 1, 4], strict=True)
    data = replace(mixed, attributes=[replace(each, weight=weight) for each, weight in weights])
    model = engine.fit(data, make_pipeline(data, "NaiveBayes"))
    assert model.parameters is None


def test_kernels_are_the_distinct_rounded_values(engine, wisconsin):
    kernel = engine.fit(wisconsin, make_pipeline(wisconsin, "NaiveBayes -K")).parameters.estimators[
        0
    ]
    assert kernel.precision == 1
    for label in range(2):
        column = wisconsin.column(0)[wisconsin.column(wisconsin.class_index) == label]
        values, counts = np.unique(column, return_counts=True)
        assert kernel.values[label].tolist() == values.tolist()
        assert kernel.weights[label].tolist() == counts.tolist()
        assert kernel.totals[label] == len(column)
        assert kernel.deviations[label] == np.ptp(column) / math.sqrt(len(column))


@pytest.mark.parametrize("classifier", ["ZeroR", "MultilayerPerceptron"])
def test_the_class_alone_gives_smoothed_priors(engine, mixed, classifier):
    data = mixed.keep([mixed.class_index])
    parameters = engine.fit(data, make_pipeline(data, classifier)).parameters
    counts = 1 + np.bincount(data.column(0).astype(int), data.weights)
    assert isinstance(parameters, ZeroRParameters)
    assert parameters.priors.tolist() == (counts / counts.sum()).tolist()


def test_other_classifiers_have_none(engine, wisconsin):
    assert engine.fit(wisconsin, make_pipeline(wisconsin, "JRip")).parameters is None
