from dataclasses import replace

import numpy as np
import pytest
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.dummy import DummyClassifier
from sklearn.feature_selection import SelectKBest
from sklearn.naive_bayes import GaussianNB
from sklearn.svm import SVC

import wekabridge as wb

DATA = wb.load_wisconsin().drop_missing()


class SmoothedPriors(ClassifierMixin, BaseEstimator):
    """A faithful port of ZeroR."""

    def fit(self, X, y, sample_weight=None):
        counts = 1 + np.bincount(y, sample_weight)
        self.classes_, self.priors_ = np.arange(len(counts)), counts / counts.sum()
        return self

    def predict_proba(self, X):
        return np.tile(self.priors_, (len(X), 1))

    def predict(self, X):
        return self.predict_proba(X).argmax(axis=1)


def test_gaussian_nb_changes_one_label_and_one_probability_by_099():
    comparison = wb.diff(DATA, classifier="NaiveBayes", candidate=GaussianNB(), tolerance=0.01)
    assert comparison.rows.changed_labels == 1
    assert round(comparison.rows.largest_gap, 2) == 0.99
    assert (comparison.rows.gaps > 0.01).all()
    with pytest.raises(AssertionError, match=r"row \d+: WEKA \w+, GaussianNB \w+, gap 0\.99"):
        comparison.assert_agree()


def test_a_changed_label_differs_at_any_tolerance():
    comparison = wb.diff(DATA, classifier="NaiveBayes", candidate=GaussianNB(), tolerance=1)
    assert (comparison.first_difference.stage, len(comparison.rows)) == ("labels", 1)


@pytest.mark.parametrize("mode", [{"folds": 7, "seed": 3}, {"split": 30}, {"test": DATA}])
def test_a_faithful_port_agrees_with_weights_and_missing_classes(mode):
    values = DATA.values.copy()
    values[::9, -1] = np.nan
    data = replace(DATA, values=values, weights=1.0 + np.arange(len(DATA)) % 4)
    settings = {"classifier": "ZeroR", "tolerance": 1e-15, **mode}
    wb.diff(data, candidate=SmoothedPriors(), **settings).assert_agree()
    assert not wb.diff(data, candidate=DummyClassifier(), **settings).agree


def test_probabilities_line_up_when_training_lacks_a_class():
    malignant = DATA.take(np.flatnonzero(DATA.values[:, -1] == 1))
    port = {"candidate": DummyClassifier(), "tolerance": 0.01}
    wb.diff(malignant, classifier="ZeroR", **port).assert_agree()


def test_an_estimator_without_probabilities_is_compared_by_label():
    comparison = wb.diff(DATA, classifier="ZeroR", split=50, candidate=SVC(), tolerance=0)
    assert [check.stage for check in comparison.checks] == ["labels"]
    assert comparison.rows.changed_labels == len(comparison.rows) > 0


@pytest.mark.parametrize(("kept", "agree"), [(9, True), (8, False)])
def test_a_selector_is_compared_by_what_it_keeps(kept, agree):
    config = {"evaluator": "InfoGainAttributeEval", "search": "Ranker", "tolerance": 0}
    assert wb.diff(DATA, **config, candidate=SelectKBest(k=kept)).agree is agree


def test_an_estimator_that_cannot_train_is_a_difference():
    port = {"candidate": GaussianNB(), "tolerance": 0.1}
    first = wb.diff(wb.load_wisconsin(), classifier="NaiveBayes", **port).first_difference
    assert first.stage == "training"
    assert "NaN" in first.candidate


@pytest.mark.parametrize(
    "port",
    [
        {"candidate": GaussianNB()},
        {"candidate": GaussianNB(), "tolerance": float("nan")},
        {"candidate": GaussianNB, "tolerance": 0.1},
        {"tolerance": 0.1},
    ],
)
def test_an_estimator_and_a_tolerance_go_together(port):
    with pytest.raises(wb.SpecError):
        wb.diff(DATA, classifier="NaiveBayes", **port)


def test_a_port_is_compared_with_a_saved_model(tmp_path):
    data = wb.load_wisconsin().drop_missing()
    wb.save_model(wb.fit(data, classifier="NaiveBayes"), path := tmp_path / "bayes.model")
    frame = wb.to_frame(data)
    X, y = frame.iloc[:, :-1], frame.iloc[:, -1]
    assert wb.diff(data, model=path).agree
    assert wb.diff(data, model=path, candidate=wb.NaiveBayes().fit(X, y), tolerance=0).agree
    other = wb.NaiveBayes().fit(X[:100], y[:100])
    assert not wb.diff(data, model=path, candidate=other, tolerance=1e-6).agree


def test_a_port_that_picks_columns_by_name_gets_a_frame():
    from sklearn.compose import make_column_transformer
    from sklearn.pipeline import make_pipeline

    data = wb.load_wisconsin().drop_missing()
    columns = make_column_transformer(("passthrough", list(data.names[:-1])))
    port = make_pipeline(columns, wb.NaiveBayes())
    assert wb.diff(data, classifier="NaiveBayes", candidate=port, tolerance=1e-12).agree


def test_a_regressor_is_compared_by_its_values():
    from sklearn.dummy import DummyRegressor

    data = wb.load_wisconsin().drop_missing().without("class").with_class("mitoses")
    assert wb.diff(data, classifier="ZeroR", candidate=DummyRegressor(), tolerance=1e-12).agree
    median = DummyRegressor(strategy="median")
    assert not wb.diff(data, classifier="ZeroR", candidate=median, tolerance=1e-12).agree
