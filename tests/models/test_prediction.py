import csv
import io
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import wekabridge as wb
from samples.orchard import assert_same_bits, orchard
from wekabridge_arff import to_frame

WRAPPER = {"evaluator": "WrapperSubsetEval -B NaiveBayes", "search": "GreedyStepwise -R -N 3"}


@pytest.fixture(scope="module")
def model():
    model = wb.fit(orchard(), classifier="NaiveBayes", engine="native", math="portable", **WRAPPER)
    assert len(model.selected) == 3
    return model


@pytest.fixture(scope="module")
def expected(model):
    config = {"classifier": "NaiveBayes", "math": "portable", **WRAPPER}
    new = orchard(20, seed=1)
    predictions = wb.run(orchard(), test=new, **config).predictions
    # One row lacks all three selected values. An evaluation gives it the priors, as WEKA does.
    predictions.probabilities[np.isnan(new.dense()[:, model.selected]).all(axis=1)] = np.nan
    return predictions


@pytest.fixture
def frame():
    frame = to_frame(orchard(20, seed=1))
    frame.attrs = {}
    return frame


def csv_rows(result):
    result.write_csv(file := io.BytesIO())
    return list(csv.DictReader(io.StringIO(file.getvalue().decode())))


@pytest.mark.parametrize("form", ["dataset", "frame", "new.csv", "new.arff", "new.parquet"])
def test_only_the_selected_columns_are_needed_in_any_order(form, model, expected, tmp_path):
    data = orchard(20, seed=1).keep(model.selected[::-1])
    if "." in form:
        wb.write(data, tmp_path / form)
    source = {"dataset": data, "frame": to_frame(data)}.get(form, tmp_path / form)
    result = wb.predict(model, source)
    assert_same_bits(result.probabilities, expected.probabilities)
    assert list(result.to_frame()) == ["row", "predicted", "p_pear", "p_apple", "p_quince"]


def test_labels_are_matched_by_name_whatever_their_type(model, expected, frame):
    frame["colour"] = frame["colour"].cat.reorder_categories(["red", "green", "yellow"])
    frame["grade"] = frame["grade"].astype(float)
    frame["fruit"] = frame["fruit"].astype(str)
    result = wb.predict(model, frame)
    assert_same_bits(result.probabilities, expected.probabilities)
    assert result.actual.tolist() == expected.actual.tolist()


def test_a_file_without_names_has_all_the_training_columns(model, expected, frame, tmp_path):
    frame.drop(columns="fruit").to_csv(tmp_path / "bare.csv", header=False, index=False)
    result = wb.predict(model, tmp_path / "bare.csv", header=False)
    assert_same_bits(result.probabilities, expected.probabilities)


def test_other_columns_keep_their_values_and_yield_their_names(model, frame):
    ids = [2**60 + row for row in range(20)]
    frame = frame.assign(row="r", input_row="i", tags=[["a"]] * 20).set_axis(
        pd.Index(ids, name="id")
    )
    result = wb.predict(model, frame)
    assert result.to_frame()["id"].tolist() == ids
    last = csv_rows(result)[-1]
    assert list(last) == list(result.to_frame())
    assert (last["row"], last["input_row"], last["input_input_row"]) == ("20", "i", "r")
    assert last["id"] == str(ids[-1])


@pytest.mark.parametrize("rows", [3, 3000])
def test_no_text_becomes_a_formula_and_numbers_are_exact(rows):
    data = orchard(rows)
    target = replace(data.class_attribute, labels=("=1+1", "@b", "+c"))
    data = replace(data, attributes=(*data.attributes[:-1], target))
    model = wb.fit(data, classifier="NaiveBayes", engine="native")
    result = wb.predict(model, to_frame(data).assign(**{"=id": "-2+3", "code": "007"}))
    written = csv_rows(result)
    assert {row["'=id"] for row in written} == {"'-2+3"}
    assert {row["code"] for row in written} == {"007"}
    assert {row["predicted"] for row in written} <= {"'=1+1", "'@b", "'+c"}
    assert [float(row["p_@b"]) for row in written] == result.probabilities[:, 1].tolist()


def test_an_unseen_label_and_an_absent_column_are_named(model, frame, tmp_path):
    unseen = frame.assign(colour=["green"] * 19 + ["mauve"])
    unseen.to_csv(tmp_path / "new.csv", index=False)
    with pytest.raises(wb.DataError, match=r"row 20.*'colour'.*'mauve'"):
        wb.predict(model, unseen)
    with pytest.raises(wb.DataError, match=r"new.csv, line 21.*'colour'.*'mauve'"):
        wb.predict(model, tmp_path / "new.csv")
    with pytest.raises(wb.DataError, match=r"'mass'.*'weight_mass'"):
        wb.predict(model, frame.rename(columns={"mass": "weight_mass"}))
    with pytest.raises(TypeError, match="by name"):
        wb.predict(model, np.zeros((1, 4)))


@pytest.mark.parametrize("engine", ["native", "weka"])
def test_a_row_without_any_value_gets_no_prediction(engine, frame):
    model = wb.fit(orchard(), classifier="NaiveBayes", engine=engine)
    frame.iloc[[1, 4], :-1] = np.nan
    frame.iloc[2, 1:] = np.nan
    result = wb.predict(model, frame)
    assert np.flatnonzero(result.predicted == -1).tolist() == [1, 4]
    assert np.isnan(result.probabilities[[1, 4]]).all()
    assert result.to_frame()["predicted"].isna().sum() == 2
    (note,) = result.notes
    assert "No prediction for data rows 2, 5:" in note


def test_a_saved_model_predicts_with_the_math_that_trained_it(tmp_path):
    data, by_math = orchard(300), {}
    for math in ("x86", "portable"):
        config = {"classifier": "MultilayerPerceptron -N 5", "engine": "native", "math": math}
        wb.save_model(wb.fit(data, **config), tmp_path / "m.json")
        by_math[math] = wb.predict(tmp_path / "m.json", data).probabilities
        assert_same_bits(by_math[math], wb.run(data, test=data, **config).predictions.probabilities)
    assert (wb.predict(tmp_path / "m.json", data, math="x86").probabilities != by_math[math]).any()


def test_no_rows_give_no_predictions(model, frame):
    assert wb.predict(model, frame.iloc[:0]).probabilities.shape == (0, 3)
