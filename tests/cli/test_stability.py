import pytest

import wekabridge as wb
from stopping import stop_midway
from systems import BLOWS

WRAPPER = ("--evaluator", "WrapperSubsetEval -B NaiveBayes -F 2", "--search", "BestFirst -N 1")


def test_fixed_attributes_a_claim_and_confirmation(cli):
    words = ("--attributes", "bare_nuclei, cell_size", "--claim", "96.0", "--confirm", 2)
    result = cli("stability", "--splits", 5, "--seed", 3, *words, "--jobs", 1, "--json").json
    assert [split["seed"] for split in result["splits"]] == [3, 4, 5, 6, 7]
    assert result["splits"][0]["selected"] == ["cell_size", "bare_nuclei"]
    assert result["claim"]["reached"] == sum(s["accuracy"] >= 0.9595 for s in result["splits"])
    assert result["agree"] is True
    assert [entry["seed"] for entry in result["confirmed"]] == [3, 4]


def test_a_classifier_of_one_s_own_is_studied_as_it_is(cli):
    out = cli("stability", "--splits", 2, "--classifier", "OneR", "--filter", "Normalize").out
    assert "Normalize" in out
    assert "WEKA" in out
    assert "Wrapper" not in out
    assert "all attributes" not in out


def test_a_saved_split_that_weka_contradicts_exits_with_1(cli, tmp_path):
    words = ("stability", "--splits", 1, *WRAPPER, "--out", "study")
    accuracy = cli(*words, "--json").json["splits"][0]["accuracy"]
    lines = tmp_path / "study/splits.jsonl"
    lines.write_text(lines.read_text().replace(f'"accuracy": {accuracy}', '"accuracy": 0.5'))
    assert "recorded outcome" in cli(*words, "--confirm", 1, status=1).out


@pytest.mark.parametrize("blow", BLOWS)
def test_a_stopped_run_leaves_no_process_and_resumes_to_the_same_results(cli, tmp_path, blow):
    words = ["stability", "--attributes", "cell_size", "--out", "study"]
    lines = tmp_path / "study/splits.jsonl"
    stop_midway([*words, "--splits", "100000", "--jobs", "2"], lines, blow)
    count = lines.read_text().count("\n") + 5
    resumed = cli(*words, "--splits", count, "--jobs", 1, "--json").json
    unbroken = wb.stability(splits=count, attributes=["cell_size"], jobs=1)
    assert [(s["seed"], s["accuracy"]) for s in resumed["splits"]] == [
        (s.seed, s.accuracy) for s in unbroken.splits
    ]
