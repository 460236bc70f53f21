"""WeightedNaiveBayes for scikit-learn."""

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.model_selection import cross_val_predict

import wekabridge as wb

DATA = wb.load_wisconsin()
FRAME = wb.to_frame(DATA)
X, Y = FRAME.drop(columns="class"), FRAME["class"]
TABLE = {name: {"1 to 3": 2, "4 to 10": 9} for name in X}


def test_with_an_experts_ranges_a_weight_equals_repeated_rows():
    times = np.arange(len(X)) % 3
    repeated = np.repeat(np.arange(len(X)), times)
    by_weight = wb.WeightedNaiveBayes(TABLE).fit(X, Y, sample_weight=times)
    by_repeating = wb.WeightedNaiveBayes(TABLE).fit(X.iloc[repeated], Y.iloc[repeated])
    np.testing.assert_allclose(by_weight.predict_proba(X), by_repeating.predict_proba(X), 1e-11)


@pytest.mark.parametrize(
    "settings", [{}, {"weights": TABLE, "unsmoothed": True}, {"weights": TABLE, "normal": True}]
)
def test_it_equals_its_option_string(settings):
    estimator = wb.WeightedNaiveBayes(**settings)
    options = clone(estimator).to_options()
    assert wb.WeightedNaiveBayes.from_options(options).get_params() == estimator.get_params()
    result = wb.run(DATA, classifier=options, folds=3, engine="native")
    folds = [(fold.train_rows, fold.test_rows) for fold in result.folds]
    found = cross_val_predict(estimator, X, Y, cv=folds, method="predict_proba")
    assert np.array_equal(found, result.predictions.probabilities)


def test_both_engines_give_the_same_bits():
    native = wb.WeightedNaiveBayes().fit(X, Y)
    weka = wb.WeightedNaiveBayes(engine="weka").fit(X, Y)
    assert np.array_equal(native.predict_proba(X), weka.predict_proba(X))


def test_labels_may_be_python_values():
    rows = pd.DataFrame({"flag": [True, False, False], "grade": pd.Categorical([1, 2, 2])})
    weights = {"flag": {True: 9, False: 2}, "grade": {1: 3, 2: 4}}
    learned = wb.WeightedNaiveBayes(weights).fit(rows, ["a", "b", "b"]).model_.parameters
    assert learned.class_counts.tolist() == [1 + 6, 1 + 3 + 3]


def test_a_files_wrong_entry_is_named_by_line(tmp_path):
    (tmp_path / "w.csv").write_text("attribute,value,weight\nmitoses,any,2\ncell_sise,any,3\n")
    with pytest.raises(wb.SpecError, match=r"line 3 .* Did you mean cell_size"):
        wb.WeightedNaiveBayes(tmp_path / "w.csv").fit(X, Y)


@pytest.mark.parametrize("weights", [{}, {"mitoses": 3}, {"mitoses": {}}, [1, 2]])
def test_other_weights_are_refused(weights):
    with pytest.raises(wb.SpecError, match="weights must be None, a file, or a mapping"):
        wb.WeightedNaiveBayes(weights).fit(X, Y)
