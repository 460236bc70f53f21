"""The path of a row, and trees that are read from JSON."""

import json

import numpy as np
import pytest

import wekabridge as wb
from samples.orchard import orchard
from wekabridge.algorithms.catalogue import parameters_from_json, parameters_to_json
from wekabridge.results.json_values import Field, parse


@pytest.fixture(scope="module")
def model():
    """Rows are picked if they are red and weigh more than 2."""
    attributes = [
        wb.Attribute("colour", "nominal", ("green", "red")),
        wb.Attribute("mass"),
        wb.Attribute("class", "nominal", ("leave", "pick")),
    ]
    rows = [[0, mass, 0] for mass in range(1, 7)] * 4
    rows += [[1, mass, mass > 2] for mass in range(1, 7)] * 4
    return wb.fit(wb.Dataset(attributes, np.array(rows, float)), classifier="J48", engine="native")


@pytest.mark.parametrize(
    ("values", "path"),
    [
        ([0, 5], ["colour = green"]),
        ([1, 2], ["colour = red", "mass <= 2"]),
        ([1, 2.1], ["colour = red", "mass > 2"]),
        ([1, np.nan], ["colour = red", "mass is missing"]),
    ],
)
def test_a_path_lists_the_tests_passed(model, values, path):
    assert model.parameters.path(model.input_header, values) == path


@pytest.mark.parametrize("classifier", ["J48", "J48 -B"])
def test_a_path_ends_at_the_leaf_of_wekas_text_that_predicts_the_row(classifier):
    data = orchard(200)
    model = wb.fit(data, classifier=classifier)
    leaves, path = {}, []
    for line in model.text.split("\n\n")[1].splitlines():
        test, _, leaf = line.replace("|   ", "").partition(": ")
        path[line.count("|") :] = [test]
        leaves[tuple(path)] = leaf.partition(" ")[0]
    complete = data.take(np.flatnonzero(~np.isnan(data.values).any(axis=1)))
    predicted = wb.run(data, classifier=classifier, test=complete).predictions.predicted
    paths = (model.parameters.path(model.input_header, row) for row in complete.values)
    assert [leaves[tuple(path)] for path in paths] == [data.labels[each] for each in predicted]


@pytest.mark.parametrize(
    "damage",
    [
        {"kinds": []},
        {"kinds": [1, 0, 1, 0, 0]},
        {"kinds": [3, 0, 3, 0, 0]},
        {"kinds": [3, 1, 1, 0, 0]},
        {"kinds": [2, 0, 1, 0, 0], "cuts": [2, 0, 2, 0, 0]},
        {"kinds": [0, 3, 1, 0, 0], "branches": [0, 2, 2, 0, 0]},
        {"branches": [2, 0, 3, 0, 0]},
        {"attributes": [0, 0, 2, 0, 0]},
        {"class_weights": [[1, 2]] * 5},
    ],
)
def test_a_damaged_tree_is_refused(model, damage):
    *attributes, target = model.input_header.attributes

    def read(stored):
        return parameters_from_json(Field(parse(json.dumps(stored).encode())), attributes, target)

    stored = parameters_to_json(model.parameters)
    assert read(stored).kinds.tolist() == [3, 0, 1, 0, 0]
    with pytest.raises(wb.DataError, match="damaged"):
        read(stored | damage)
