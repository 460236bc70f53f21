"""RandomTree against the real JVM, and its flat arrays."""

import json
from dataclasses import replace

import numpy as np
import pytest
from scipy.sparse import csr_array

import wekabridge as wb
from both_engines import MODES, assert_same_outcomes, options
from samples.awkward import EXTREME_VALUES, nominal
from samples.orchard import orchard
from samples.trees import DEEP_KINDS, RANDOM_TREE_OPTIONS, deep, with_either_class

TREES = options(*RANDOM_TREE_OPTIONS).map("RandomTree {}".format)


def test_awkward_data():
    assert_same_outcomes(with_either_class(), 0.6, classifier=TREES, mode=MODES)


def test_values_at_the_limits_of_a_double():
    # Without a limit on depth, WEKA splits some of these until its stack overflows.
    trees = options(["-B"], ["-N 2"]).map("RandomTree -depth 4 {}".format)
    data = with_either_class(EXTREME_VALUES, most_columns=3, least_rows=6)
    assert_same_outcomes(data, 0.6, classifier=trees, mode=MODES)


@pytest.mark.parametrize("kind", DEEP_KINDS)
def test_a_deep_tree(kind):
    wb.diff(deep(kind), classifier="RandomTree", folds=3).assert_agree()


@pytest.mark.parametrize("classifier", ["RandomTree", "REPTree"])
def test_whole_weights_beyond_the_table_of_logarithms(classifier):
    data = replace(deep("complete", 200), weights=4.0 ** (np.arange(200) % 13))
    wb.diff(data, classifier=classifier, folds=2).assert_agree()


def test_more_classes_than_a_sort_key_holds():
    values = np.column_stack([np.arange(1100) * 7 % 13, np.arange(1100)])
    data = wb.Dataset([wb.Attribute("x"), nominal("class", 1100)], values)
    wb.diff(data, classifier="RandomTree", split=99).assert_agree()


def test_a_sparse_row_seeds_the_tree_by_its_own_text():
    data = replace(orchard(), values=csr_array(orchard().values))
    wb.diff(data, classifier="RandomTree", folds=3).assert_agree()


def test_a_date_is_an_attribute_but_no_class():
    values = np.column_stack([np.arange(20) * 1e10, np.arange(20) % 3 // 2])
    data = wb.Dataset([wb.Attribute("when", "date"), nominal("class", 2)], values)
    wb.diff(data, classifier="RandomTree", folds=3).assert_agree()
    for engine in ("weka", "native"):
        with pytest.raises(wb.TrainingError):
            wb.fit(data.with_class("when"), classifier="RandomTree", engine=engine)


@pytest.mark.parametrize("classifier", ["RandomTree", "REPTree", "RandomForest -I 2"])
def test_inside_a_wrapper_and_after_it(classifier):
    # The class moves to the end of a row's text, and the empty subset falls back to ZeroR.
    name, _, own = classifier.partition(" ")
    evaluator = f"WrapperSubsetEval -B {name} -F 2 -- {own}"
    data = orchard(50).keep([0, 4, 1, 2])
    wb.diff(data, evaluator=evaluator, classifier=classifier, folds=2).assert_agree()


@pytest.mark.parametrize("classifier", ["RandomTree", "REPTree", "RandomForest -I 2 -print"])
def test_a_class_with_no_attributes(classifier):
    wb.diff(orchard(20).keep([4]), classifier=classifier, folds=2).assert_agree()


def test_a_split_that_never_ends_is_refused():
    # The threshold between the two values is infinite, so every row goes left.
    values = [[1.6e308, 0], [1.6e308, 0], [1.6e308, 1], [1.7e308, 1], [1.7e308, 1]]
    data = wb.Dataset([wb.Attribute("x"), nominal("class", 2)], values)
    with pytest.raises(wb.TrainingError, match="never ends"):
        wb.fit(data, classifier="RandomTree", engine="native")


def test_negative_weights_are_left_to_weka():
    data = replace(orchard(10), weights=np.arange(10) - 1.0)
    with pytest.raises(wb.UnsupportedError, match="negative"):
        wb.fit(data, classifier="RandomTree", engine="native")


def small_model():
    values = [[1, 0, 0], [1, 1, 1], [3, 0, 2], [3, 1, 2]] * 3
    data = wb.Dataset([wb.Attribute("x"), nominal("c", 2), nominal("class", 3)], values)
    return wb.fit(data, classifier="RandomTree -K 2", engine="native")


@pytest.mark.parametrize(
    ("values", "path"),
    [
        ([1.5, 1], ["x < 2", "c = v1"]),
        ([2, np.nan], ["x >= 2"]),
        ([0, np.nan], ["x < 2", "c is missing"]),
    ],
)
def test_the_path_of_a_case(values, path):
    model = small_model()
    assert model.parameters.path(model.input_header, values) == path


@pytest.mark.parametrize(
    "damage",
    [
        {"attributes": [0, 2, -1, -1, -1]},
        {"attributes": [0, -1, -1, -1, -1]},
        {"attributes": [-1, 0, 1, -1, -1], "first_children": [1, 1, 3, 5, 5, 5]},
        {"first_children": [0, 3, 5, 5, 5, 5]},
        {"thresholds": [2]},
        {"fractions": []},
        {"answer_starts": [0, 0, 0, 1, 2, 9]},
        {"answer_starts": [0, 0, 2, 1, 2, 3]},
        {"answer_starts": [0, 0, 0, 0, 2, 3]},
        {"answer_classes": [2, 0, 3]},
    ],
)
def test_a_damaged_tree_is_refused(damage, tmp_path):
    path = tmp_path / "model.json"
    wb.save_model(small_model(), path)
    stored = json.loads(path.read_text()) | {"checksum": None}
    path.write_text(json.dumps(stored))
    wb.load_model(path)
    stored["model"]["parameters"]["tree"] |= damage
    path.write_text(json.dumps(stored))
    with pytest.raises(wb.DataError, match=r"parameters\.tree"):
        wb.load_model(path)


@pytest.mark.parametrize("classifier", ["RandomTree", "REPTree"])
def test_an_attribute_with_no_labels_is_refused_by_name(classifier):
    attributes = [wb.Attribute("empty", "nominal", ()), wb.Attribute("c", "nominal", ("a", "b"))]
    data = wb.Dataset(attributes, [[np.nan, 0], [np.nan, 1]] * 4)
    with pytest.raises(wb.UnsupportedError, match="no labels, such as 'empty'"):
        wb.fit(data, classifier=classifier, engine="native")
