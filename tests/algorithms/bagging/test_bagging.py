"""Bagging against the real JVM, around each kind of member."""

import pytest
from hypothesis import strategies as st

import wekabridge as wb
from both_engines import MODES, assert_same_outcomes, options
from samples.orchard import by_mass, orchard
from samples.trees import DEEP_KINDS, deep, with_either_class

BASES = [
    "",
    "-W REPTree -- -P -M 1",
    "-W RandomTree -- -U",
    "-W ZeroR",
    "-W NaiveBayes",
    "-W RandomForest -- -I 2",
    "-W Bagging -- -I 2 -represent-copies-using-weights -W ZeroR",
]
OWN = options(
    ["-P 70"], ["-O"], ["-S 2147483647", "-S -3"], ["-represent-copies-using-weights"], ["-print"]
)


def test_awkward_data():
    schemes = st.builds("Bagging -I 3 {} {}".format, OWN, st.sampled_from(BASES))
    assert_same_outcomes(with_either_class(least_rows=8), 0.5, classifier=schemes, mode=MODES)


@pytest.mark.parametrize("kind", DEEP_KINDS)
@pytest.mark.parametrize("base", ["REPTree", "RandomTree"])
def test_deep_trees_on_rows_that_repeat(base, kind):
    wb.diff(deep(kind), classifier=f"Bagging -I 3 -O -W {base}", folds=2).assert_agree()


@pytest.mark.parametrize("data", [orchard(30), by_mass(30)])
@pytest.mark.parametrize("classifier", ["Bagging -I 0 -O", "Bagging -P 0 -O -W ZeroR"])
def test_no_members_or_empty_bags(classifier, data):
    wb.diff(data, classifier=classifier, folds=2).assert_agree()


def test_the_explorers_default_options():
    base = "weka.classifiers.trees.REPTree -- -M 2 -V 0.001 -N 3 -S 1 -L -1 -I 0.0"
    explorer = f"Bagging -P 100 -S 1 -num-slots 1 -I 10 -W {base}"
    wb.diff(orchard(), classifier=explorer, folds=2).assert_agree()


def test_an_estimator_takes_another_as_its_member():
    bagging = wb.Bagging(wb.NaiveBayes(), iterations=3)
    assert bagging.to_options() == (
        "weka.classifiers.meta.Bagging -I 3 -W weka.classifiers.bayes.NaiveBayes"
    )
