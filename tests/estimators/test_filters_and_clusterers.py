import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.pipeline import make_pipeline
from sklearn.utils import estimator_checks as checks

import wekabridge as wb

ESTIMATORS = [wb.WekaFilter("Standardize"), wb.WekaClusterer("SimpleKMeans -N 3")]


def expected_failures(estimator):
    reason = estimator.why_weights_are_not_repeats
    kinds = ("dense", "sparse") if reason else ()
    return {f"check_sample_weight_equivalence_on_{kind}_data": reason for kind in kinds}


@checks.parametrize_with_checks(ESTIMATORS, expected_failed_checks=expected_failures)
def test_check_estimator(estimator, check):
    check(estimator)


@pytest.mark.filterwarnings("ignore:X (has|does not have valid) feature names")
@pytest.mark.parametrize(
    "check",
    [
        checks.check_dataframe_column_names_consistency,
        checks.check_set_output_transform_pandas,
        checks.check_transformer_get_feature_names_out,
        checks.check_transformer_get_feature_names_out_pandas,
    ],
)
def test_names_follow_scikit_learns_rules(check):
    check("WekaFilter", ESTIMATORS[0])


@pytest.fixture(scope="module")
def table():
    frame = wb.to_frame(wb.load_wisconsin().take(range(150)))
    frame.index += 1000
    return frame.iloc[:, :-1], frame.iloc[:, -1]


@pytest.mark.parametrize(
    "spec", ["supervised.attribute.Discretize", "PrincipalComponents", "MathExpression"]
)
def test_a_pipeline_equals_filtered_classifier(table, spec):
    X, y = table
    ours = make_pipeline(wb.WekaFilter(spec), wb.WekaClassifier("NaiveBayes")).fit(X[:99], y[:99])
    wekas = wb.WekaClassifier(f'FilteredClassifier -F "{spec}" -W NaiveBayes').fit(X[:99], y[:99])
    ours = pickle.loads(pickle.dumps(ours))
    np.testing.assert_array_equal(ours.predict_proba(X[99:]), wekas.predict_proba(X[99:]))


def test_a_random_filter_keeps_its_own_seed_as_in_the_preprocess_tab(table):
    expected = wb.filter(wb.load_wisconsin().take(range(150)), "RandomProjection -N 3")
    found = wb.WekaFilter("RandomProjection -N 3").fit_transform(*table)
    np.testing.assert_array_equal(found, expected.values[:, :-1])


def test_names_index_and_labels_are_kept(table):
    X = table[0].iloc[:, :2].assign(size=pd.Categorical(["s", "l"] * 75, ["s", "m", "l"]))
    found = wb.WekaFilter("unsupervised.attribute.Discretize -B 2 -R 1").fit(X).transform(X)
    assert list(found.iloc[:, 0].cat.categories) == ["'(-inf-5.5]'", "'(5.5-inf)'"]
    pd.testing.assert_frame_equal(found.iloc[:, 1:], X.iloc[:, 1:], check_categorical=False)
    assert list(found["size"].cat.categories) == ["s", "m", "l"]


def test_words_are_counted_in_sentences_that_were_not_fitted():
    words = wb.WekaFilter("StringToWordVector -C").fit(pd.DataFrame({"text": ["a b", "b c b"]}))
    counts = words.transform(pd.DataFrame({"text": ["c c z a"]}))
    assert list(words.get_feature_names_out()) == ["a", "b", "c"]
    assert counts.toarray().tolist() == [[1, 0, 2]]


@pytest.mark.parametrize(
    "spec",
    ["Randomize", "supervised.instance.Resample", "MultiFilter -F ClassBalancer", "Transpose"],
)
def test_a_filter_that_changes_rows_is_refused(table, spec):
    with pytest.raises(wb.SpecError, match="FilteredClassifier"):
        wb.WekaFilter(spec).fit(table[0], None if spec == "Transpose" else table[1])


def test_removing_y_is_refused(table):
    with pytest.raises(wb.SpecError, match="would remove y"):
        wb.WekaFilter("Remove -R last").fit(*table)


def test_the_clusterer_equals_the_cluster_tab(table):
    data = wb.load_wisconsin().without("class")
    tab = wb.cluster(data.take(range(99)), "EM -N 2", test=data.take(range(99, 150)))
    fitted = wb.WekaClusterer("EM -N 2").fit(table[0][:99])
    assert (str(fitted), fitted.n_clusters_) == (tab.model, 2)
    assert fitted.predict(table[0][99:]).tolist() == tab.assignments.tolist()
