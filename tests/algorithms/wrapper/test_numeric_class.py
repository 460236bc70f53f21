"""The wrapper around a scheme that predicts numbers."""

import numpy as np
import pytest
from hypothesis import strategies as st
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import LinearRegression

import wekabridge as wb
from both_engines import assert_same_outcomes, options
from samples.awkward import datasets
from samples.numeric_class import with_numeric_class

WRAPPERS = st.builds(
    "WrapperSubsetEval -F 2 {} -B {}".format,
    options(["-T -1", "-T 0.2"], ["-E rmse", "-E mae", "-E corr-coeff"]),
    st.sampled_from(["ZeroR", "MultilayerPerceptron -- -N 2"]),
)


def sloping(rows=40):
    """y is three times the second column, and a little noise."""
    random = np.random.default_rng(0)
    X = random.normal(size=(rows, 3))
    return X, 3 * X[:, 1] + random.normal(size=rows) / 10


def test_selection_before_a_regressor_on_awkward_data():
    assert_same_outcomes(
        with_numeric_class(datasets(most_columns=3, least_rows=8)),
        0.5,
        evaluator=WRAPPERS,
        search=st.sampled_from(["BestFirst -N 1", "GreedyStepwise -B"]),
        classifier=st.just("MultilayerPerceptron -N 2"),
        split=st.just(66),
    )


def test_a_selector_around_our_regressor_gives_wekas_merits():
    regressor = wb.MultilayerPerceptronRegressor(epochs=9)
    selector = wb.WrapperSelector(regressor, measure="mae").fit(*sloping())
    wekas = wb.WrapperSelector.from_options(
        *selector.to_options(), numeric_class=True, engine="weka"
    )
    assert selector.merits_ == wekas.fit(*sloping()).merits_
    assert selector.support_[1]


@pytest.mark.parametrize("measure", ["default", "corr-coeff"])
def test_a_selector_around_scikit_learns_regressor_finds_the_slope(measure):
    selector = wb.WrapperSelector(LinearRegression(), measure=measure, patience=1).fit(*sloping())
    assert selector.get_support(indices=True).tolist() == [1]


def test_scikit_learns_mean_scores_as_wekas_does():
    foreign = wb.WrapperSelector(DummyRegressor(), patience=1).fit(*sloping())
    wekas = wb.WrapperSelector(wb.WekaRegressor("ZeroR"), patience=1).fit(*sloping())
    assert foreign.merit_ == pytest.approx(wekas.merit_, rel=1e-12)


def test_a_measure_of_labels_is_refused():
    with pytest.raises(wb.SpecError, match="needs a nominal class"):
        wb.WrapperSelector(LinearRegression(), measure="auc").fit(*sloping())
