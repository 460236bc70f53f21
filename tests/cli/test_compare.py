import csv
from pathlib import Path

import pytest

import wekabridge as wb
from samples.orchard import orchard
from stopping import stop_midway
from systems import BLOWS, posix_only

PAIR = ("--classifier", "ZeroR", "--classifier", "NaiveBayes -K")
SMALL = ("--repeats", 2, "--folds", 3, "--jobs", 1)


@pytest.fixture(autouse=True)
def files(cli):
    wb.write(orchard(), "a.arff")
    wb.write(orchard(60, seed=1), "b.csv")


def table_of(out):
    return out[out.index("===") :]


def test_json_has_each_fold_in_the_order_given(cli):
    results = cli("compare", "a.arff", "b.csv", *PAIR, *SMALL, "--json").json["results"]
    assert [(each["data"], each["classifier"], each["versus_baseline"]) for each in results] == [
        ("a.arff", "ZeroR", "tie"),
        ("a.arff", "NaiveBayes -K", "better"),
        ("b.csv", "ZeroR", "tie"),
        ("b.csv", "NaiveBayes -K", "better"),
    ]
    # The folds are of one size, so a repeat's mean is the accuracy of one cross-validation.
    second = wb.run(orchard(), classifier="NaiveBayes -K", folds=3, seed=2)
    assert sum(results[1]["scores"][3:]) / 3 == pytest.approx(second.accuracy)
    assert results[1]["mean"] == pytest.approx(sum(results[1]["scores"]) / 6)
    assert results[1]["p_value"] < 0.05


@pytest.mark.parametrize(
    ("measure", "sign", "meaning"),
    [("accuracy", "v", "better"), ("Mean_absolute_error", "*", "worse")],
)
def test_the_table_has_the_experimenter_s_marks(cli, measure, sign, meaning):
    out = cli("compare", "a.arff", "b.csv", *PAIR, *SMALL, "--measure", measure).out
    _, _, _, _, first, second, tally, _, legend, *_ = table_of(out).splitlines()
    assert (first[-1], second[-1]) == (sign, sign)
    assert tally.split() == ["Wins/ties/losses", "2/0/0"]
    assert f"v is significantly higher than the baseline (1), and so {meaning}" in legend


@posix_only
def test_names_stay_text_in_every_file(cli):
    name = r"=1+1 & <b>$x_%\input{y}.arff"
    wb.write(orchard(), name)
    files = ("--csv", "t.csv", "--latex", "t.tex", "--report", "t.html")
    results = cli("compare", name, *PAIR, *SMALL, *files, "--json").json["results"]
    rows = list(csv.DictReader(Path("t.csv").read_text().splitlines()))
    assert [(row["data"], float(row["mean"])) for row in rows] == [
        (f"'{name}", each["mean"]) for each in results
    ]
    latex = Path("t.tex").read_text()
    assert r"{=1+1 \& \textless{}b\textgreater{}\$x\_\%\textbackslash{}input\{y\}.arff} &" in latex
    assert rf"${100 * results[1]['mean']:.2f} \pm" in latex
    page = Path("t.html").read_text()
    assert "<b>" not in page
    assert "&lt;b&gt;" in page
    assert page.count("<img") == 1


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("--csv", "b.csv"), "overwrite the input"),
        (("--out", "study", "--latex", "study/study.json"), "two outputs"),
    ],
)
def test_no_output_replaces_another_file(cli, words, message):
    assert message in cli("compare", "a.arff", "b.csv", *PAIR, *words, status=2).err


@pytest.mark.parametrize("blow", BLOWS)
def test_a_stopped_run_leaves_no_process_and_resumes_to_the_same_table(cli, blow):
    words = ["compare", "a.arff", "--classifier", "NaiveBayes", "--classifier", "OneR", "--folds=3"]
    lines = Path("study/repeats.jsonl")
    stop_midway([*words, "--out=study", "--repeats=10000", "--jobs=2"], lines, blow)
    more = ("--repeats", lines.read_text().count("\n") + 3, "--jobs", 1)
    resumed = cli(*words, *more, "--out=study").out
    assert table_of(resumed) == table_of(cli(*words, *more).out)


def test_latex_of_one_classifier_speaks_of_no_test(cli, wisconsin):
    words = ("--classifier", "ZeroR", "--repeats", 1, "--jobs", 1, "--latex", "t.tex")
    assert cli("compare", wisconsin, *words).out.strip().endswith("Wrote t.tex.")
    table = (wisconsin.parent / "t.tex").read_text()
    assert "ZeroR" in table
    assert "Wins" not in table
    assert "t-test" not in table
