"""The selectors that judge columns with no classifier."""

import pickle

import numpy as np
import pytest

import wekabridge as wb
from samples.orchard import assert_same_bits, by_mass, orchard


def frame_of(data):
    frame = wb.to_frame(data)
    return frame.drop(columns=data.class_attribute.name), frame[data.class_attribute.name]


@pytest.mark.parametrize(
    ("kind", "evaluator", "search"),
    [
        ("InfoGainAttributeEval", "-M -B", "Ranker -N 2"),
        ("GainRatioAttributeEval", "", "Ranker -T 0.1"),
        ("SymmetricalUncertAttributeEval", "-M", "Ranker -P 2"),
        ("CorrelationAttributeEval", "-D", "Ranker -N 1"),
        ("CfsSubsetEval", "-L -M", "GreedyStepwise -B"),
        ("CfsSubsetEval", "-P 1 -E 1", "BestFirst -D 2 -N 2"),
    ],
)
def test_a_selector_keeps_what_weka_does(kind, evaluator, search):
    selector = getattr(wb, kind).from_options(evaluator, search).fit(*frame_of(orchard()))
    wekas = wb.select(orchard(), evaluator=f"{kind} {evaluator}", search=search)
    assert selector.get_support(indices=True).tolist() == sorted(wekas.indices)
    assert selector.selection_.ranking == wekas.ranking
    assert_same_bits(selector.merit_, wekas.merit)


def test_scores_are_in_the_order_of_the_columns():
    selector = wb.InfoGainAttributeEval(ignored="1").fit(*frame_of(orchard()))
    wekas = dict(wb.select(orchard(), evaluator="InfoGainAttributeEval", search="Ranker").ranking)
    assert_same_bits(selector.scores_, [np.nan, wekas["mass"], wekas["colour"], wekas["grade"]])


def test_a_y_with_fractions_is_a_numeric_class_and_whole_numbers_can_say_so():
    data = by_mass()
    data = data.take(np.flatnonzero(~np.isnan(data.column(data.class_index))))
    X, y = frame_of(data)
    assert wb.CfsSubsetEval().fit(X, y).merit_ == wb.select(data, evaluator="CfsSubsetEval").merit
    for stated, kind in ((None, "nominal"), (True, "numeric")):
        selector = wb.CfsSubsetEval(numeric_class=stated).fit(X, y.round())
        assert (
            selector.merit_ == wb.CfsSubsetEval().fit(X, y.round().astype(int).astype(str)).merit_
        ) == (kind == "nominal")


@pytest.mark.parametrize("weights", [np.full(90, 2.0), np.arange(90) % 4 + 0.5])
def test_weights_draw_the_same_sample_on_both_engines(weights):
    fitted = [
        wb.CfsSubsetEval(engine=engine).fit(*frame_of(orchard()), sample_weight=weights)
        for engine in ("native", "weka")
    ]
    assert fitted[0].merits_ == fitted[1].merits_


def test_merits_follow_a_new_fit_and_survive_pickling():
    selector = wb.CfsSubsetEval().fit(*frame_of(orchard()))
    first = selector.merits_
    selector.fit(*frame_of(orchard(seed=1)))
    assert pickle.loads(pickle.dumps(selector)).merits_ == selector.merits_ != first


def test_ranker_is_no_search_for_subsets():
    with pytest.raises(wb.SpecError, match="not Ranker"):
        wb.CfsSubsetEval(search="Ranker").fit(*frame_of(orchard()))
