"""J48 against the real JVM."""

from dataclasses import replace

import numpy as np
import pytest

import wekabridge as wb
from both_engines import MODES, assert_same_outcomes, options
from samples.awkward import EXTREME_VALUES, datasets, nominal
from samples.orchard import orchard

OPTIONS = options(
    ["-U", "-S", "-C 0.05", "-C 0.5", "-C 0.45 -S"],
    ["-M 0", "-M 1", "-M 1", "-M 4"],
    ["-O"],
    ["-B"],
    ["-A"],
    ["-J"],
    ["-L"],
    ["-doNotMakeSplitPointActualValue"],
)
TREES = OPTIONS.map("J48 {}".format)
#: No midpoint of these overflows, since WEKA would then grow a tree until its memory is gone.
AT_THE_LIMITS = {
    "subnormal": EXTREME_VALUES["subnormal"],
    "huge": lambda random, rows: random.uniform(-0.8, 0.8, rows) * 1e308,
    "infinite": lambda random, rows: random.choice([np.inf, -0.0, 0.0, 1, 2], rows),
    "below all": lambda random, rows: random.choice([-np.inf, -0.0, 0.0, 1, 2], rows),
}


def noisy(rows, missing=0.0, seed=0):
    """Enough rows and noise for deep trees, in which branches are raised."""
    random = np.random.default_rng(seed)
    cells = random.normal(size=(rows, 6))
    classes = np.digitize(cells @ [1, 1, 0.5, 1, 0.5, 0] + random.normal(size=rows), [-1, 1])
    cells[:, 1], cells[:, 2] = cells[:, 1].round(1), cells[:, 2].clip(0)
    cells[:, 3], cells[:, 4] = np.digitize(cells[:, 3], [-1, 0, 1]), cells[:, 4] > 0
    cells[random.random(cells.shape) < missing] = np.nan
    attributes = [*map(wb.Attribute, "abc"), nominal("d", 5), nominal("e", 2), wb.Attribute("f")]
    return wb.Dataset([*attributes, nominal("class", 3)], np.column_stack([cells, classes]))


def test_awkward_data():
    data = datasets() | datasets() | datasets(AT_THE_LIMITS, most_columns=2)
    assert_same_outcomes(data, classifier=TREES, mode=MODES)


def test_a_midpoint_that_overflows_is_an_error():
    # WEKA splits the same rows until its stack or its memory runs out.
    values = [[1.6e308, 0], [1.7e308, 1]] * 4
    data = wb.Dataset([wb.Attribute("x"), nominal("class", 2)], np.array(values))
    with pytest.raises(wb.TrainingError, match="infinite"):
        wb.fit(data, classifier="J48", engine="native")


@pytest.mark.parametrize("missing", [0, 0.1])
@pytest.mark.parametrize("weights", [[1], [0, 1, 2, 5], [0.3, 1, 1.7], [1000]])
@pytest.mark.parametrize("classifier", ["J48", "J48 -B -A -J -M 1", "J48 -M 30"])
def test_deep_trees(classifier, weights, missing):
    data = replace(noisy(900, missing), weights=np.resize(weights, 900))
    wb.diff(data, classifier=classifier, folds=2).assert_agree()


def test_negative_weights():
    # WEKA cannot evaluate the probabilities that these give, but it prints the tree.
    data = replace(noisy(300), weights=np.resize([1, 1, 1, 1, -0.5], 300))
    assert (
        wb.fit(data, classifier="J48", engine="native").text == wb.fit(data, classifier="J48").text
    )


def test_a_gain_that_is_too_close_to_call_by_the_running_score():
    # With this many classes, the score's doubt in a small node exceeds WEKA's margin.
    data = noisy(40)
    data = wb.Dataset([*data.attributes[:-1], nominal("class", 1500)], data.values)
    wb.diff(data, classifier="J48 -U -J -M 1", folds=2).assert_agree()


def test_a_tree_that_outgrows_its_first_arrays():
    # Each test peels off one row, and the missing ones follow the others all the way down.
    values = np.column_stack([np.arange(400) / 2, np.arange(400) % 2])
    values[-4:, 0] = np.nan
    data = wb.Dataset([wb.Attribute("x"), nominal("class", 2)], values, np.full(400, 30.0))
    comparison = wb.diff(data, classifier="J48 -U -J", test=data)
    comparison.assert_agree()
    assert len(comparison.candidate.folds[0].model.parameters.kinds) > 1.5 * len(data)


@pytest.mark.parametrize("classifier", ["J48", "AdaBoostM1"])
def test_dates(classifier):
    data = noisy(100)
    values = data.values.copy()
    values[:, 0] = 1.6e12 + (values[:, 0] * 1e4).round() * 1000
    data = wb.Dataset([wb.Attribute("day", "date"), *data.attributes[1:]], values)
    wb.diff(data, classifier=classifier, folds=2).assert_agree()


@pytest.mark.parametrize("missing", [0, 0.1])
@pytest.mark.parametrize("settings", ["", "-E auc -- -B -A"])
def test_the_wrapper(settings, missing):
    wb.diff(
        noisy(120, missing), evaluator=f"WrapperSubsetEval -B J48 -F 2 {settings}"
    ).assert_agree()


def test_threads_change_nothing():
    data = noisy(2000).keep([0, 2, 3, 6])
    wb.diff(data, evaluator="WrapperSubsetEval -B J48 -F 2 -T -1", jobs=2).assert_agree()


@pytest.mark.parametrize("settings", ["-U -S", "-U -C 0.1", "-U -R", "-R -C 0.1", "-N 5", "-Q 2"])
def test_options_that_contradict_each_other_are_refused(settings):
    with pytest.raises(wb.SpecError, match=settings.split()[0]):
        wb.fit(orchard(), classifier=f"J48 {settings}", engine="native")
