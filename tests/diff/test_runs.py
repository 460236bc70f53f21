from dataclasses import replace

import numpy as np
import pytest

import wekabridge as wb
from samples.orchard import orchard
from wekabridge.api import select_by_fold
from wekabridge.diff.data import check_files
from wekabridge.specs import exact_math


def test_selection_by_fold_compares_what_select_computes():
    data = replace(orchard(), weights=np.random.default_rng(0).random(90) * 3)
    config = {"evaluator": "WrapperSubsetEval -B NaiveBayes", "folds": 3, "seed": 4}
    comparison = wb.diff(data, **config)
    comparison.assert_agree()
    expected = [each.trace for each in select_by_fold(data, **config)]
    assert [each.trace for each in comparison.candidate] == expected


def test_another_math_for_the_native_engine_shows_what_hangs_on_rounding():
    config = {"classifier": "MultilayerPerceptron -N 9", "math": "portable", "native_math": "x86"}
    comparison = wb.diff(orchard(), **config)
    assert comparison.first_difference.stage == "parameters"
    assert comparison.candidate.provenance.math == "x86"


@pytest.mark.parametrize(("machine", "math"), [("AMD64", "x86"), ("arm64", "portable")])
def test_platform_math_follows_the_processor(machine, math, monkeypatch):
    monkeypatch.setattr("platform.machine", lambda: machine)
    assert exact_math("platform") == math
    assert wb.run(orchard(), classifier="ZeroR", engine="native").provenance.math == math


def test_weka_on_another_processor_refuses_x86_math(monkeypatch):
    monkeypatch.setattr("platform.machine", lambda: "aarch64")
    with pytest.raises(wb.SpecError, match="native engine has it"):
        wb.run(orchard(), classifier="ZeroR", math="x86")


def test_the_sign_of_zero_counts_in_a_number_and_not_in_a_date_or_a_label(tmp_path):
    attributes = wb.Attribute("n"), wb.Attribute("t", "date"), wb.Attribute("c", "nominal", "ab")
    data = wb.Dataset(attributes, [[-0.0, -0.0, -0.0], [1.0, 1000.0, 1.0]])
    wb.diff(data, classifier="ZeroR", test=data).assert_agree()

    wb.write(data, path := tmp_path / "data.arff")
    check = check_files({path: replace(data, values=data.values + 0.0)}, "platform")
    assert (check.differing, check.first.where) == (1, "data, row 1, n")


def test_a_saved_model_is_compared_under_the_native_math_that_is_asked_for():
    model = wb.fit(orchard(), classifier="MultilayerPerceptron -N 9", math="portable")
    assert wb.diff(orchard(), model=model)
    assert not wb.diff(orchard(), model=model, native_math="x86")
