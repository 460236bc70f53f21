"""cases/NAME.json is what WEKA 3.9.7 reads from cases/NAME.arff, or its error."""

import json
import math
from pathlib import Path

import pytest

from samples.files import contents, rows_of
from wekabridge_arff import DataError, read, write
from wekabridge_arff.arff import reader

CASES = Path(__file__).parent / "cases"
NAMES = sorted(path.stem for path in CASES.glob("*.arff"))

# WEKA reads the first five by dropping or inventing data.
REFUSED = {
    "mistake_long_row_becomes_two": "line 5: the row has 5 values for 2 attributes",
    "mistake_long_row_one_extra": "line 5: the row has 3 values for 2 attributes",
    "mistake_unquoted_space": "line 5: .*'rim'. Quote a value that holds spaces",
    "quote_unclosed": "line 5: a quote .* is never closed",
    "date_trailing_text": "line 5, attribute 'fired': '2019-04-06 08:15' is not a date",
    "mistake_duplicate_attribute": "line 3, attribute 'height': the name is declared twice",
    "mistake_duplicate_label": "line 3, attribute 'glaze': the label 'matte' is declared twice",
    "mistake_empty_field": "line 6, attribute 'depth': .* Write a missing value as",
    "mistake_impossible_date": "line 5, attribute 'fired': '2019-02-30' is not a date",
    "mistake_label_spelled_as_float": "line 5, attribute 'batch': '1.0' is not among",
    "mistake_missing_data_keyword": "line 4: expected @attribute or @data",
    "mistake_short_row": "line 7, attribute 'depth': the row ends after 2 of 3",
    "mistake_sparse_unordered": "line 6: the indices must ascend",
    "mistake_truncated_header": "line 3, attribute 'gla': the line ends before",
    "mistake_truncated_row": "line 7, attribute 'depth': the row ends",
    "mistake_undeclared_label": "line 6, attribute 'glaze': 'satin' is not among",
    "mistake_unknown_type": "line 3, attribute 'glaze': 'text' is not a type",
    "row_broken_over_lines": "line 6, attribute 'depth': the row ends",
}
READ_THOUGH_WEKA_REFUSES = {
    "bom": [[12.5, "matte"], [7.0, "gloss"]],
    "number_python_inf_nan": [[math.inf, -math.inf, None]],
}
AGREED = [name for name in NAMES if name not in REFUSED | READ_THOUGH_WEKA_REFUSES]


@pytest.fixture(params=["by token", "in bulk"])
def either_path(request, monkeypatch):
    if request.param == "in bulk":
        monkeypatch.setattr(reader, "BULK_FROM", 0)


def described(attribute):
    record = {
        "name": attribute.name,
        "type": attribute.kind,
        "labels": list(attribute.labels) if attribute.kind == "nominal" else None,
        "format": attribute.date_format,
        "attributes": [described(each) for each in attribute.attributes] or None,
        "weight": None if attribute.weight == 1 else attribute.weight,
    }
    return {key: value for key, value in record.items() if value is not None}


@pytest.mark.usefixtures("either_path")
@pytest.mark.parametrize("name", AGREED)
def test_reads_what_weka_reads(name):
    text = (CASES / f"{name}.json").read_text("utf-8")
    expected = json.loads(
        text.replace('"Infinity"', "Infinity").replace('"-Infinity"', "-Infinity")
    )
    data = read(CASES / f"{name}.arff")
    assert {
        "relation": data.relation,
        "attributes": [described(attribute) for attribute in data.attributes],
        "rows": rows_of(data),
        "weights": data.weights.tolist(),
    } == expected
    assert data.is_sparse == ("sparse" in name)


@pytest.mark.usefixtures("either_path")
@pytest.mark.parametrize(("name", "message"), REFUSED.items(), ids=REFUSED)
def test_refuses_naming_the_file_line_and_cause(name, message):
    with pytest.raises(DataError, match=f"{name}.arff, {message}"):
        read(CASES / f"{name}.arff")


@pytest.mark.usefixtures("either_path")
@pytest.mark.parametrize(("name", "rows"), READ_THOUGH_WEKA_REFUSES.items())
def test_reads_what_python_tools_write(name, rows):
    assert rows_of(read(CASES / f"{name}.arff")) == rows


def test_weka_reads_each_case_back_from_our_writing(weka, tmp_path):
    assert len(NAMES) > 50
    for name in AGREED:
        data = read(CASES / f"{name}.arff")
        write(data, tmp_path / "copy.arff")
        assert contents(weka.read_arff(tmp_path / "copy.arff")) == contents(data), name


def test_public_data_reads_as_in_weka_and_survives_a_round_trip(outside_data, weka, tmp_path):
    paths = sorted((outside_data / "uci").glob("*.arff"))
    assert paths
    for path in paths:
        data = read(path)
        write(data, tmp_path / "copy.arff")
        assert contents(data) == contents(weka.read_arff(path)), path.name
        assert read(tmp_path / "copy.arff").digest == data.digest, path.name
