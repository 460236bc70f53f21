"""The printed models, which ``diff`` also compares line by line on awkward data."""

from pathlib import Path

import pytest

import wekabridge as wb
from samples.orchard import orchard

VERSION_1 = Path(__file__).parents[2] / "models" / "version_1"


@pytest.mark.parametrize(
    "classifier",
    [
        *(f"NaiveBayes {kind} {layout}" for kind in ("", "-K", "-D") for layout in ("", "-O")),
        "WeightedNaiveBayes",
        "MultilayerPerceptron -N 2 -H 2,3",
    ],
)
def test_a_json_model_prints_what_weka_does(classifier, tmp_path):
    data = orchard()
    data = data.derive(attributes=(wb.Attribute("noise 🍐 of the orchard"), *data.attributes[1:]))
    wb.save_model(wb.fit(data, classifier=classifier, engine="native"), tmp_path / "model.json")
    assert wb.load_model(tmp_path / "model.json").text == wb.fit(data, classifier=classifier).text


def test_an_older_file_without_weight_sums_has_no_text():
    assert wb.load_model(VERSION_1 / "normal.json").text is None
    assert wb.load_model(VERSION_1 / "kernel.json").text.startswith("Naive Bayes Classifier")
