from dataclasses import replace

import numpy as np
import pytest
from hypothesis import strategies as st
from scipy.sparse import csr_array

import wekabridge as wb
from both_engines import MODES, assert_same_outcomes, options
from samples.awkward import datasets
from samples.orchard import assert_same_bits, by_mass, orchard
from wekabridge.algorithms.ibk import native
from wekabridge.specs import join_options


def search(distance):
    inner = join_options(
        ["weka.core.neighboursearch.LinearNNSearch", "-A", f"weka.core.{distance}"]
    )
    return join_options(["-A", inner])


OPTIONS = options(
    ["-K 2", "-K 3", "-K 7", "-K 100"],
    ["-I", "-F"],
    ["", "-X", "-X -E"],
    ["", "", "-W 1", "-W 9", "-W -1"],
    map(search, ["EuclideanDistance -D", "ManhattanDistance", "ManhattanDistance -D"]),
)


@st.composite
def either_class(draw, **limits):
    """Half of the time, the class is one of the numeric attributes."""
    data = draw(datasets(**limits))
    numeric = [each.name for each in data.attributes if each.kind == "numeric"]
    return (
        data.with_class(draw(st.sampled_from(numeric))) if numeric and draw(st.booleans()) else data
    )


def test_awkward_data_gives_wekas_bits():
    assert_same_outcomes(either_class(), classifier=OPTIONS.map("IBk {}".format), mode=MODES)


@pytest.mark.parametrize("settings", ["-E acc", "-E rmse -- -K 4 -X", "-E mae -- -K 3 -I"])
def test_the_wrapper_gives_wekas_bits(settings):
    evaluator = f"WrapperSubsetEval -F 3 -B IBk {settings}"
    wb.diff(orchard(), evaluator=evaluator, search="BestFirst").assert_agree()


def test_negative_votes_that_weka_cannot_evaluate_are_refused():
    data = wb.from_arrays([[-3.0], [-5], [1], [23], [17], [26]], list("ababab"))
    with pytest.raises(wb.TrainingError):
        wb.diff(data, classifier=f"IBk -K 3 -F {search('EuclideanDistance -D')}", folds=6)


@pytest.mark.parametrize("sample", [orchard, by_mass])
@pytest.mark.parametrize("settings", ["-K 5 -I", "-K 9 -X"])
def test_many_blocks_with_ties_in_several_calls(sample, settings, monkeypatch):
    monkeypatch.setattr(native, "_DIFFERENCES_PER_CALL", 50_000)
    data = sample(400)
    data = replace(data, values=data.values.round(), weights=1 + np.arange(400) % 7 / 3)
    wb.diff(data, classifier=f"IBk {settings}", folds=2).assert_agree()


def test_the_explorers_options_are_the_defaults():
    explorer = f"weka.classifiers.lazy.IBk -K 1 -W 0 {search('EuclideanDistance -R first-last')}"
    assert wb.IBk.from_options(explorer).get_params() == wb.IBk().get_params()
    wb.diff(orchard(), classifier=explorer, folds=2).assert_agree()


def test_a_date_adds_no_distance_but_counts_as_an_attribute():
    data = orchard()
    data = replace(
        data,
        values=data.values.round() + 5 * (np.arange(5) == 0),
        attributes=(wb.Attribute("day", "date"), *data.attributes[1:]),
    )
    wb.diff(data, classifier="IBk -K 3 -F", folds=2).assert_agree()


def test_a_row_widens_the_ranges_for_its_own_call_alone():
    fitted = wb.IBk().fit([[0, 0], [1, 1]], ["low", "high"])
    row, far = [0.9, 0.2], [100, 1]
    assert fitted.predict([far, row]).tolist() == ["high", "low"]
    assert fitted.predict([row]).tolist() == ["high"]


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ("-A weka.core.neighboursearch.KDTree", "KDTree"),
        ('-A "LinearNNSearch -S"', "-A -S"),
        (search("ChebyshevDistance"), "ChebyshevDistance"),
        (search("EuclideanDistance -R 1-2"), "-R 1-2"),
    ],
)
def test_other_searches_are_refused_by_name_and_left_to_weka(settings, named):
    with pytest.raises(wb.UnsupportedError, match=named):
        wb.run(orchard(), classifier=f"IBk {settings}", engine="native")
    assert (
        wb.fit(wb.from_arrays(np.eye(4), list("abab")), classifier=f"IBk {settings}").parameters
        is None
    )


def test_an_infinite_range_is_refused():
    with pytest.raises(wb.UnsupportedError, match="range is infinite"):
        wb.IBk().fit([[-1e308], [1e308]], [0, 1]).predict([[0]])


def test_sparse_rows_give_wekas_bits_unless_it_would_lose_their_zeros():
    data = orchard()
    wb.diff(replace(data, values=csr_array(data.values)), classifier="IBk", folds=2).assert_agree()
    with pytest.raises(wb.UnsupportedError, match="final zeros"):
        wb.IBk().fit(csr_array([[2.0], [1], [0]]), [1, 1, 0])


def test_a_model_with_no_rows_is_saved(tmp_path):
    data = orchard(5)
    data = replace(data, values=np.column_stack([data.values[:, :-1], np.full(5, np.nan)]))
    wb.save_model(wb.fit(data, classifier="IBk", engine="native"), tmp_path / "model.json")
    predicted = wb.predict(wb.load_model(tmp_path / "model.json"), data)
    assert_same_bits(predicted.probabilities, np.full((5, 3), 1 / 3))
