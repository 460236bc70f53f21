import csv
import io
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import wekabridge as wb
from samples.orchard import orchard


@pytest.fixture(autouse=True)
def files(cli):
    wb.write(orchard(), "train.arff")
    wb.write(orchard(12, seed=1), "new.csv")


def table(text):
    return list(csv.DictReader(io.StringIO(text)))


@pytest.mark.parametrize(
    ("classifier", "engine", "name"),
    [
        ("NaiveBayes", "native", "m.json"),
        ("NaiveBayes", "weka", "m.json"),
        ("JRip", "weka", "m.model"),
    ],
)
def test_a_saved_model_repeats_the_runs_predictions(cli, classifier, engine, name):
    job = ["--classifier", classifier, "--engine", engine, "--math", "portable"]
    cli("run", "train.arff", *job, "--test", "new.csv", "--save", name, "--predictions", "run.csv")
    cli("predict", name, "new.csv", "--math", "portable", "--out", "again.csv")
    again, first = (wb.read(f"{n}.csv", class_name="predicted") for n in ("again", "run"))
    assert (again.attributes, again.values.tolist()) == (first.attributes, first.values.tolist())
    assert (
        cli("predict", name, "new.csv", "--math", "portable").out == Path("again.csv").read_text()
    )
    assert wb.load_model(name).validation is None


def test_cross_validation_saves_its_results_with_a_model_of_all_rows(cli):
    job = ["--classifier", "NaiveBayes", "--engine", "native", "--folds", 3, "--json"]
    confusion = cli("run", "train.arff", *job, "--save", "m.json").json["confusion"]
    model = wb.load_model("m.json")
    assert model.validation.confusion.tolist() == confusion
    assert model.parameters.class_total == 90 + 3
    assert set(model.ranges) == {"noise", "mass"}


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--classifier JRip --save m.json", "cannot hold JRip"),
        ("--classifier 'AttributeSelectedClassifier -W JRip' --save m.json", "cannot hold JRip"),
        ("--classifier ZeroR --evaluator PrincipalComponents --save m.json", "PrincipalComponents"),
        ("--classifier NaiveBayes --engine native --save m.model", "only WEKA"),
        ("--classifier NaiveBayes --save m.bin", "ends in .json"),
        ("--classifier NaiveBayes --save train.arff", "overwrite"),
    ],
)
def test_an_impossible_save_is_refused_before_training(cli, monkeypatch, words, message):
    monkeypatch.setattr("wekabridge.api.functions.open_engine", None)
    assert message in cli("run", "train.arff", *shlex.split(words), status=2).err


def test_convert_then_predict_as_csv_and_json(cli):
    cli("run", "train.arff", "--classifier", "NaiveBayes", "--folds", 2, "--save", "m.model")
    cli("convert", "m.model", "m.json")
    Path("case.csv").write_text("id;grade;colour;mass;noise\n007;1;red;2,5;\n")
    (row,) = table(cli("predict", "m.json", "case.csv").out)
    record = cli("predict", "m.model", "case.csv", "--json", "--math", "portable").json
    assert (row["id"], row["predicted"]) == ("007", "quince")
    assert (record["kept"], record["predicted"]) == ({"id": ["007"]}, ["quince"])
    assert [[float(row[f"p_{label}"]) for label in record["labels"]]] == record["probabilities"]
    assert "overwrite" in cli("predict", "m.json", "case.csv", "--out", "case.csv", status=2).err
    assert (
        "no WEKA classifier"
        in cli("predict", "m.json", "case.csv", "--engine", "weka", status=2).err
    )


def test_a_terminal_gets_the_first_rows_as_a_table(cli, monkeypatch):
    wb.save_model(wb.fit(orchard(), classifier="ZeroR", engine="native"), "m.json")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    shown = cli("predict", "m.json", "train.arff").out
    assert "p_quince" in shown
    assert "first of 90 rows" in shown


def test_one_row_needs_no_java_and_no_heavy_library():
    wb.save_model(wb.fit(orchard(), classifier="NaiveBayes", engine="native"), "m.json")
    wb.write(orchard(1), "one.csv")
    command = [
        sys.executable,
        "-X",
        "importtime",
        "-m",
        "wekabridge",
        "predict",
        "m.json",
        "one.csv",
    ]
    finished = subprocess.run(command, capture_output=True, text=True, check=True)
    assert len(table(finished.stdout)) == 1
    imported = {line.rpartition("|")[2].strip() for line in finished.stderr.splitlines()}
    assert "numba" in imported
    assert not imported & {"wekabridge.engines.weka", "jpype", "pandas", "pyarrow", "sklearn"}
    assert "rich" not in imported


def test_json_names_the_data_and_a_failed_evaluation_writes_nothing(cli):
    data = orchard()
    wb.save_model(wb.fit(data, classifier="ZeroR", engine="native"), "m.json")
    target = data.class_attribute.name
    named = {"name": "new.csv", "rows": 12, "class": target, "class_type": "nominal"}
    record = cli("predict", "m.json", "new.csv", "--evaluate", "--json").json
    assert record["data"] == record["evaluation"]["data"] == named
    Path("case.csv").write_text("grade,colour,mass,noise\n1,red,2.5,1\n")
    cli("predict", "m.json", "case.csv", "--evaluate", "--out", "p.csv", status=2)
    assert not Path("p.csv").exists()
    assert cli("predict", "m.json", "case.csv", "--out", "p.csv").out.strip() == "Wrote p.csv."
