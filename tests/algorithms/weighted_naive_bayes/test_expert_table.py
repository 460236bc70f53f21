"""The expert's table: its template, its spellings and its mistakes."""

import csv
import math
from pathlib import Path

import numpy as np
import pytest

import wekabridge as wb
from wekabridge.algorithms.weighted_naive_bayes.ranges import parse_range

DATA = wb.Dataset(
    [
        wb.Attribute("size"),
        wb.Attribute("shape", "nominal", ("round", "ragged")),
        wb.Attribute("class", "nominal", ("no", "yes")),
    ],
    [[1, 0, 0], [3, 1, 0], [9, 1, 1], [4, 0, 1]],
)
TABLE = "attribute,value,weight\nsize,1-3,2\nsize,4-10,8.5\nshape,round,1\nshape,ragged,7\n"


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def fit(text, data=DATA):
    Path("w.csv").write_bytes(text.encode())
    return wb.fit(data, classifier="WeightedNaiveBayes -W w.csv", engine="native")


@pytest.mark.parametrize(
    "text",
    [
        TABLE,
        "\ufeff" + TABLE.replace("\n", "\r\n"),
        TABLE.replace(",", ";").replace("8.5", "8,5"),
        TABLE.replace(",", "\t"),
        TABLE.replace(",", ", "),
        TABLE.upper(),
        "Our weights\n\n" + TABLE.replace("shape,round", "\n,,\nshape,round"),
        TABLE.replace("1-3", "< 3.5").replace("4-10", "\u2265 3.5"),
        "why,weight,value,attribute\n,7,ragged,shape\nx,8.5,4 to 10,size\n,2,1..3,size\n"
        ",1,round,shape\n",
    ],
)
def test_spellings_give_the_same_weights(text):
    expected = [1 + (2 + 1) / 2 + (2 + 7) / 2, 1 + (8.5 + 7) / 2 + (8.5 + 1) / 2]
    assert fit(text).parameters.class_counts.tolist() == expected


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("8.5", "11", r"w.csv, line 3 \('size', '4-10'\): a weight is .* 1 to 10, got '11'"),
        ("8.5", "high", "line 3 .* got 'high'"),
        ("8.5", "", "line 3 .* got nothing"),
        ("8.5", "8,5", "line 3"),
        ("size,1", "sise,1", "line 2 .* no such attribute. Did you mean size"),
        ("ragged", "raged", "line 5 .* no such label. Did you mean ragged"),
        ("ragged", "round", "line 5 .* already has a weight"),
        ("shape,ragged,7\n", "", "w.csv has no weight for the label 'ragged' of 'shape'"),
        ("shape,round,1\nshape,ragged,7\n", "", "no weight for the attribute 'shape'"),
        ("shape,round", "class,no", "line 4 .* this is the class"),
        ("4-10", "3-10", "line 3 .* overlaps '1-3'"),
        ("4-10", "5-10", "no weight for the value 4 of 'size'"),
        ("4-10", "4-8", "no weight for the value 9 of 'size'"),
        ("4-10", "10-4", "line 3 .* lower end comes first"),
        ("4-10", "04-Oct", "line 3 .* takes a range such as"),
        ("weight", "score", "w.csv needs one column named weight"),
    ],
)
def test_a_wrong_entry_is_named(old, new, message):
    with pytest.raises(wb.InputError, match=message):
        fit(TABLE.replace(old, new))


@pytest.mark.parametrize(
    ("text", "ends"),
    [
        ("-5--2", (-5, -2)),
        ("1e-3 to 2", (0.001, 2)),
        ("0,5 \u2013 1,5", (0.5, 1.5)),
        (">2 AND <=3", (math.nextafter(2, 3), 3)),
        ("<0", (-math.inf, -5e-324)),
        ("1,000", None),
        ("> 1 and > 2", None),
        ("", None),
    ],
)
def test_ranges(text, ends):
    assert parse_range(text) == ends


def test_a_result_records_the_tables_content():
    recorded = fit(TABLE).provenance.options["classifier"]
    Path("w.csv").unlink()
    assert recorded == (
        "wekabridge.WeightedNaiveBayes -V size 1-3 2 -V size 4-10 8.5 "
        "-V shape round 1 -V shape ragged 7"
    )
    again = wb.fit(DATA, classifier=recorded, engine="native")
    assert again.parameters.class_counts.tolist() == [7, 13.5]


def test_the_template_shows_the_weights_that_the_data_gives():
    data = wb.load_wisconsin()
    wb.write_weights_template(data, "template.csv")
    text = Path("template.csv").read_text()
    first = next(csv.DictReader(text.splitlines()))
    thin = data.column(0) <= float(first["value"].removeprefix("<="))
    assert float(first["rows_malignant"]) == data.column(9)[thin].sum()

    adopted = fit(text.replace("weight,weight_from_data", "unused,weight"), data)
    learned = wb.fit(data, classifier="WeightedNaiveBayes", engine="native")
    assert np.array_equal(*(wb.predict(m, data).probabilities for m in (adopted, learned)))


def test_the_template_keeps_awkward_labels_as_text():
    labels = ("=1+1", "NA", " a", "a", "A", "1", "1.0", "x;y")
    header = [wb.Attribute("@name", "nominal", labels), DATA.class_attribute]
    data = wb.Dataset(header, [[index, index % 2] for index in range(len(labels))])
    wb.write_weights_template(data, "template.csv")
    text = Path("template.csv").read_text()
    assert list(csv.reader(text.splitlines()))[1][:2] == ["'@name", "'=1+1"]
    assert fit(text, data).parameters.class_counts.tolist() == [5, 5]
