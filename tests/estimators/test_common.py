"""scikit-learn's own checks, for every estimator."""

import inspect

import pytest
from sklearn.naive_bayes import GaussianNB
from sklearn.utils.estimator_checks import (
    check_dataframe_column_names_consistency,
    check_set_output_transform_pandas,
    check_transformer_get_feature_names_out_pandas,
    parametrize_with_checks,
)

import wekabridge as wb

pytestmark = pytest.mark.filterwarnings("ignore:No features were selected")

QUICK = {"folds": 2, "threshold": -1.0, "search": "GreedyStepwise"}
SELECTORS = [
    wb.WrapperSelector(wb.NaiveBayes(), **QUICK),
    wb.WrapperSelector(GaussianNB(), **QUICK),
    wb.WekaSelector(),
]
ESTIMATORS = [wb.NaiveBayes(), wb.MultilayerPerceptron(), wb.WekaClassifier("J48"), *SELECTORS]

WHY_WEIGHTS_ARE_NOT_REPEATS = {
    wb.NaiveBayes: "WEKA rounds to the mean gap between values, rows of weight 0 included",
    wb.MultilayerPerceptron: "a weight scales one update, and the row count decides the start",
    wb.WrapperSelector: "the folds are of rows, so copies of a row part where its weight cannot",
    wb.WekaSelector: "CfsSubsetEval counts rows, so it gets a random sample drawn by the weights",
}


def expected_failures(estimator):
    reason = WHY_WEIGHTS_ARE_NOT_REPEATS.get(type(estimator))
    kinds = ("dense", "sparse") if reason else ()
    return {f"check_sample_weight_equivalence_on_{kind}_data": reason for kind in kinds}


@parametrize_with_checks(ESTIMATORS, expected_failed_checks=expected_failures)
def test_check_estimator(estimator, check):
    check(estimator)


@pytest.mark.parametrize("estimator", ESTIMATORS, ids=repr)
def test_feature_names_are_kept_and_checked(estimator):
    check_dataframe_column_names_consistency(type(estimator).__name__, estimator)


@pytest.mark.filterwarnings("ignore:X (has|does not have valid) feature names")
@pytest.mark.parametrize("selector", SELECTORS, ids=repr)
def test_set_output(selector):
    check_set_output_transform_pandas(type(selector).__name__, selector)
    check_transformer_get_feature_names_out_pandas(type(selector).__name__, selector)


@pytest.mark.parametrize("kind", [*dict.fromkeys(map(type, ESTIMATORS)), wb.WekaKFold])
def test_docstrings_list_the_parameters(kind):
    lines = inspect.getdoc(kind).partition("----------\n")[2].splitlines()
    documented = {line for line in lines if line and not line.startswith(" ")}
    assert documented == set(inspect.signature(kind).parameters)
