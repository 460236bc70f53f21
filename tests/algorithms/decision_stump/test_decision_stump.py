"""DecisionStump against the real JVM."""

import json
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import strategies as st

import wekabridge as wb
from both_engines import MODES, assert_same_outcomes
from samples.awkward import COLUMN_VALUES, EXTREME_VALUES, datasets
from samples.orchard import orchard
from wekabridge.algorithms.catalogue import parameters_from_json
from wekabridge.results.json_values import Field, parse


def with_numeric_class(data, kind):
    attributes, values = list(data.attributes), data.values.copy()
    attributes[data.class_index] = wb.Attribute("class")
    values[:, data.class_index] += COLUMN_VALUES[kind](np.random.default_rng(0), len(data))
    return wb.Dataset(attributes, values, data.weights, class_index=data.class_index)


def test_awkward_data():
    nominal = datasets(COLUMN_VALUES | EXTREME_VALUES)
    kinds = st.sampled_from(["ties", "constant", "offset", "every size"])
    data = nominal | st.builds(with_numeric_class, nominal, kinds)
    assert_same_outcomes(data, 0.5, classifier=st.just("DecisionStump"), mode=MODES)


@pytest.mark.parametrize("target", ["fruit", "mass"])
def test_many_weighted_rows(target):
    data = replace(orchard(3000).with_class(target), weights=np.arange(3000) % 7 / 3)
    wb.diff(data, classifier="DecisionStump", folds=3).assert_agree()


@pytest.mark.parametrize("target", ["fruit", "mass"])
def test_with_no_attribute_it_is_zero_r(target):
    data = orchard().with_class(target)
    wb.diff(data.keep([data.class_index]), classifier="DecisionStump", folds=2).assert_agree()


def test_a_numeric_class_with_no_weight_gets_the_first_attribute():
    attributes = [wb.Attribute("constant"), wb.Attribute("x"), wb.Attribute("class")]
    data = wb.Dataset(attributes, np.array([[1, 2, 3.5], [1, 4, 5]]), np.zeros(2))
    wb.diff(data, classifier="DecisionStump", test=data).assert_agree()


@pytest.mark.parametrize(
    "damage", [{"attribute": 4}, {"attribute": 0.5}, {"attribute": None}, {"cut": 3}]
)
def test_a_damaged_stump_is_refused(damage):
    *attributes, target = orchard().attributes

    def read(stored):
        return parameters_from_json(Field(parse(json.dumps(stored).encode())), attributes, target)

    stored = {"type": "decision_stump", "attribute": 2, "cut": 1, "answers": np.eye(3).tolist()}
    assert read(stored).attribute == 2
    with pytest.raises(wb.DataError, match="damaged"):
        read(stored | damage)
