"""scikit-learn's own checks, for every estimator."""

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
PUBLIC = [getattr(wb, name) for name in wb.__all__]
NATIVE = [
    kind()
    for kind in PUBLIC
    if kind.__module__.startswith("wekabridge.algorithms")
    and hasattr(kind, "fit")
    and kind is not wb.WrapperSelector
]
ESTIMATORS = [*NATIVE, wb.WekaClassifier("J48"), wb.WekaRegressor("LinearRegression"), *SELECTORS]

CHECKS_OF_NUMBERS = [
    "check_estimators_pickle",
    "check_fit_idempotent",
    "check_methods_sample_order_invariance",
    "check_methods_subset_invariance",
    "check_pipeline_consistency",
    "check_transformer_data_not_an_array",
    "check_transformer_general",
    "check_transformer_preserve_dtypes",
]


def expected_failures(estimator):
    reason = getattr(estimator, "why_weights_are_not_repeats", None)
    if isinstance(estimator, wb.WekaRegressor):
        reason = "LinearRegression counts rows when it chooses its attributes"
    kinds = ("dense", "sparse") if reason else ()
    failures = {f"check_sample_weight_equivalence_on_{kind}_data": reason for kind in kinds}
    if isinstance(estimator, wb.Discretize | wb.SupervisedDiscretize | wb.NumericToNominal):
        failures |= dict.fromkeys(CHECKS_OF_NUMBERS, "the output is a frame of labels")
    return failures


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
