"""A model that WEKA trained outside UTC, against what WEKA itself predicted there."""

import re
import subprocess
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import wekabridge as wb
from samples.orchard import assert_same_bits
from wekabridge.engines.weka.command_line import run_command
from wekabridge.specs import Pipeline, Scheme

HOURLY = Path(__file__).with_name("hourly_dates.arff")
PERCEPTRON = "MultilayerPerceptron -N 50"


def trained_in(zone, file, saved, classifier=PERCEPTRON):
    """Save a model with WEKA's own command, and return the columns of its predictions."""
    printing = "weka.classifiers.evaluation.output.prediction.CSV -distribution -decimals 60"
    extra = ["-d", str(saved), "-classifications", printing]
    argv = run_command(file, Pipeline(Scheme.parse(classifier)), file, extra=extra).argv
    argv = [word.replace("timezone=UTC", f"timezone={zone}") for word in argv]
    output = subprocess.run(argv, capture_output=True, text=True, check=True).stdout
    lines = re.findall(r"^\d+,-?\d.*", output.replace("*", ""), re.MULTILINE)
    return np.array([line.split(",") for line in lines])


@pytest.fixture(scope="module", params=["America/New_York", "GMT+05:30"])
def trained(request, tmp_path_factory):
    """The model, WEKA's probabilities, and the rows with their dates on a clock in Tokyo."""
    saved = tmp_path_factory.mktemp("zone") / "m.model"
    expected = trained_in(request.param, HOURLY, saved)[:, 4:].astype(float)
    frame = wb.to_frame(wb.read(HOURLY))
    frame.attrs = {}
    instants = frame["t"].dt.tz_localize(request.param.removeprefix("GMT"))
    return wb.load_model(saved), expected, frame.assign(t=instants.dt.tz_convert("Asia/Tokyo"))


def test_dates_without_a_zone_are_read_in_the_one_that_trained_the_model(trained, tmp_path):
    model, expected, _ = trained
    data = wb.read(HOURLY)
    wb.save_model(model, tmp_path / "m.json")
    files = [tmp_path / "rows.csv", tmp_path / "rows.parquet"]
    for file in files:
        wb.write(data, file)
    for each in (model, tmp_path / "m.json"):
        for rows in (HOURLY, data, wb.to_frame(data), *files):
            found = wb.predict(each, rows)
            assert_same_bits(found.probabilities, expected)
            assert model.time_zones["t"] in found.notes[0]


def test_dates_that_name_their_zone_are_not_moved(trained, tmp_path):
    model, expected, tokyo = trained
    tokyo.to_parquet(parquet := tmp_path / "rows.parquet")
    tokyo.set_index("t").to_parquet(indexed := tmp_path / "indexed.parquet")
    tokyo.to_csv(offsets := tmp_path / "offsets.csv", index=False)
    in_utc = tokyo.assign(t=tokyo["t"].dt.tz_convert("UTC").dt.strftime("%Y-%m-%dT%H:%M:%SZ"))
    in_utc.to_csv(zulu := tmp_path / "zulu.csv", index=False)
    data = wb.from_frame(tokyo)
    date = replace(data.attributes[0], date_format="yyyy-MM-dd HH:mm Z")
    declared = replace(data, attributes=(date, data.class_attribute))
    wb.write(declared, arff := tmp_path / "rows.arff")

    frames = tokyo, tokyo.astype({"t": object}), tokyo.set_index("t"), wb.to_frame(declared)
    for rows in (*frames, parquet, indexed, offsets, zulu, declared, arff):
        found = wb.predict(model, rows)
        assert_same_bits(found.probabilities, expected)
        assert found.notes == ()
    assert_same_bits(wb.evaluate(model, parquet).predictions.probabilities, expected)
    assert_same_bits(wb.diff(parquet, model=model).reference.predictions.probabilities, expected)

    tokyo.to_csv(unnamed := tmp_path / "unnamed.csv", index=False, header=False)
    assert_same_bits(wb.predict(model, unnamed, header=False).probabilities, expected)


def test_one_column_may_have_dates_of_both_kinds(trained, tmp_path):
    model, expected, tokyo = trained
    clocks = wb.to_frame(wb.read(HOURLY))["t"].astype(str)
    mixed = tokyo.assign(t=clocks.where(clocks.index % 2 == 0, tokyo["t"].astype(str)))
    mixed.to_csv(tmp_path / "rows.csv", index=False)
    assert_same_bits(wb.predict(model, tmp_path / "rows.csv").probabilities, expected)


def test_a_quoted_z_is_no_zone_and_old_dates_have_javas_offset(tmp_path):
    years = (1700, 1850, 1899, 1901, 1950, 2024)
    rows = "".join(f"{year}-07-01T12:00Z,{'ab'[year > 1900]}\n" for year in years)
    header = "@attribute t date \"yyyy-MM-dd'T'HH:mm'Z'\"\n@attribute c {a,b}\n"
    (arff := tmp_path / "rows.arff").write_text(f"@relation r\n{header}@data\n{rows}")
    (csv := tmp_path / "rows.csv").write_text(f"t,c\n{rows}")
    expected = trained_in("Australia/Sydney", arff, tmp_path / "m.model")[:, 4:].astype(float)
    for file in (arff, csv):
        assert_same_bits(wb.predict(tmp_path / "m.model", file).probabilities, expected)


def test_a_date_that_is_the_class_is_scored_in_the_models_zone(tmp_path):
    wb.write(wb.read(HOURLY).keep([1, 0]), file := tmp_path / "rows.arff")
    printed = trained_in("America/New_York", file, tmp_path / "m.model", "ZeroR")
    found = wb.evaluate(tmp_path / "m.model", file).predictions
    assert_same_bits(found.actual, printed[:, 1].astype(float))
    assert_same_bits(found.predicted, printed[:, 2].astype(float))
