"""Kharya and Soni's experiment."""

from dataclasses import replace

import numpy as np
import pytest

import wekabridge as wb
from wekabridge.diff import compare
from wekabridge.report.terminal import show
from wekabridge.report.weighted_paper import weighted_blocks, weighted_record
from wekabridge.studies.weighted_coding import coded_wisconsin


@pytest.fixture(scope="module")
def result():
    return wb.reproduce_weighted(repeats=1)


def test_the_coding_equals_the_papers_file(outside_data):
    lines = (outside_data / "wisconsin" / "breast.D20.N699.C2.num").read_text().splitlines()
    theirs = [[int(item) for item in line.split()] for line in lines if line.strip()]
    ours = [
        [2 * column + 1 + int(level) for column, level in enumerate(row) if not np.isnan(level)]
        for row in coded_wisconsin().dense()
    ]
    assert sorted(ours) == sorted(theirs)


def test_plain_and_two_level_weights_get_655_right(result):
    for name in ("plain", "two_levels", "unsmoothed"):
        (evaluation,) = result.scores["resubstitution", name].evaluations
        assert evaluation.confusion.tolist() == [[419, 39], [5, 236]]


def test_the_engines_agree(result):
    assert len(result.comparisons) == 8
    for comparison in result.comparisons.values():
        comparison.assert_agree()
    assert result.scores["full", "j48"].evaluations[0].provenance.engine == "weka"


def test_the_gain_is_weighted_minus_plain(result):
    accuracy = result.to_frame().set_index(["test", "name"])["accuracy"]
    for test in ("coded", "full"):
        # Folds of 69 and 70 rows make their mean differ slightly from the pooled accuracy.
        expected = accuracy[test, "weighted"] - accuracy[test, "plain"]
        assert result.gain(test).mean == pytest.approx(expected, abs=1e-4)


def test_a_disagreement_is_reported(result, capsys):
    plain, weighted = (
        result.scores["coded", name].evaluations[0] for name in ("plain", "weighted")
    )
    differing = replace(result, comparisons={"one run": compare(plain, weighted)})
    assert weighted_record(differing)["agree"] is False
    assert weighted_record(differing)["first_difference"]["run"] == "one run"
    show(weighted_blocks(differing))
    assert "do not agree" in capsys.readouterr().out


@pytest.mark.parametrize(("better", "answer"), [("weighted", "Yes"), ("plain", "No, it harms")])
def test_the_verdict_follows_the_scores(result, capsys, better, answer):
    # Cross-validation on the full values is about four points better than on the coding.
    scores = result.scores | {("coded", better): result.scores["full", "plain"]}
    show(weighted_blocks(replace(result, scores=scores)))
    assert f"{answer}, on the paper's coding" in capsys.readouterr().out
