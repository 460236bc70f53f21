"""The filters that have named parameters, against the same ones run by WEKA."""

import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.pipeline import make_pipeline

import wekabridge as wb
from samples.orchard import assert_same_bits, by_mass, orchard


def x_and_y(data):
    frame = wb.to_frame(data)
    frame.index += 100
    return frame.drop(columns=data.class_attribute.name), frame[data.class_attribute.name]


@pytest.mark.parametrize(
    ("transformer", "options"),
    [
        (wb.Remove(columns="2"), "Remove -R 2"),
        (wb.ReplaceMissingValues(), "ReplaceMissingValues"),
        (wb.Normalize(scale=2, translation=-1), "Normalize -S 2 -T -1"),
        (wb.Standardize(), "Standardize"),
        (wb.Discretize(bins=3, equal_frequency=True), "unsupervised.attribute.Discretize -B 3 -F"),
        (wb.SupervisedDiscretize(make_binary=True), "supervised.attribute.Discretize -D"),
        (wb.NominalToBinary(split_pairs=True), "unsupervised.attribute.NominalToBinary -A"),
        (
            wb.SupervisedNominalToBinary(keep_nominal=True),
            "supervised.attribute.NominalToBinary -N",
        ),
        (wb.NumericToNominal(columns="1", invert=True), "NumericToNominal -R 1 -V"),
    ],
)
def test_a_transformer_gives_wekas_frame(transformer, options):
    (X, y), (later, _) = x_and_y(orchard()), x_and_y(orchard(20, seed=1))
    assert type(transformer).from_options(options).get_params() == transformer.get_params()
    on_weka = wb.WekaFilter(options)
    first, second = on_weka.fit_transform(X, y), on_weka.transform(later)
    for each in (clone(transformer), clone(transformer).set_params(engine="weka")):
        pd.testing.assert_frame_equal(each.fit_transform(X, y), first, check_exact=True)
        restored = pickle.loads(pickle.dumps(each))
        pd.testing.assert_frame_equal(restored.transform(later), second, check_exact=True)
        assert list(each.get_feature_names_out()) == list(first.columns)


def test_a_numeric_y_ranks_the_labels():
    X, y = x_and_y(by_mass().drop_missing())
    expected = wb.WekaFilter("supervised.attribute.NominalToBinary").fit_transform(X, y)
    assert "fruit=apple,quince" in expected
    pd.testing.assert_frame_equal(wb.SupervisedNominalToBinary().fit_transform(X, y), expected)


def test_a_pipeline_predicts_what_a_filtered_classifier_does():
    train, test = orchard(), orchard(20, seed=1)
    pipeline = make_pipeline(wb.SupervisedDiscretize(), wb.NaiveBayes()).fit(*x_and_y(train))
    filters = ["supervised.attribute.Discretize"]
    expected = wb.run(train, classifier="NaiveBayes", filters=filters, test=test).predictions
    found = pipeline.predict_proba(x_and_y(test)[0])
    assert_same_bits(found, expected.probabilities[:, np.argsort(train.labels)])


def test_the_output_is_never_the_input_itself():
    X = np.ones((3, 2))
    assert not np.shares_memory(wb.ReplaceMissingValues().fit_transform(X), X)


@pytest.mark.parametrize(
    "sampler",
    [wb.Resample(seed=3, percent=40, replacement=False), wb.SupervisedResample(bias=1)],
    ids=repr,
)
def test_a_sampler_gives_wekas_rows(sampler):
    expected = x_and_y(wb.filter(orchard(), sampler.to_options()))
    X, y = sampler.fit_resample(*x_and_y(orchard()))
    pd.testing.assert_frame_equal(X.set_axis(expected[0].index), expected[0])
    assert y.tolist() == expected[1].tolist()
    assert X.index.tolist() == (sampler.sample_indices_ + 100).tolist()


@pytest.mark.parametrize("supervised", [wb.SupervisedDiscretize(), wb.SupervisedResample()])
def test_a_supervised_filter_asks_for_y(supervised):
    with pytest.raises(wb.DataError, match="requires y"):
        supervised.fit(np.ones((3, 2)))
