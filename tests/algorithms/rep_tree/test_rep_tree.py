"""REPTree against the real JVM."""

import pytest

import wekabridge as wb
from both_engines import MODES, assert_same_outcomes, options
from samples.awkward import EXTREME_VALUES
from samples.trees import DEEP_KINDS, deep, with_either_class

TREES = options(
    ["-M 0", "-M 1", "-M 4"],
    ["-V 0", "-V 0.3"],
    ["-N 2", "-N 5"],
    ["-S -7"],
    ["-L 0", "-L 2"],
    ["-P"],
    ["-I 0.7"],
    ["-R"],
    ["-num-decimal-places 4"],
).map("REPTree {}".format)


def test_awkward_data():
    assert_same_outcomes(with_either_class(least_rows=6), 0.6, classifier=TREES, mode=MODES)


def test_values_at_the_limits_of_a_double():
    trees = options(["-P"], ["-M 1"]).map("REPTree -L 4 {}".format)
    data = with_either_class(EXTREME_VALUES, most_columns=3, least_rows=6)
    assert_same_outcomes(data, 0.6, classifier=trees, mode=MODES)


@pytest.mark.parametrize("kind", DEEP_KINDS)
@pytest.mark.parametrize("classifier", ["REPTree", "REPTree -P"])
def test_a_deep_tree(classifier, kind):
    wb.diff(deep(kind), classifier=classifier, folds=3).assert_agree()
