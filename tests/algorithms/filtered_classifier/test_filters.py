"""The native filters against WEKA's, alone and before a classifier."""

import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wekabridge as wb
from both_engines import MODES, assert_same_outcomes
from samples.awkward import COLUMN_VALUES, EXTREME_VALUES, MATHS
from samples.filters import FILTERS, varied
from samples.orchard import assert_same_bits, by_mass, orchard
from wekabridge.algorithms.catalogue import with_role
from wekabridge.algorithms.perceptron.native import MultilayerPerceptron
from wekabridge.api import open_engine

BINS = "unsupervised.attribute.Discretize"


def filtered_or_refused(data, filters, **options):
    half = len(data) // 2
    train, test = data.take(range(half, len(data))), data.take(range(half))
    try:
        return wb.filter(train, filters, test, **options)
    except (wb.TrainingError, wb.DataError):
        return None


def test_filtered_rows_and_headers_are_wekas():
    compared = []

    @settings(max_examples=250)
    @given(
        varied(st.sampled_from([False, False, True]), COLUMN_VALUES | EXTREME_VALUES),
        st.lists(FILTERS, min_size=1, max_size=2),
        st.sampled_from([True, True, True, False]),
        st.sampled_from(MATHS),
    )
    def compare(data, filters, use_class, math):
        expected, found = (
            filtered_or_refused(data, filters, use_class=use_class, math=math, engine=engine)
            for engine in ("weka", "native")
        )
        assert (expected is None) == (found is None)
        compared.append(expected is not None)
        for reference, candidate in zip(expected or (), found or (), strict=True):
            assert candidate.attributes == reference.attributes
            assert candidate.relation == reference.relation
            assert candidate.class_index == reference.class_index
            assert_same_bits(
                *(np.where(np.isnan(x), np.nan, x) for x in (candidate.dense(), reference.dense()))
            )
            assert_same_bits(candidate.weights, reference.weights)

    compare()
    assert np.mean(compared) >= 0.5


@pytest.mark.parametrize("engine", ["weka", "native"])
def test_a_later_row_keeps_its_missing_class_unless_it_has_another_gap(engine):
    data = wb.Dataset(map(wb.Attribute, "xy"), [[2, 4], [2, np.nan], [np.nan, np.nan]])
    train, test = wb.filter(
        data, "ReplaceMissingValues -unset-class-temporarily", data, engine=engine
    )
    np.testing.assert_array_equal(train.column(1), [4, 4, 4])
    np.testing.assert_array_equal(test.column(1), [4, np.nan, 4])


def test_a_filtered_classifier_on_awkward_data():
    assert_same_outcomes(
        varied(st.just(False), least_rows=6),
        least_compared=0.5,
        classifier=st.sampled_from(["NaiveBayes", "MultilayerPerceptron -N 3"]),
        filters=st.lists(FILTERS, min_size=1, max_size=2),
        mode=MODES,
    )


@pytest.mark.parametrize(
    "config",
    [
        {
            "filters": ["Remove -V -R last,3,1", BINS],
            "evaluator": "WrapperSubsetEval -B NaiveBayes",
        },
        {
            "evaluator": "WrapperSubsetEval -F 2 -B FilteredClassifier -- -F Standardize "
            "-W MultilayerPerceptron -- -N 2"
        },
        {"classifier": 'FilteredClassifier -S 5 -F "unsupervised.instance.Resample" -W NaiveBayes'},
    ],
)
def test_filters_around_and_inside_a_selection(config):
    data = orchard(40).keep([0, 1, 2, 3, 4] if "filters" in config else [0, 4, 1, 2, 3])
    wb.diff(data, **{"classifier": "NaiveBayes", "folds": 2} | config).assert_agree()


def test_folds_that_run_side_by_side_write_dates_rightly():
    days = wb.Attribute("day", "date"), np.arange(3000) % 11 * 9e9
    data = orchard(3000).with_columns({0: days})
    wb.diff(
        data, classifier="NaiveBayes", filters=["NumericToNominal -R 1"], folds=4
    ).assert_agree()


@pytest.mark.parametrize("each", ["Normalize", BINS, "Remove -R 1"])
def test_the_perceptrons_of_all_folds_train_together(each, monkeypatch):
    fit, calls = MultilayerPerceptron.fit, []
    monkeypatch.setattr(
        MultilayerPerceptron,
        "fit",
        lambda self, tasks: calls.append(len(tasks)) or fit(self, tasks),
    )
    wb.run(orchard(), classifier="MultilayerPerceptron -N 2", filters=[each], engine="native")
    assert calls == [10]


def saved(tmp_path, data, filters, classifier="NaiveBayes"):
    path = tmp_path / "model.json"
    wb.save_model(wb.fit(data, classifier=classifier, filters=filters, engine="native"), path)
    return path


@pytest.mark.parametrize("each", [each.spec.class_name for each in with_role("filter")])
def test_a_model_with_a_filter_is_saved_and_converted(each, tmp_path):
    train, test = (orchard(rows, seed).keep([0, 4, 1, 2, 3]) for rows, seed in ((60, 0), (20, 1)))
    on_weka = wb.fit(train, classifier="NaiveBayes", filters=[each])
    wb.save_model(on_weka, tmp_path / "weka.model")
    wb.save_model(wb.load_model(tmp_path / "weka.model"), tmp_path / "converted.json")
    for path in (tmp_path / "converted.json", saved(tmp_path, train, [each])):
        found = open_engine(engine="native").predict(wb.load_model(path), test)
        assert_same_bits(found, open_engine().predict(on_weka, test))


@pytest.mark.parametrize("engine", ["weka", "native"])
def test_a_model_does_not_need_the_columns_that_it_removes(engine, tmp_path):
    data, filters = orchard(), ["Remove -R 1", "Remove -V -R 3,last,1", "Normalize"]
    model = wb.fit(data, classifier="NaiveBayes", filters=filters, engine=engine)
    wb.save_model(model, tmp_path / "model.json")
    loaded = wb.load_model(tmp_path / "model.json")
    assert loaded.input_header.names == ("grade", "mass", "fruit")
    found = wb.predict(loaded, data.without("noise", "colour"))
    expected = wb.run(data, classifier="NaiveBayes", filters=filters, test=data).predictions
    assert_same_bits(found.probabilities, expected.probabilities)


@pytest.mark.parametrize(
    ("each", "damage", "message"),
    [
        ("Normalize", {"columns": [0, 2]}, "must list numeric or date attributes"),
        ("Standardize", {"means": [1]}, "has a length of 1"),
        ("ReplaceMissingValues", {"replacements": [0, 0, 3, 0, "NaN"]}, "no label's index"),
        (BINS, {"precision": 1e9}, "whole number from 0 to 50"),
        (BINS, {"cuts": [[1, 1, 1], [2]]}, "does not fit the attributes"),
        (BINS, {"cuts": [[1], [2]]}, "parameters.inner"),
        ("NumericToNominal", {"labels": [["1", "1"], []]}, "lists a label twice"),
        ("Normalize", {"type": "remove", "kept": [0, 1]}, "removes the class"),
        ("supervised.attribute.NominalToBinary", {"rankings": [[0, 1, 1], [0, 1]]}, "twice"),
    ],
)
def test_a_damaged_filter_is_refused(each, damage, message, tmp_path):
    path = saved(tmp_path, orchard(), [each])
    content = json.loads(path.read_text())
    content["model"]["parameters"]["filter"] |= damage
    path.write_text(json.dumps(content | {"checksum": None}))
    with pytest.raises(wb.DataError, match=message):
        wb.load_model(path)


@pytest.mark.parametrize(
    ("each", "error", "message"),
    [
        ("Discretize", wb.SpecError, f"{BINS} or weka.filters.supervised.attribute.Discretize"),
        ("Remove -R 9", wb.TrainingError, "goes past the last attribute, which is number 5"),
        ("Remove -R 2", wb.TrainingError, "Remove removes the class 'mass'"),
        ("NumericToNominal", wb.TrainingError, "NumericToNominal changes the class 'mass'"),
        ("supervised.instance.Resample", wb.TrainingError, "the numeric class 'mass'"),
        (f"{BINS} -spread-attribute-weight", wb.UnsupportedError, "-spread-attribute-weight"),
        (f"{BINS} -B 2000000000", wb.UnsupportedError, "up to 100,000 bins"),
        ("unsupervised.instance.Resample -Z 101 -no-replacement", wb.TrainingError, "over 100"),
        ("unsupervised.instance.Resample -Z 1e12", wb.UnsupportedError, "enlarges data up to"),
    ],
)
def test_what_cannot_be_done_is_named(each, error, message):
    with pytest.raises(error, match=message):
        wb.run(by_mass(), classifier="ZeroR", filters=[each], engine="native")
