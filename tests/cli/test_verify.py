import csv
import re
import shlex
import textwrap
import zipfile
from pathlib import Path

import numpy as np
import pytest

import wekabridge as wb
from samples.logs import (
    J48,
    SUPERVISED,
    UNSUPERVISED,
    command_output,
    explorer_log,
    filtered_accuracy,
)
from wekabridge.engines.weka.installation import bundled_jars
from wekabridge.studies.verify.reading import read_record
from wekabridge_arff import Attribute, Dataset

COLUMNS, ROWS = f"{UNSUPERVISED}attribute.", f"{UNSUPERVISED}instance."
RESAMPLE = f"{SUPERVISED}instance.Resample -B 1.0 -S 1 -Z 184.6"
SELECTION = "weka.attributeSelection."
LINEAR = "weka.classifiers.functions.LinearRegression"
YES_NO = ("yes", "no")


def clinic(rows=120, seed=0):
    """The class, ``ill``, is fourth, and the last column has the same labels."""
    random = np.random.RandomState(seed)
    ill = random.rand(rows) < 0.3
    tests = [(ill * gap + random.normal(size=rows)).round(2) for gap in np.linspace(1.5, 0, 17)]
    columns = [
        (Attribute("ward"), random.randint(3, size=rows)),
        (Attribute("age"), (40 + 9 * ill + 6 * tests[1] + random.randint(12, size=rows)) // 4 * 4),
        (Attribute("Record number"), random.permutation(rows)),
        (Attribute("ill", "nominal", YES_NO), ~ill),
        *((Attribute(f"test {number}"), cells) for number, cells in enumerate(tests)),
        (Attribute("visits"), random.randint(4, size=rows)),
        (Attribute("smokes", "nominal", YES_NO), random.rand(rows) < 0.5),
    ]
    return Dataset.from_columns([(name, cells.astype(float)) for name, cells in columns], "clinic")


@pytest.fixture
def verify(cli):
    wb.write(clinic(), "clinic.arff")

    def call(log, *options, data="clinic.arff", status=0):
        Path("log.txt").write_text(log)
        return cli("verify", "log.txt", data, *options, status=status)

    return call


def logged(*arguments, **settings):
    return explorer_log("clinic.arff", *arguments, **{"target": "ill", **settings})


def altered(log, after):
    """Change the last digit of the first number that follows a pattern."""
    number = re.search(rf"(?s){after}.*?\d(?:[\d.]*\d)?", log)
    at = number.end() - 1
    return f"{log[:at]}{(int(log[at]) + 2) % 10}{log[at + 1 :]}"


FORMS = {
    "Remove-R9-10,22": [f"{COLUMNS}Remove -R 9-10,22"],
    "NumericToNominal-Rfirst,2,last": [f"{COLUMNS}NumericToNominal -R first,2,last"],
    "Discretize-Y-F-B3-M-1.0-R2": [f"{COLUMNS}Discretize -Y -F -B 3 -R 2"],
    "Discretize-B10-M-1.0-Rfirst-last-precision6": [f"{COLUMNS}Discretize"],
    "RemoveByName-ERecord number": [f'{COLUMNS}RemoveByName -E "Record number"'],
    "RemovePercentage-P50.0": [f"{ROWS}RemovePercentage"],
    "Resample-B1.0-S1-Z184.6": [RESAMPLE],
    "Normalize-S1.0-T0.0-weka": [
        f"{COLUMNS}Remove -R 3",
        f"{COLUMNS}Normalize",
        f"{ROWS}Randomize",
        f"{COLUMNS}Remove -R 6-9",
    ],
}


@pytest.mark.parametrize("form", FORMS)
def test_filters_are_replayed_and_a_class_that_is_not_last_is_found(verify, form):
    log = logged(J48, FORMS[form])
    assert form in log
    found = verify(log, "--json").json
    assert (found["matches"], found["class"], found["differences"]) == (True, "ill", [])
    assert [text.split()[0] for text in found["filters"]] == [t.split()[0] for t in FORMS[form]]
    assert found["compared"] == 10 + 3 * 8 + 4
    wrong = verify(altered(log, "Kappa"), "--json", "--seed=1", "--math=platform", status=1).json
    assert [each["figure"] for each in wrong["differences"]] == ["Kappa statistic"]


@pytest.mark.parametrize(
    "after", ["Correctly", "Root relative", "K&B Inf", "Average Cost", "TP Rate", "classified as"]
)
def test_every_part_of_the_output_decides(verify, after):
    log = logged(entropy=True, costs="[0 5; 1 0]")
    assert verify(log).out.startswith("Matches: all 49 figures agree.")
    wrong = verify(altered(log, after), "--seed=1", "--math=platform", status=1)
    assert wrong.out.startswith("Does not match: 1 of 49 figures differs.")


def test_the_model_does_not_decide(verify):
    assert verify(altered(logged(), "Size of the tree"), "--json").json["matches"]


@pytest.mark.parametrize(
    "save", [lambda log: textwrap.indent(log, "> "), lambda log: log.replace("\n", "\r\n\r\n")]
)
def test_results_as_people_paste_them(verify, save):
    assert verify(save(logged()), "--json").json["compared"] == 38


@pytest.mark.parametrize(
    ("filters", "settings"),
    [
        ([f"{COLUMNS}Discretize -B 2 -R 2"], {"target": "age"}),
        ([f"{COLUMNS}NumericToNominal -R 1"], {"target": "ward"}),
        ([f"{SUPERVISED}attribute.Discretize"], {"filter_class": "ill"}),
        ([f"{SUPERVISED}attribute.AttributeSelection"], {"filter_class": "ill"}),
        (
            [f"{COLUMNS}Remove -R last", f"{COLUMNS}Discretize -B 2"],
            {"filter_class": "", "target": "visits"},
        ),
        ([f'weka.filters.MultiFilter -F "{COLUMNS}Remove -R 1" -F {COLUMNS}Center'], {}),
    ],
)
def test_a_class_that_a_filter_made_or_needed(verify, filters, settings):
    found = verify(logged(J48, filters, **settings), "--json").json
    assert (found["matches"], found["class"]) == (True, settings.get("target", "ill"))


@pytest.mark.parametrize("scheme", [LINEAR, "weka.classifiers.lazy.IBk"])
def test_a_regression(verify, scheme):
    log = logged(scheme, target="test 1")
    found = verify(log, "--json").json
    assert (found["matches"], found["class"], found["compared"]) == (True, "test 1", 6)
    verify(altered(log, "Correlation"), "--seed=1", "--math=platform", status=1)


@pytest.mark.parametrize("suffix", ["arff", "csv"])
def test_filters_that_the_data_has_been_through_are_skipped(verify, suffix):
    filters = [f"{COLUMNS}Remove -R 3", f"{ROWS}RemovePercentage -P 20"]
    logged(J48, filters[:1], save=str(Path("half.arff").resolve()))
    wb.write(wb.read("half.arff"), f"saved.{suffix}")
    found = verify(logged(J48, filters), "--json", data=f"saved.{suffix}").json
    assert (found["matches"], found["filters"]) == (True, [f"{filters[1]}.0"])


@pytest.mark.parametrize(
    ("settings", "options"),
    [({"seed": 4}, "--seed 4"), ({"split": 66, "preserve_order": True}, "--preserve-order")],
)
def test_a_match_found_by_trying_says_so_with_the_options_that_repeat_it(verify, settings, options):
    log = logged(**settings)
    assert verify(log).out.startswith(f"Matches with {options}, which the record does not state")
    assert verify(log, *options.split()).out.startswith("Matches: all")


def test_other_rows_are_explained_by_their_class_counts(verify):
    data = clinic()
    wb.write(data.take(range(110)), "fewer.arff")
    said = " ".join(verify(logged(), "--json", data="fewer.arff", status=1).json["explanations"])
    ill = [int((data.column(3)[:rows] == 0).sum()) for rows in (120, 110)]
    assert "120 instances, and the data has 110" in said
    assert f"yes has {ill[0]} in the log and {ill[1]} here" in said


def test_an_unknown_seed_is_explained_by_the_same_model_and_an_old_layout_by_its_release(verify):
    log = logged(seed=987).replace("Scheme:       ", "Scheme:")
    said = " ".join(verify(log, "--math=platform", status=1).out.split())
    assert "model of all the data is the same" in said
    assert "layout of WEKA 3.6, and this run used WEKA 3.9.7" in said
    assert "--weka" not in said  # It refuses a release that old.
    assert "Tried, with no match: --seed 0, 2, 3" in said


@pytest.mark.parametrize("engine", ["weka", "native"])
def test_the_hint_to_try_another_release_works_and_the_result_names_it(verify, engine):
    Path("other.jar").write_bytes(bundled_jars()[0].read_bytes())
    with zipfile.ZipFile("other.jar", "a") as jar, pytest.warns(UserWarning, match="Duplicate"):
        jar.writestr("weka/core/version.txt", "3-9-99")
    log, given = logged(seed=987), ["--seed=1", "--math=platform"]
    hint = verify(log, *given, "--engine", engine, "--json", status=1).json["explanations"][-1]
    assert ("give --weka JAR in place of --engine native" in hint) == (engine == "native")
    said = " ".join(verify(log, *given, "--weka", "other.jar", status=1).out.split())
    assert "this run used WEKA 3.9.99" in said

    with pytest.warns(wb.DataWarning, match="looks like an ID"):
        found = wb.verify(log, clinic(), seed=987, weka="other.jar")
    assert (found.matches, found.weka_release) == (True, "3.9.99")


@pytest.mark.parametrize("leaking", [RESAMPLE, f"{SUPERVISED}attribute.Discretize"])
def test_the_leak_is_measured_with_the_filter_inside_the_folds(verify, leaking):
    log = logged(J48, [leaking], filter_class="ill")
    found = verify(log, "--json").json
    assert found["leak_free"]["accuracy"] == filtered_accuracy("clinic.arff", leaking, "ill")
    assert found["leak_free"]["accuracy"] < found["accuracy"]
    assert "=== The leak ===" in verify(log, "--report", "page.html").out
    assert "The leak" in Path("page.html").read_text()
    assert verify(logged(J48, [f"{COLUMNS}Normalize"]), "--json").json["leak_free"] is None


def test_an_empty_test_set_is_not_replaced_by_the_training_data():
    data, command = clinic().without("Record number"), f"java {J48} -t a.arff -T b.arff"
    with pytest.raises(wb.DataError, match="no rows to test on"):
        wb.verify(command, data, test=data.take([]))


def test_a_test_file_goes_through_the_filters(verify):
    wb.write(clinic(40, seed=1), "test.arff")
    log = logged(J48, [f"{COLUMNS}Standardize"], test=str(Path("test.arff").resolve()))
    assert verify(log, "--test", "test.arff", "--json").json["matches"]
    assert "--test" in verify(log, status=2).err


@pytest.mark.parametrize(
    ("scheme", "settings", "after"),
    [
        (f"{SELECTION}CfsSubsetEval", {"search": f"{SELECTION}BestFirst"}, "Selected attributes"),
        (f"{SELECTION}ReliefFAttributeEval", {"search": f"{SELECTION}Ranker"}, "Ranked attributes"),
        (f"{SELECTION}PrincipalComponents", {"search": f"{SELECTION}Ranker"}, "Ranked attributes"),
        (f"{SELECTION}CfsSubsetEval", {"search": f"{SELECTION}BestFirst", "folds": 3}, "number of"),
        (
            f"{SELECTION}InfoGainAttributeEval",
            {"search": f"{SELECTION}Ranker", "folds": 3},
            "average",
        ),
        ("weka.clusterers.SimpleKMeans", {}, r"Clustered Instances\s+0"),
        ("weka.associations.Apriori", {"filters": [f"{COLUMNS}Discretize -B 2"]}, "==>.*?conf"),
    ],
)
def test_the_other_tabs(verify, scheme, settings, after):
    log = logged(scheme, **settings)
    assert verify(log, "--json").json["matches"]
    wrong = verify(altered(log, after), "--json", "--math=platform", status=1).json
    assert len(wrong["differences"]) == 1


@pytest.mark.parametrize(
    ("scheme", "options", "after"),
    [
        (J48, "-t FILE -c 4 -x 5 -s 3", "Error on training"),
        (J48, "-t FILE -c 4 -split-percentage 70", "Error on test split"),
        (J48, "-t FILE -no-cv", "Error on training"),
        (LINEAR, "-t FILE -c 2", "Cross-validation"),
        (f"{SELECTION}InfoGainAttributeEval", "-i FILE -c 4 -x 3 -n 2", "average"),
        (f"{SELECTION}PrincipalComponents", f"-i FILE -s {SELECTION}Ranker", "Ranked attributes"),
        ("weka.clusterers.SimpleKMeans", "-t FILE -T FILE", r"testing data.*?Instances\s+0"),
        ("weka.clusterers.SimpleKMeans", "-t FILE -c last", "Incorrectly"),
    ],
)
def test_a_command_line_with_and_without_its_output(verify, scheme, options, after):
    file = str(Path("clinic.arff").resolve())
    output = command_output(scheme, *(word.replace("FILE", file) for word in options.split()))
    command = f"$ java -cp weka.jar {scheme} {options}\n"
    added = ["--json", "--math=platform", *(["--test", file] if "-T" in options else [])]
    assert verify(command + output, *added).json["matches"] is True
    assert verify(command, *added).json["matches"] is None
    verify(command + altered(output, after), *added, status=1)


def test_a_filter_that_weka_lacks_matters_only_if_it_is_still_to_be_applied(verify):
    log = logged(J48, [f"{ROWS}RemovePercentage"]).replace("RemovePercentage", "Halve")
    assert "Halve" in verify(log, status=2).err
    wb.write(clinic().take(range(60, 120)), "half.csv")
    assert verify(log, "--json", data="half.csv").json["matches"]


def test_other_data_is_refused(verify, wisconsin):
    assert "class labels, 'yes'" in verify(logged(), data=wisconsin, status=2).err


def test_from_python(verify):
    found = wb.verify(logged(J48, [f"{COLUMNS}Remove -R 3"]), clinic())
    assert (found.matches, found.class_name, found.result.labels) == (True, "ill", YES_NO)


def test_run_and_select_replay_in_the_same_way_and_give_a_verdict(verify, cli):
    filters, from_log = [f"{COLUMNS}Discretize -B 3"], ("clinic.arff", "--from-log", "log.txt")
    Path("log.txt").write_text(logged("weka.classifiers.bayes.NaiveBayes", filters))
    assert "This is the log's result" in cli("run", *from_log).out
    assert cli("run", *from_log, "--seed=2", "--json").json["matches_log"] is False
    assert "--filter" in cli("run", *from_log, "--save", "bayes.model", status=2).err
    Path("log.txt").write_text(
        logged(f"{SELECTION}CfsSubsetEval", filters, search=f"{SELECTION}BestFirst")
    )
    assert "This is the log's result" in cli("select", *from_log).out


def test_published_logs(cli, outside_data):
    folder = outside_data / "logs"
    with (folder / "index.tsv").open() as index:
        for line in csv.DictReader(index, delimiter="\t"):
            record = read_record(folder / line["log"])
            assert len(record.printed.figures) >= 2, line["log"]
            assert not record.printed.unread, line["log"]
            if line["data"]:
                files = folder / line["log"], folder / line["data"]
                found = cli("verify", *files, "--json", "--math=platform", status=None).json
                assert found["matches"] is not line["log"].startswith("028"), line["log"]


def test_diff_replays_a_log_s_filters_says_so_and_saves_the_filtered_rows(verify, cli, monkeypatch):
    filters = [f"{COLUMNS}Remove -R 3", RESAMPLE]
    Path("log.txt").write_text(logged(J48, filters))
    words = ("diff", "clinic.arff", "--from-log", "log.txt")
    record = cli(*words, "--out", "case", "--report", "r.html", "--json").json
    assert (record["agree"], len(record["replayed"])) == (True, 2)
    for text in (cli(*words).out, Path("r.html").read_text()):
        assert "Replayed on all rows" in text
        assert "Resample saw the test rows" in text

    monkeypatch.chdir("case")
    _, _, *repeat = shlex.split(Path("repeat.sh").read_text().partition("&&")[2])
    assert cli("diff", *repeat, "--json").json["stages"] == record["stages"]
    correct = re.search(r"Correctly Classified Instances +(\d+)", Path("../log.txt").read_text())
    assert cli("run", *repeat, "--json").json["summary"]["correct"] == int(correct[1])


def test_a_report_lists_every_difference_and_json_names_the_data(verify):
    record = verify(logged(), "--seed", 5, "--json", "--report", "r.html", status=1).json
    assert (record["data"]["rows"], record["data"]["class"]) == (120, "ill")
    assert Path("r.html").read_text().count("<tr>") == 1 + len(record["differences"]) > 13
