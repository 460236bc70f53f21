"""The page with every classifier that the native engine has."""

import html
import re

import numpy as np
import pytest

import wekabridge as wb
from samples.orchard import orchard
from wekabridge.algorithms.catalogue import with_role
from wekabridge.models.json_format import to_json
from wekabridge.web.app import create_app

CLASSES = {"nominal": "fruit", "numeric": "mass"}
EVERY_MODEL = [
    (algorithm.name, target)
    for algorithm in with_role("classifier")
    for kind, target in CLASSES.items()
    if kind in algorithm.spec.class_kinds
]
WRAPPER = "WrapperSubsetEval -B NaiveBayes"
#: For the classifiers whose default parts are not native, or take no numeric class.
OPTIONS = {
    "AttributeSelectedClassifier": '-E "WrapperSubsetEval -B DecisionStump" -W DecisionStump',
    "FilteredClassifier": "-F unsupervised.attribute.Normalize -W DecisionStump",
}


def fingerprint(client):
    return re.search('name="model" value="(.*?)"', client.get("/").text)[1]


@pytest.mark.parametrize(("name", "target"), EVERY_MODEL)
def test_every_model_answers_as_predict_does_and_never_changes(name, target, tmp_path):
    data = orchard(40).with_class(target)
    classifier = f"{name} {OPTIONS.get(name, '')}"
    wb.save_model(wb.fit(data, classifier=classifier, engine="native"), tmp_path / "m.json")
    model = wb.load_model(tmp_path / "m.json")
    stored, client = to_json(model, model.parameters), create_app(model).test_client()
    row = data.drop_missing().take([0])
    expected = wb.predict(model, row)
    cells = [(data.attributes[column], row.dense()[0, column].item()) for column in model.selected]
    case = {each.name: each.labels[int(x)] if each.labels else x for each, x in cells}

    far_off = case | {each.name: 1e3 for each, _ in cells if not each.labels}
    assert client.post("/api/predict?extrapolate=true", json=far_off).status_code == 200
    assert to_json(model, model.parameters) == stored

    answer = client.post("/api/predict", json=case).json
    form = {f"value-{place}": f"{x:g}" for place, (_, x) in enumerate(cells)}
    form["model"] = fingerprint(client)
    page = html.unescape(client.post("/", data=form).text)
    shown = re.search('id="predicted">(.*?)<', page)[1]
    if data.labels:
        assert list(answer["probabilities"].values()) == expected.probabilities[0].tolist()
        assert answer["predicted"] == shown == data.labels[expected.predicted[0]]
    else:
        assert (answer["predicted"], answer["probabilities"]) == (expected.predicted[0], None)
        assert float(shown) == pytest.approx(expected.predicted[0], rel=1e-4)
    assert re.findall("<li><bdi>(.*?)</bdi>", page) == (answer["path"] or [])
    if name in ("J48", "DecisionStump", "RandomTree", "REPTree"):
        assert "The path through the tree" in page
        assert all(test in model.text for test in answer["path"])


def steps():
    """The class is low up to a size of 4, and high from 6. The first column tells nothing."""
    header = [
        wb.Attribute("same"),
        wb.Attribute("size"),
        wb.Attribute("c", "nominal", ("low", "high")),
    ]
    return wb.Dataset(header, [[1, size, size > 5] for size in (0, 2, 4, 6, 8, 10)] * 3)


def path_of(case, **pipeline):
    client = create_app(wb.fit(steps(), engine="native", **pipeline)).test_client()
    return client.post("/api/predict", json=case).json["path"]


def test_a_stumps_path():
    for size, test in ((4, "size <= 5.0"), (6, "size > 5.0"), (None, "size is missing")):
        assert path_of({"same": 1, "size": size}, classifier="DecisionStump") == [test]


def test_a_tree_behind_a_selection_has_its_path():
    selection = {"evaluator": WRAPPER, "search": "BestFirst"}
    assert path_of({"size": 8}, classifier="J48", **selection) == ["size > 4"]
    assert path_of({"size": 8}, classifier="NaiveBayes", **selection) is None


@pytest.mark.parametrize("order", [[0, 1, 2], [2, 0, 1]])
def test_a_tree_behind_filters_tests_the_filtered_values(order):
    filters = ["ReplaceMissingValues", "unsupervised.attribute.Normalize"]
    model = wb.fit(steps().keep(order), classifier="J48", filters=filters, engine="native")
    client = create_app(model).test_client()
    # A missing size becomes the mean, 5.
    for size, test in ((2, "size <= 0.4"), (None, "size > 0.4")):
        assert client.post("/api/predict", json={"same": 1, "size": size}).json["path"] == [test]
    form = {"value-1": "2", "model": fingerprint(client)}
    assert "filters pass them on" in client.post("/", data=form).text


def test_a_number_that_cannot_be_computed_is_no_prediction():
    model = wb.fit(orchard().with_class("mass"), classifier="DecisionStump", engine="native")
    model.parameters.answers[:] = np.nan
    reply = create_app(model).test_client().post("/api/predict", json={"colour": "red"})
    assert reply.status_code == 422
    assert "the model has no answer" in reply.json["error"]
