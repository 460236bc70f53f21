from dataclasses import replace

import numpy as np
import pytest

import wekabridge as wb
from samples.orchard import orchard
from wekabridge.api import select_by_fold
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
