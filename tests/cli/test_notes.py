"""Every command says what it read, and what it passed over."""

import html
import shlex
from pathlib import Path

import pytest

import wekabridge as wb

WRAPPER = "--evaluator 'WrapperSubsetEval -B NaiveBayes -F 2'"
RESULTS = [
    "run in.csv --classifier ZeroR --engine native",
    f"select in.csv {WRAPPER} --engine native",
    f"select in.csv {WRAPPER} --engine native --folds 2",
    "diff in.csv --classifier ZeroR --folds 2",
    "stability in.csv --attributes size --splits 2 --jobs 1",
]


@pytest.fixture(autouse=True)
def table(cli):
    """Forty rows under a title, with an ID column. The last row has no class."""
    rows = [f"{1000 + n},{n % 7},{n % 3},{'ab'[n % 2] * (n < 39)}\n" for n in range(40)]
    Path("in.csv").write_text("Ward 7, 2024\n\npatient_id,size,grade,outcome\n" + "".join(rows))


@pytest.fixture
def passed_over():
    with pytest.warns(wb.DataWarning):
        (note,) = wb.read("in.csv").passed_over
    return note


def flat(text):
    return " ".join(text.split())


@pytest.mark.parametrize("words", [*RESULTS, "export in.csv a.arff", "split in.csv --out parts"])
def test_notes_are_in_the_tables_and_in_json(cli, passed_over, words):
    done = cli(*shlex.split(words))
    assert done.err == ""
    for text in (flat(done.out), " ".join(cli(*shlex.split(words), "--json").json["notes"])):
        assert text.count(passed_over) == text.count("'patient_id' looks like an ID") == 1


@pytest.mark.parametrize("words", RESULTS)
def test_a_result_names_its_data_and_class_and_its_report_has_the_notes(cli, passed_over, words):
    shown = flat(cli(*shlex.split(words)).out)
    assert "Data in.csv, 40 rows Class outcome (nominal)" in shown
    data = cli(*shlex.split(words), "--json", "--report", "r.html").json["data"]
    assert data == {"name": "in.csv", "rows": 40, "class": "outcome", "class_type": "nominal"}
    page = html.unescape(Path("r.html").read_text())
    assert all(text in page for text in (passed_over, "looks like an ID", "outcome (nominal)"))


def test_predict_keeps_notes_out_of_its_csv_and_weights_says_them_too(cli, passed_over):
    cli(*shlex.split(RESULTS[0]), "--save", "m.json")
    done = cli("predict", "m.json", "in.csv")
    assert (done.out.count("\n"), done.err) == (41, f"Note: {passed_over}\n")
    assert cli("predict", "m.json", "in.csv", "--out", "p.csv").err == done.err
    assert cli("predict", "m.json", "in.csv", "--json").json["notes"] == [passed_over]
    assert passed_over in flat(cli("weights", "in.csv", "w.csv").out)


def test_what_a_test_file_loses_is_said(cli):
    Path("test.csv").write_text("patient_id,size,grade,ward,outcome\n1,2,1,east,a\n")
    notes = cli(*shlex.split(RESULTS[0]), "--test", "test.csv", "--json").json["notes"]
    assert "test.csv: Left out 'ward', which the training data lacks." in notes


def test_the_summary_counts_the_rows_without_a_class(cli):
    assert "Ignored Class Unknown Instances 1 " in flat(cli(*shlex.split(RESULTS[0])).out)


def test_columns_are_chosen_by_name_or_range(cli):
    words = ("--ignore", "first", "--nominal", "2", "--class", "grade", "--numeric", "grade")
    attributes = cli("export", "in.csv", "a.arff", *words, "--json").json["attributes"]
    kinds = {attribute["name"]: attribute["type"] for attribute in attributes}
    assert kinds == {"size": "nominal", "grade": "numeric", "outcome": "nominal"}


def test_the_bundled_data_takes_ranges_and_keeps_the_papers_rows(cli):
    words = ("--ignore", "3-9", "--attributes", "cell_size", "--splits", 2, "--jobs", 1, "--json")
    record = cli("stability", *words).json
    assert list(record["attributes"]) == ["clump_thickness", "cell_size"]
    assert record["data"]["rows"] == 683
