import json
from dataclasses import replace

import numpy as np
import pytest
from joblib import parallel_config
from sklearn.metrics import recall_score

import wekabridge as wb
from wekabridge.studies.stability.design import Design
from wekabridge.studies.wrapper import EVALUATOR, PUBLISHED_ATTRIBUTES

DATA = wb.load_wisconsin().drop_missing()
WRAPPER = {"evaluator": "WrapperSubsetEval -B NaiveBayes -F 2", "search": "BestFirst -N 1"}
FIXED = {"attributes": ["cell_size"], "jobs": 1}


def test_the_paper_s_accuracy_is_a_lucky_split():
    """WEKA alone, on 2,000 other splits, found a mean of 96.62% and 4.7% at 99.27%."""
    study = wb.stability(splits=600, attributes=PUBLISHED_ATTRIBUTES[80], claim=99.27, jobs=1)
    # Three standard errors of the difference between the two samples.
    assert study.spreads["accuracy"].mean == pytest.approx(0.9662, abs=0.002)
    assert study.claim_share == pytest.approx(0.047, abs=0.03)


def test_a_split_has_weka_s_results():
    study = wb.stability(splits=3, seed=5, split=70, **WRAPPER, jobs=1, confirm=1)
    train, test = DATA.split(70, seed=7)
    weka = wb.run(train, test=test, classifier="NaiveBayes", **WRAPPER)
    row = study.to_frame().loc[7]
    assert (row.selected, row.accuracy) == (weka.selection.selected, weka.accuracy)
    assert row.sensitivity == weka.sensitivity("malignant")
    assert row.specificity == pytest.approx(weka.specificity("malignant"))
    plain = wb.run(train, test=test, classifier="NaiveBayes")
    assert row.accuracy_all == plain.accuracy
    assert study.agree is True
    assert study.attribute_shares["cell_size"] * 3 == sum(
        count for subset, count in study.subset_counts.items() if "cell_size" in subset
    )


@pytest.mark.parametrize(
    "stages",
    [
        {},
        {"evaluator": "CfsSubsetEval"},
        {"evaluator": "PrincipalComponents", "search": "Ranker -N 2"},
        {"filters": ["unsupervised.attribute.Remove -R 2-3"]},
        {"filters": ["unsupervised.attribute.Discretize -D -B 3"], "evaluator": "CfsSubsetEval"},
    ],
    ids=str,
)
def test_any_pipeline_runs_on_weka_with_nothing_added(stages):
    study = wb.stability(splits=2, classifier="OneR", **stages)
    train, test = DATA.split(80, seed=2)
    weka = wb.run(train, test=test, classifier="OneR", **stages)
    with_all = wb.run(train, test=test, classifier="OneR", filters=stages.get("filters", ()))
    split = study.splits[1]
    assert study.engines == ("weka",)
    assert np.array_equal(split.confusion, weka.confusion)
    assert split.accuracy_all == with_all.accuracy
    assert set(split.selected) == set(
        weka.selection.selected if weka.selection else DATA.names[:-1]
    )
    assert all(study.attribute_shares[name] >= 0.5 for name in split.selected)


def test_the_wrapper_belongs_to_the_paper_s_configuration_alone():
    few = DATA.keep([1, 9]).take(range(30))
    assert wb.stability(few, splits=1).design.settings()["evaluator"] == EVALUATOR
    assert "evaluator" not in wb.stability(few, splits=1, classifier="NaiveBayes").design.settings()


def test_both_engines_give_the_same_splits():
    native, weka = (wb.stability(splits=2, engine=name, **FIXED) for name in ("auto", "weka"))
    assert (native.engines, weka.engines) == (("native",), ("weka",))
    assert native.splits == weka.splits


def test_the_other_reading_cross_validates_inside_the_test_group():
    study = wb.stability(splits=1, reading="test-cv", **FIXED)
    weka = wb.run(DATA.split(80)[1].keep([1, 9]), classifier="NaiveBayes")
    assert np.array_equal(study.splits[0].confusion, weka.confusion)


def test_many_classes_are_averaged_unless_one_is_positive():
    values = DATA.values.copy()
    values[values[:, 0] > 8, -1] = 2
    target = replace(DATA.class_attribute, labels=("benign", "malignant", "thick", "absent"))
    data = replace(DATA, attributes=(*DATA.attributes[:-1], target), values=values)
    train, test = (part.keep([1, 9]) for part in data.split(80))
    rows = wb.run(train, test=test, classifier="NaiveBayes").predictions
    recalls = recall_score(rows.actual, rows.predicted, average=None)
    for positive, expected in ((None, recalls.mean()), ("thick", recalls[2])):
        study = wb.stability(data, splits=1, positive=positive, **FIXED)
        assert study.measures["sensitivity"][0] == pytest.approx(expected)


def test_threads_give_the_serial_results():
    with parallel_config(backend="threading"):
        threaded = wb.stability(splits=6, **WRAPPER, jobs=2)
    assert threaded.splits == wb.stability(splits=6, **WRAPPER, jobs=1).splits


def test_resuming_runs_only_what_is_missing_and_drops_a_torn_line(tmp_path, monkeypatch):
    unbroken = wb.stability(splits=5, **FIXED)
    wb.stability(splits=3, out=tmp_path, **FIXED)
    lines = tmp_path / "splits.jsonl"
    lines.write_bytes(lines.read_bytes()[:-9])
    ran, outcome = [], Design.outcome
    monkeypatch.setattr(Design, "outcome", lambda *call: ran.append(call[1]) or outcome(*call))
    for splits in (5, 5, 2):
        assert wb.stability(splits=splits, out=tmp_path, **FIXED).splits == unbroken.splits[:splits]
    assert ran == [3, 4, 5]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"data": DATA.take(range(600))}, "other data"),
        ({"attributes": ["mitoses"]}, "'cell_size', not 'mitoses'"),
        ({"classifier": "NaiveBayes -K"}, "classifier"),
        ({"filters": ["Normalize"]}, "no filters"),
        ({"split": 70}, "70%"),
        ({"seed": 2}, "seed"),
        ({"reading": "test-cv"}, "reading"),
    ],
)
def test_a_folder_from_another_study_is_refused_and_kept(tmp_path, change, message):
    wb.stability(splits=1, out=tmp_path, **FIXED)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(wb.DataError, match=message):
        wb.stability(splits=2, out=tmp_path, **FIXED | change)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_refused_configuration_does_not_claim_the_folder(tmp_path):
    with pytest.raises(wb.UnsupportedError, match="OneR"):
        wb.stability(splits=1, out=tmp_path, classifier="OneR", engine="native", **FIXED)
    assert len(wb.stability(splits=1, out=tmp_path, **FIXED).splits) == 1


def test_a_damaged_or_newer_folder_is_refused(tmp_path):
    wb.stability(splits=2, out=tmp_path, **FIXED)
    lines, manifest = tmp_path / "splits.jsonl", tmp_path / "study.json"
    lines.write_text(lines.read_text().replace('"seed": 2', "oops"))
    with pytest.raises(wb.DataError, match="line 2"):
        wb.stability(splits=2, out=tmp_path, **FIXED)
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"version": 2}))
    with pytest.raises(wb.DataError, match="version 2"):
        wb.stability(splits=2, out=tmp_path, **FIXED)


@pytest.mark.parametrize(
    "settings",
    [
        {"splits": 0},
        {"seed": -1},
        {"split": 99.99},
        {"confirm": 101},
        {"positive": "ill"},
        {"attributes": ["class"]},
        {"attributes": ["size"]},
        {"attributes": ["mitoses"], "search": "BestFirst"},
        {"classifier": "ZeroR", "search": "BestFirst"},
        {"classifier": "OneR", "confirm": 1},
        {"filters": ["Normalize"], "evaluator": "CfsSubsetEval", "reading": "test-cv", "jobs": 1},
    ],
    ids=str,
)
def test_bad_settings_are_refused(settings):
    with pytest.raises(wb.InputError):
        wb.stability(**settings)
