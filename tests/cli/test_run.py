import csv
import re
import subprocess
from dataclasses import replace

import numpy as np
import pytest

import wekabridge as wb
from wekabridge.engines.weka.command_line import run_command
from wekabridge.specs import CrossValidation, Pipeline, Scheme

NUMBER = re.compile(r"-?\d+\.?\d*|\?")
NATIVE = ("--classifier", "NaiveBayes", "--engine", "native")


def numbers_on(text, pattern):
    return [NUMBER.findall(line) for line in text.splitlines() if re.search(pattern, line)]


def test_the_tables_have_the_digits_that_weka_prints(cli):
    data = wb.load_wisconsin()
    # A class that never occurs gives undefined measures, and weights give fractional counts.
    target = replace(data.class_attribute, labels=(*data.labels, "absent"))
    weights = 0.25 + np.arange(len(data)) % 3
    wb.write(replace(data, attributes=(*data.attributes[:-1], target), weights=weights), "w.arff")
    command = run_command("w.arff", Pipeline(Scheme("J48")), CrossValidation(5, 3), extra=["-o"])
    weka = subprocess.run(command.argv, capture_output=True, text=True, check=True).stdout
    ours = cli("run", "w.arff", "--classifier", "J48", "--folds", 5, "--seed", 3).out

    summary = r"Classified Instances|Kappa|error |Total Number"
    assert len(numbers_on(weka, summary)) == 8
    assert numbers_on(ours, summary) == numbers_on(weka, summary)
    by_class = r"\d.*(benign|malignant|absent)|(benign|malignant|absent|Weighted Avg).*\d"
    assert len(numbers_on(weka, by_class)) == 7
    assert numbers_on(ours, by_class) == numbers_on(weka, by_class)


def test_json_and_the_predictions_file(cli, wisconsin):
    done = cli("run", wisconsin, *NATIVE, "--split", 66, "--json", "--predictions", "p.csv")
    data = wb.read(wisconsin)
    weka = wb.run(data, classifier="NaiveBayes", split=66)
    assert done.err == ""
    assert done.json["labels"] == ["benign", "malignant"]
    assert done.json["confusion"] == weka.confusion.tolist()
    assert done.json["accuracy"] == weka.accuracy

    with wisconsin.with_name("p.csv").open(newline="") as file:
        header, *rows = csv.reader(file)
    assert header == ["row", "actual", "predicted", "p_benign", "p_malignant"]
    assert [int(row[0]) for row in rows] == list(weka.predictions.rows + 1)
    assert all(row[1] == data.labels[int(data.values[int(row[0]) - 1, -1])] for row in rows)
    assert [list(map(float, row[3:])) for row in rows] == weka.predictions.probabilities.tolist()


@pytest.mark.parametrize("suffix", ["csv", "parquet", "arff.gz"])
def test_every_format_gives_the_same_result(cli, suffix):
    train, test = wb.load_wisconsin().split(70)
    results = []
    for kind in ("arff", suffix):
        wb.write(train, f"train.{kind}")
        wb.write(test, f"test.{kind}")
        results.append(
            cli("run", f"train.{kind}", "--test", f"test.{kind}", *NATIVE, "--json").json
        )
    assert results[0]["by_class"] == results[1]["by_class"]


def test_reading_options_apply_to_the_test_file_too(cli, tmp_path):
    rows = [f"{size % 2 * 2 + 2},{1000 + size},{size % 2 * 10 + size % 3}" for size in range(20)]
    (tmp_path / "train.csv").write_text("\n".join(["état,id,size", *rows]), "cp1252")
    (tmp_path / "test.csv").write_text("état,id,size\n4,1,11\n4,2,1\n", "cp1252")
    reading = ("--class", "état", "--nominal", "état", "--ignore", "id", "--encoding", "cp1252")
    done = cli("run", "train.csv", "--test", "test.csv", *reading, *NATIVE, "--json")
    assert done.json["labels"] == ["2", "4"]
    assert done.json["confusion"] == [[0, 0], [1, 1]]
