"""AdaBoostM1 against the real JVM."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import strategies as st

import wekabridge as wb
from both_engines import MODES, assert_same_outcomes, options
from samples.awkward import datasets
from samples.orchard import assert_same_bits, orchard
from wekabridge.api import open_engine

BASES = [
    "DecisionStump",
    "J48 -- -A -M 1",
    "NaiveBayes",
    "MultilayerPerceptron -- -N 15",
    "AdaBoostM1 -- -I 3 -Q",
]
BOOSTERS = st.builds(
    "AdaBoostM1 {} -W {}".format,
    options(["-I 0", "-I 1", "-I 3", "-I 4"], ["-P 0", "-P 60", "-P 90"], ["-Q"], ["-S -7"]),
    st.sampled_from([*BASES, "DecisionStump", "DecisionStump", "ZeroR"]),
)


def test_awkward_data():
    assert_same_outcomes(datasets(), 0.5, classifier=BOOSTERS, mode=MODES)


@pytest.mark.parametrize("base", BASES)
@pytest.mark.parametrize("settings", ["", "-Q -S 3", "-P 80"])
def test_many_rounds(settings, base):
    data = replace(orchard(300), weights=1 + np.arange(300) % 4 / 3)
    comparison = wb.diff(data, classifier=f"AdaBoostM1 {settings} -W {base}", split=66)
    comparison.assert_agree()
    assert len(comparison.candidate.folds[0].model.parameters.members) > 1


@pytest.mark.parametrize("settings", ["", "-Q", "-P 70"])
def test_ibk_keeps_the_ranges_that_the_training_rows_gave_it(settings):
    classifier = f"AdaBoostM1 -I 4 {settings} -W IBk -- -K 3"
    wb.diff(orchard(150), classifier=classifier, folds=3).assert_agree()


def test_the_wrapper_which_starts_with_no_attribute():
    wb.diff(orchard(), evaluator="WrapperSubsetEval -B AdaBoostM1 -F 2 -- -I 3").assert_agree()


def test_a_saved_model_keeps_the_votes_of_j48(tmp_path):
    on_weka = wb.fit(orchard(), classifier="AdaBoostM1 -W J48 -- -A")
    wb.save_model(on_weka, tmp_path / "boosted.json")
    loaded, rows = wb.load_model(tmp_path / "boosted.json"), orchard(seed=1)
    assert loaded.text == on_weka.text
    assert_same_bits(
        open_engine(engine="native").predict(loaded, rows), open_engine().predict(on_weka, rows)
    )


def test_the_estimator_takes_another_or_an_option_string():
    boosted = wb.AdaBoostM1(wb.J48(min_leaf=5), iterations=3)
    expected = "weka.classifiers.meta.AdaBoostM1 -I 3 -W weka.classifiers.trees.J48 -- -M 5"
    assert boosted.to_options() == expected
    assert wb.AdaBoostM1.from_options(expected).to_options() == expected
