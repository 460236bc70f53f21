"""The estimators give what WEKA gives for the same rows."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline

import wekabridge as wb
from plain_java import in_java
from samples.orchard import LABELS, assert_same_bits, orchard
from wekabridge_arff import from_frame, to_frame

AROUND_BAYES = "WrapperSubsetEval -B NaiveBayes"


def as_xy(data):
    frame = to_frame(replace(data, weights=None))
    return frame.iloc[:, :-1], frame.iloc[:, -1]


def weighted(data):
    return replace(data, weights=np.random.RandomState(0).uniform(0.2, 2, len(data)))


@pytest.mark.parametrize(
    ("estimator", "config"),
    [
        (wb.NaiveBayes(kernel=True), {"classifier": "NaiveBayes -K"}),
        (
            wb.MultilayerPerceptron((3, 2), epochs=20),
            {"classifier": "MultilayerPerceptron -N 20 -H 3,2"},
        ),
        (wb.NaiveBayes(engine="weka"), {"classifier": "NaiveBayes"}),
        (wb.WekaClassifier("J48 -U"), {"classifier": "J48 -U"}),
        (
            make_pipeline(wb.WrapperSelector(wb.NaiveBayes()), wb.MultilayerPerceptron(epochs=20)),
            {"classifier": "MultilayerPerceptron -N 20", "evaluator": AROUND_BAYES},
        ),
        (
            make_pipeline(wb.WekaSelector(), wb.NaiveBayes()),
            {"classifier": "NaiveBayes", "evaluator": "CfsSubsetEval"},
        ),
    ],
    ids=lambda value: str(value) if isinstance(value, dict) else "",
)
def test_cross_val_predict_gives_the_runs_predictions(estimator, config):
    X, y = as_xy(orchard())
    expected = wb.run(orchard(), folds=4, seed=7, **config).predictions
    folds = wb.WekaKFold(4, seed=7)
    labels = cross_val_predict(estimator, X, y, cv=folds)
    assert labels.tolist() == [LABELS[index] for index in expected.predicted]
    # For probabilities scikit-learn renumbers y in sorted order, unless it is numbers already.
    by_code = cross_val_predict(estimator, X, y.cat.codes, cv=folds, method="predict_proba")
    assert_same_bits(by_code, expected.probabilities)


def test_a_categorical_declares_the_order_and_labels_that_no_row_has():
    data = weighted(orchard())
    data.values[data.values[:, -1] == 1, -1] = np.nan
    X, y = as_xy(data)
    config = {"classifier": "MultilayerPerceptron -N 20"}
    expected = wb.run(data, test=data, **config).predictions.probabilities
    network = wb.MultilayerPerceptron(epochs=20).fit(X, y, sample_weight=data.weights)
    assert network.classes_.tolist() == ["apple", "pear", "quince"]
    assert_same_bits(network.predict_proba(X), expected[:, [1, 0, 2]])


def test_the_folds_are_wekas_with_missing_classes_too():
    data = orchard()
    data.values[::9, -1] = np.nan
    folds = wb.run(data, classifier="ZeroR", folds=7, seed=-3).folds
    ours = list(wb.WekaKFold(7, seed=-3).split(*as_xy(data)))
    assert [train.tolist() for train, _ in ours] == [fold.train_rows.tolist() for fold in folds]
    assert [test.tolist() for _, test in ours] == [fold.test_rows.tolist() for fold in folds]


def test_folds_without_classes_are_not_stratified():
    X, y = as_xy(orchard())
    alone, continuous, stratified = (
        [test.tolist() for _, test in wb.WekaKFold().split(X, target)]
        for target in (None, np.linspace(0, 1, 90), y)
    )
    assert alone == continuous != stratified


class Disguised(ClassifierMixin, BaseEstimator):
    """NaiveBayes as a stranger's classifier, so that WEKA knows the right merits."""

    def fit(self, X, y):
        self.inner_ = wb.NaiveBayes().fit(X, y)
        self.classes_ = self.inner_.classes_
        return self

    def predict(self, X):
        return self.inner_.predict(X)

    def predict_proba(self, X):
        return self.inner_.predict_proba(X)


@pytest.mark.parametrize("estimator", [wb.NaiveBayes(), wb.NaiveBayes(engine="weka"), Disguised()])
@pytest.mark.parametrize(
    ("parameters", "options", "search"),
    [
        ({}, "", "BestFirst"),
        ({"measure": "auc", "target_class": "pear"}, "-E auc -IRClass pear", "BestFirst"),
        ({"search": "GreedyStepwise", "direction": "backward"}, "", "GreedyStepwise -B"),
    ],
)
def test_the_wrapper_sees_wekas_merits(estimator, parameters, options, search):
    # A stranger's classifier gets plain labels, whose order is the sorted one.
    X, y = as_xy(orchard())
    frame = X.assign(fruit=y.cat.reorder_categories(sorted(LABELS)))
    evaluator = f"{AROUND_BAYES} -F 3 -T -1 {options}"
    expected = wb.select(from_frame(frame), evaluator=evaluator, search=search)
    selector = wb.WrapperSelector(estimator, folds=3, threshold=-1, **parameters)
    selector.fit(X, y.astype(str))
    assert selector.get_feature_names_out().tolist() == list(expected.selected)
    assert selector.merit_ == expected.merit
    assert len(selector.merits_) > 4
    if search == "BestFirst":
        assert list(selector.merits_.items()) == [(s.subset, s.merit) for s in expected.trace]


def test_weights_reach_a_selector_as_they_do_before_a_classifier():
    data = weighted(orchard())
    expected = wb.fit(data, classifier="NaiveBayes", evaluator=AROUND_BAYES).selection
    selector = wb.WrapperSelector(wb.NaiveBayes()).fit(*as_xy(data), sample_weight=data.weights)
    assert (selector.selection_.selected, selector.merit_) == (expected.selected, expected.merit)


@pytest.mark.parametrize("engine", ["weka", "native"])
def test_weights_leave_a_greedy_search_its_merits(engine):
    data = weighted(orchard())
    selector = wb.WrapperSelector(wb.NaiveBayes(), search="GreedyStepwise", engine=engine)
    selector.fit(*as_xy(data), sample_weight=data.weights)
    assert selector.merits_[selector.selection_.selected] == selector.merit_


def test_weka_draws_the_sample_for_an_evaluator_that_takes_no_weights():
    def resampled(data):
        from wekabridge.java.instances import to_dataset, to_instances
        from wekabridge.java.objects import java

        random = java("java.util.Random")(1)
        for _ in range(10):
            random.nextDouble()
        return to_dataset(to_instances(data).resampleWithWeights(random))

    data = weighted(orchard())
    expected = wb.select(in_java(resampled, data), evaluator="CfsSubsetEval")
    assert wb.WekaSelector().fit(*as_xy(data), sample_weight=data.weights).merit_ == expected.merit


@pytest.mark.parametrize(
    "estimator",
    [wb.WeightedNaiveBayes(normal=True), wb.NaiveBayes(kernel=True), wb.WekaClassifier("PART -U")],
)
def test_a_wrapper_comes_back_from_its_options(estimator):
    again = wb.WrapperSelector.from_options(*wb.WrapperSelector(estimator).to_options()).estimator
    assert (type(again), again.get_params()) == (type(estimator), estimator.get_params())


def test_an_evaluator_that_makes_new_attributes_is_refused():
    with pytest.raises(wb.UnsupportedError, match="new attributes"):
        wb.WekaSelector("PrincipalComponents", "Ranker").fit(*as_xy(orchard()))
