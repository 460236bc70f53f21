import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import wekabridge as wb
from samples.orchard import assert_same_bits, orchard
from wekabridge.algorithms.zero_r.parameters import ZeroRParameters

VERSION_1 = Path(__file__).parent / "version_1"
KINDS = ["normal", "kernel", "discretized", "perceptron", "zero_r"]


def edited(kind, change, folder):
    """Write a version 1 file after a deliberate edit, which no checksum guards."""
    record = json.loads((VERSION_1 / f"{kind}.json").read_text())
    record["checksum"] = None
    change(record["model"])
    (folder / "edited.json").write_text(json.dumps(record))
    return folder / "edited.json"


@pytest.mark.parametrize("kind", KINDS)
def test_a_version_1_file_predicts_what_weka_did(kind):
    """These files never change. The probabilities are WEKA 3.9.7's, with portable math."""
    expected = json.loads((VERSION_1 / "weka_probabilities.json").read_text())[kind]
    result = wb.predict(VERSION_1 / f"{kind}.json", VERSION_1 / "rows.csv")
    assert_same_bits(result.probabilities, np.array(expected))


def test_a_version_1_file_from_the_stock_jvm_keeps_its_results(tmp_path):
    file = edited("perceptron", lambda model: model["provenance"].update(math="platform"), tmp_path)
    expected = json.loads((VERSION_1 / "weka_probabilities.json").read_text())["perceptron"]
    assert_same_bits(wb.predict(file, VERSION_1 / "rows.csv").probabilities, np.array(expected))


@pytest.mark.parametrize(("math", "version"), [("portable", 1), ("x86", 2)])
def test_a_model_predicts_with_the_math_that_trained_it(math, version, tmp_path):
    data, config = orchard(), {"classifier": "MultilayerPerceptron -N 9", "engine": "native"}
    wb.save_model(wb.fit(data, math=math, **config), tmp_path / "m.json")
    assert json.loads((tmp_path / "m.json").read_text())["version"] == version
    predicted = wb.predict(tmp_path / "m.json", data).probabilities
    for each in ("portable", "x86"):
        tested = wb.run(data, test=data, math=each, **config).predictions.probabilities
        assert (predicted == tested).all() == (each == math)


def test_a_file_keeps_the_header_ranges_validation_and_provenance(tmp_path):
    data = orchard()
    config = {"classifier": "NaiveBayes -K", "engine": "native"}
    evaluation = wb.run(data, folds=3, **config)
    model = wb.fit(data, **config).with_validation(evaluation)
    wb.save_model(model, tmp_path / "m.JSON")
    loaded = wb.load_model(tmp_path / "m.JSON")
    assert loaded.header.attributes == data.attributes
    assert loaded.provenance == replace(model.provenance, data=None)
    assert loaded.ranges == {
        name: (np.nanmin(data.values[:, index]), np.nanmax(data.values[:, index]))
        for index, name in enumerate(["noise", "mass"])
    }
    assert loaded.validation.mode == "3-fold cross-validation, seed 1"
    assert loaded.validation.confusion.tolist() == evaluation.confusion.tolist()
    assert model.with_validation(wb.run(data, test=data, **config)).validation is model.validation


@pytest.mark.parametrize("values", [(np.nan, np.inf, -np.inf), (-0.0, 5e-324, 0.1 + 0.2)])
def test_doubles_round_trip_in_valid_json(values, tmp_path):
    model = wb.load_model(VERSION_1 / "zero_r.json")
    wb.save_model(replace(model, parameters=ZeroRParameters(np.array(values))), tmp_path / "m.json")
    json.loads((tmp_path / "m.json").read_text(), parse_constant=pytest.fail)
    assert_same_bits(wb.load_model(tmp_path / "m.json").parameters.priors, np.array(values))


def test_the_training_rows_free_text_is_not_saved(tmp_path):
    header = [wb.Attribute("name", "string", ("Ada Lovelace",)), orchard().class_attribute]
    model = wb.fit(wb.Dataset(header, [[0, 1]]), classifier="ZeroR", engine="native")
    wb.save_model(model, tmp_path / "m.json")
    assert "Lovelace" not in (tmp_path / "m.json").read_text()
    assert wb.load_model(tmp_path / "m.json").header.attributes[0].kind == "string"


def test_another_tool_may_reformat_a_file(tmp_path):
    record = json.loads((VERSION_1 / "normal.json").read_text())
    text = json.dumps(record, indent=1, sort_keys=True).replace(".0,", ",").replace("\n", "\r\n")
    (tmp_path / "m.json").write_bytes(text.encode("utf-8-sig"))
    assert wb.load_model(tmp_path / "m.json").header.relation == "orchard"


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[: len(text) // 2], "cut off"),
        (lambda text: b"", "cut off"),
        (lambda text: b"\xac\xed\x00\x05sr", "not JSON"),
        (lambda text: b"[" * 100_000, "not JSON"),
        (lambda text: b'{"name": "package"}', "not a wekabridge model"),
        (lambda text: b"[1]", "not a wekabridge model"),
        (lambda text: text.replace(b'"version": 1', b'"version": 3'), "version 3.*Upgrade"),
        (lambda text: text.replace(b'"version": 1', b'"version": 0'), "version is 0"),
        (lambda text: text.replace(b'"class_total": ', b'"class_total": 1'), "checksum"),
        (lambda text: text.replace(b'"pear", "apple"', b'"apple", "pear"'), "checksum"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(damage, message, tmp_path):
    (tmp_path / "bad.json").write_bytes(damage((VERSION_1 / "normal.json").read_bytes()))
    with pytest.raises(wb.DataError, match=f"bad.json: .*{message}"):
        wb.load_model(tmp_path / "bad.json")


def colour(model):
    return model["header"]["attributes"][2]


def first_estimator(model):
    return model["parameters"]["estimators"][0]


@pytest.mark.parametrize(
    ("kind", "change", "message"),
    [
        ("normal", lambda m: colour(m)["labels"].append("blue"), r"\[2\].counts\[0\].*3.*4"),
        ("normal", lambda m: colour(m).update(kind="string"), "string attribute 'colour'"),
        ("normal", lambda m: colour(m).update(name="mass"), "Two attributes"),
        ("normal", lambda m: m["selected"].reverse(), r"estimators\[0\].type"),
        ("normal", lambda m: m["selected"].append("fruit"), r"selected\[4\]"),
        ("normal", lambda m: m["header"].update({"class": "pear"}), "header.class"),
        ("normal", lambda m: first_estimator(m).update(precision=-1), "negative"),
        ("kernel", lambda m: first_estimator(m)["values"][0].reverse(), "ascending"),
        ("discretized", lambda m: first_estimator(m)["cuts"].append(9), "counts"),
        ("perceptron", lambda m: m["parameters"].update(nominal_to_binary=False), "bases"),
        ("perceptron", lambda m: m["parameters"].update(layers=[]), "one layer"),
    ],
)
def test_parameters_must_fit_the_header(kind, change, message, tmp_path):
    with pytest.raises(wb.DataError, match=message):
        wb.load_model(edited(kind, change, tmp_path))


def paths_in(value, path=()):
    """Yield the place of every member, and of each list's first and last item."""
    if isinstance(value, dict):
        keys = list(value)
    else:
        keys = sorted({0, len(value) - 1}) if isinstance(value, list) and value else []
    for key in keys:
        yield (*path, key)
        yield from paths_in(value[key], (*path, key))


@pytest.mark.parametrize("kind", KINDS)
def test_no_parameter_can_be_dropped_repeated_or_of_another_type(kind, tmp_path):
    record = json.loads((VERSION_1 / f"{kind}.json").read_text())
    for *parents, last in paths_in(record["model"]["parameters"]):
        for fault in ("drop", "repeat", "x", {"x": 1}):
            if fault == "repeat" and isinstance(last, str):
                continue

            def change(model, parents=parents, last=last, fault=fault):
                holder = model["parameters"]
                for key in parents:
                    holder = holder[key]
                if fault == "drop":
                    del holder[last]
                elif fault == "repeat":
                    holder.append(holder[last])
                else:
                    holder[last] = fault

            if parents == ["layers"] and fault in ("drop", "repeat"):
                continue  # One layer more or fewer can be another sound network.
            with pytest.raises(wb.DataError, match="the model is damaged"):
                wb.load_model(edited(kind, change, tmp_path))
