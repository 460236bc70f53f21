"""Filters, regression, costs and the model's text, on the command line."""

from pathlib import Path

import pytest

import wekabridge as wb
from samples.orchard import by_mass, orchard
from wekabridge.web.app import create_app


@pytest.fixture(autouse=True)
def _files(tmp_path):
    wb.write(orchard(), tmp_path / "fruit.arff")
    wb.write(by_mass().drop_missing(), tmp_path / "mass.csv")


MASS = ("mass.csv", "--class", "mass")


def test_filters_apply_in_the_order_given_and_are_saved(cli):
    filters = ["ReplaceMissingValues", "unsupervised.attribute.Discretize -B 3"]
    words = [word for each in filters for word in ("--filter", each)]
    done = cli("run", "fruit.arff", "--classifier", "J48", *words, "--save", "m.model", "--json")
    expected = wb.run(orchard(), classifier="J48", filters=filters, keep_model=True)
    assert done.json["confusion"] == expected.confusion.tolist()
    assert wb.load_model("m.model").text == expected.model.text


def test_a_regression_is_run_saved_and_applied(cli):
    words = "--classifier", "M5P", "--save", "m.model", "--predictions", "p.csv"
    assert "Correlation coefficient" in cli("run", *MASS, *words).out
    assert wb.read("p.csv").names[:3] == ("row", "actual", "predicted")
    cli("predict", "m.model", "mass.csv", "--out", "new.csv")
    expected = wb.predict("m.model", "mass.csv").to_frame()["predicted"]
    found = wb.read("new.csv", numeric="predicted")
    assert found.column(found.index_of("predicted")).tolist() == expected.tolist()
    tested = cli("predict", "m.model", "mass.csv", "--evaluate", "--json").json["evaluation"]
    assert tested["summary"]["total"] == len(expected)


def test_attributes_are_selected_for_a_numeric_class(cli):
    assert (
        "fruit" in cli("select", *MASS, "--evaluator", "CfsSubsetEval", "--json").json["selected"]
    )


def test_rows_with_a_numeric_class_are_split(cli):
    cli("split", *MASS, "--out", "parts")
    parts = [wb.read(file) for file in Path("parts").iterdir()]
    assert sum(map(len, parts)) == len(by_mass().drop_missing())


def test_costs_are_printed(cli):
    done = cli("run", "fruit.arff", "--classifier", "ZeroR", "--costs", "[0 2 2; 2 0 2; 2 2 0]")
    wrong = wb.run(orchard(), classifier="ZeroR").summary.incorrect
    assert f"Total Cost {2 * wrong:g}" in " ".join(done.out.split())


def test_the_model_is_shown_only_when_asked_for_and_always_reported(cli, tmp_path):
    run = "run", "fruit.arff", "--classifier", "J48"
    text = wb.fit(orchard(), classifier="J48").text
    assert text.expandtabs().strip() in cli(*run, "--show-model").out
    assert cli(*run, "--show-model", "--json").json["model"] == text
    assert "pruned tree" not in cli(*run, "--report", "tree.html").out
    page = (tmp_path / "tree.html").read_text("utf-8")
    assert "J48 pruned tree" in page
    assert "The tree" in page


def test_the_page_serves_a_regression(cli):
    cli("run", *MASS, "--classifier", "ZeroR", "--engine", "native", "--save", "m.json")
    page = create_app(wb.load_model("m.json")).test_client()
    answer = page.post("/api/predict", json={"colour": "red"}).json
    rows = by_mass().drop_missing()
    assert answer["predicted"] == pytest.approx(rows.column(rows.class_index).mean())
