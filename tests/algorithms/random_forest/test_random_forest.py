"""RandomForest against the real JVM, and what its estimators tell."""

import re

import numpy as np
import pytest

import wekabridge as wb
from both_engines import MODES, assert_same_outcomes, options
from samples.orchard import assert_same_bits, orchard
from samples.trees import DEEP_KINDS, RANDOM_TREE_OPTIONS, deep, with_either_class

FORESTS = options(
    ["-P 60"],
    ["-O", "-O -store-out-of-bag-predictions"],
    ["-print"],
    ["-attribute-importance"],
    ["-num-slots 1"],
    ["-batch-size 7", "-do-not-check-capabilities"],
    *RANDOM_TREE_OPTIONS,
).map("RandomForest -I 3 {}".format)


def test_awkward_data():
    assert_same_outcomes(with_either_class(least_rows=6), 0.6, classifier=FORESTS, mode=MODES)


@pytest.mark.parametrize("kind", DEEP_KINDS)
def test_deep_trees_on_several_threads(kind):
    forest = "RandomForest -I 12 -O -attribute-importance"
    wb.diff(deep(kind), classifier=forest, folds=2).assert_agree()


def test_the_explorers_default_options():
    explorer = "-P 100 -I 100 -num-slots 1 -K 0 -M 1.0 -V 0.001 -S 1"
    assert wb.RandomForest.from_options(explorer).get_params() == wb.RandomForest().get_params()


def test_complexity_statistics_are_refused_by_name():
    flag = "-output-out-of-bag-complexity-statistics"
    with pytest.raises(wb.UnsupportedError, match=flag):
        wb.fit(orchard(), classifier=f"RandomForest -O {flag}", engine="native")


@pytest.mark.parametrize(
    ("kind", "estimator", "line", "scale"),
    [
        ("missing", wb.RandomForest, r"Incorrectly.* (\S+) +%", 100),
        ("numeric", wb.RandomForestRegressor, r"Mean absolute error +(\S+)", 1),
    ],
)
def test_an_estimator_has_the_figures_that_weka_prints(kind, estimator, line, scale):
    X, y = deep(kind, 100).values[:, :-1], deep(kind, 100).values[:, -1]
    asked = {"iterations": 5, "out_of_bag": True, "attribute_importance": True, "decimal_places": 4}
    printed = str(estimator(**asked, engine="weka").fit(X, y))
    forest = estimator(**asked).fit(X, y)
    assert scale * forest.oob_error_ == pytest.approx(float(re.search(line, printed)[1]), abs=5e-5)
    scores = {name: float(score) for score, name in re.findall(r"(\S+) +\( *\d+\)  (.+)", printed)}
    expected = [scores[name] for name in forest.model_.header.names[:-1]]
    np.testing.assert_allclose(forest.feature_importances_, expected, atol=5e-5, rtol=0)


def test_figures_that_were_not_asked_for_say_how_to_get_them():
    forest = wb.RandomForest(iterations=2).fit([[0], [1], [2], [3]], [0, 0, 1, 1])
    with pytest.raises(AttributeError, match="out_of_bag=True"):
        _ = forest.oob_error_
    with pytest.raises(AttributeError, match="attribute_importance=True"):
        _ = forest.feature_importances_


def test_a_saved_forest_keeps_its_text_and_figures(tmp_path):
    forest = "RandomForest -I 3 -O -print -attribute-importance"
    on_weka = wb.fit(orchard(), classifier=forest, engine="weka")
    wb.save_model(on_weka, tmp_path / "forest.json")
    loaded = wb.load_model(tmp_path / "forest.json").parameters
    assert loaded.text(on_weka.input_header) == on_weka.text
    assert loaded.out_of_bag == on_weka.parameters.out_of_bag
    assert_same_bits(loaded.importance.scores, on_weka.parameters.importance.scores)
