import joblib
import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC

import wekabridge as wb
from samples.orchard import assert_same_bits, orchard
from wekabridge_arff import to_frame

FRAME = to_frame(orchard())
X, Y = FRAME.iloc[:, :-1], FRAME["fruit"]
NUMBERS = X[["noise", "mass"]].fillna(0).to_numpy()


def kinds(estimator):
    return [attribute.kind for attribute in estimator.model_.header.attributes[:-1]]


def test_column_types_decide_the_kinds():
    frame = pd.DataFrame(
        {
            "count": pd.array([1, None, 3, 4], "Int64"),
            "class": pd.Categorical([1, 2, 1, None]),
            "flag": [True, False, True, True],
            "text": ["1", "2", None, "2"],
            "day": pd.to_datetime(["2020-01-01", None, "2021-01-01", "2022-01-01"]),
            "boxed": np.array([1.5, 2, None, 4], object),
        }
    )
    network = wb.MultilayerPerceptron(epochs=50).fit(frame, ["a", "b", "a", "b"])
    assert kinds(network) == ["numeric", "nominal", "nominal", "nominal", "date", "numeric"]
    for row in range(4):
        assert_same_bits(
            network.predict_proba(frame.iloc[[row]]), network.predict_proba(frame)[[row]]
        )


@pytest.mark.filterwarnings("ignore:X does not have valid feature names")
def test_the_same_rows_in_another_form_predict_the_same():
    bayes = wb.NaiveBayes().fit(X, Y)
    reordered = X.assign(colour=X["colour"].cat.reorder_categories(["red", "green", "yellow"]))
    for same in (reordered, X.astype({"grade": float}), X.to_numpy(), X.to_numpy().tolist()):
        assert_same_bits(bayes.predict_proba(same), bayes.predict_proba(X))
    sparse, dense = (wb.NaiveBayes().fit(each, Y) for each in (csr_array(NUMBERS), NUMBERS))
    assert_same_bits(sparse.predict_proba(csr_array(NUMBERS)), dense.predict_proba(NUMBERS))


@pytest.mark.parametrize(
    "labels",
    [
        np.array([True, False]),
        np.array([7, -1], np.int8),
        np.array([4.0, 2.0]),
        np.array(["b", "a"]),
        np.array(["2021-01-01", "2020-01-01"], "M8[s]"),
        pd.Categorical([0.5, 0.25]),
        pd.Series([2, 1], dtype="Int64"),
    ],
    ids=lambda labels: str(labels.dtype),
)
def test_any_type_of_label_comes_back(labels):
    y = labels.take([0, 0, 1, 1])
    bayes = wb.NaiveBayes().fit([[0], [1], [10], [11]], y)
    assert bayes.classes_.tolist() == sorted(labels.tolist())
    assert bayes.predict([[0], [11]]).tolist() == labels.tolist()


@pytest.mark.parametrize("declared", [["b", "a"], ["a", "b"]])
def test_the_first_declared_label_wins_a_tie(declared):
    y = pd.Categorical(["a", "b"], declared)
    assert wb.NaiveBayes().fit([[0], [1]], y).predict([[np.nan]]).tolist() == declared[:1]


def test_a_boolean_column_has_both_labels_even_if_training_has_one():
    bayes = wb.NaiveBayes().fit(pd.DataFrame({"flag": [True] * 3}), ["a", "a", "b"])
    # The priors are 3:2, and the smoothed likelihoods of False are 1/4 and 1/3.
    assert bayes.predict_proba(pd.DataFrame({"flag": [False]}))[0, 0] == pytest.approx(9 / 17)


def test_an_unseen_label_counts_as_missing():
    fitted = wb.NaiveBayes().fit(X, Y)
    with pytest.warns(wb.DataWarning, match=r"'colour'.*'mauve'"):
        found = fitted.predict_proba(X.assign(colour="mauve"))
    assert (found == fitted.predict_proba(X.assign(colour=None))).all()


def test_a_selector_keeps_nominal_columns_nominal():
    kept = wb.WrapperSelector(wb.NaiveBayes()).fit_transform(X, Y)
    pd.testing.assert_series_equal(kept["colour"], X["colour"])


def test_a_fitted_model_can_be_saved(tmp_path):
    bayes = wb.NaiveBayes().fit(X, Y)
    wb.save_model(bayes.model_, tmp_path / "m.json")
    assert wb.predict(tmp_path / "m.json", X).to_frame()["predicted"].tolist() == list(
        bayes.predict(X)
    )


def test_option_strings_convert_both_ways():
    network = wb.MultilayerPerceptron.from_options("-L 0.1 -H 4,2 -I", engine="weka")
    assert (network.learning_rate, network.normalize, network.engine) == (0.1, False, "weka")
    assert (
        network.to_options() == "weka.classifiers.functions.MultilayerPerceptron -L 0.1 -H 4,2 -I"
    )
    assert (
        wb.MultilayerPerceptron(np.int64(3), epochs=np.int64(9)).to_options().endswith("-N 9 -H 3")
    )
    assert wb.NaiveBayes.from_options("NaiveBayes -K").kernel
    options = (
        "weka.attributeSelection.WrapperSubsetEval -B weka.classifiers.bayes.NaiveBayes "
        "-F 3 -E auc -IRClass 2 -- -D",
        "weka.attributeSelection.BestFirst -P 1,3 -D 2 -N 7",
    )
    selector = wb.WrapperSelector.from_options(*options)
    assert (selector.direction, selector.patience, selector.target_number) == (
        "bidirectional",
        7,
        2,
    )
    assert selector.estimator.discretize
    assert selector.to_options() == options


def test_a_target_class_is_a_label_even_when_it_is_a_number():
    selector = wb.WrapperSelector(wb.NaiveBayes(), measure="f-meas", target_class=1)
    options = selector.fit(NUMBERS, Y.cat.codes).selection_.provenance.options
    assert "-IRClass 2" in options["evaluator"]


@pytest.mark.parametrize(
    ("estimator", "message"),
    [
        (wb.MultilayerPerceptron(epochs=2.5), "epochs must be an integer"),
        (wb.MultilayerPerceptron(learning_rate=2), "learning_rate"),
        (wb.MultilayerPerceptron((3, -1)), "hidden_layers"),
        (wb.NaiveBayes(kernel="no"), "True or False"),
        (wb.NaiveBayes(engine="java"), "engine"),
        (wb.WrapperSelector(wb.NaiveBayes(), direction="up"), "direction"),
        (wb.WrapperSelector(wb.NaiveBayes(), target_class="plum"), "plum"),
        (wb.WrapperSelector(wb.WekaClassifier("JRip"), engine="native"), "does not implement JRip"),
        (wb.WrapperSelector(LinearSVC(), engine="weka"), "Only the native engine"),
        (wb.WrapperSelector(LinearSVC(), measure="auc"), "predict_proba"),
        (wb.WrapperSelector(StandardScaler()), "needs a classifier"),
    ],
)
def test_a_wrong_parameter_is_named(estimator, message):
    with pytest.raises(wb.SpecError, match=message):
        estimator.fit(NUMBERS, Y)


def test_another_classifier_gives_the_same_merits_on_several_cores():
    one, two = (
        wb.WrapperSelector(KNeighborsClassifier(), n_jobs=jobs, threshold=-1) for jobs in (1, 2)
    )
    with joblib.parallel_config("threading"):
        assert one.fit(NUMBERS, Y).merits_ == two.fit(NUMBERS, Y).merits_
