import re
import subprocess

from wekabridge.engines.weka.command_line import select_command
from wekabridge.specs import Scheme, Selector

WRAPPER = "WrapperSubsetEval -B NaiveBayes"


def test_json_is_the_same_on_both_engines(cli, wisconsin):
    weka, native = (
        cli("select", wisconsin, "--evaluator", WRAPPER, "--json", *engine).json
        for engine in ([], ["--engine", "native"])
    )
    assert weka["trace"][0]["subset"] == []
    assert {"subset": weka["selected"], "merit": weka["merit"]} in weka["trace"]
    assert weka["seconds"] > 0
    for key in ("selected", "merit", "trace"):
        assert native[key] == weka[key]


def test_a_ranking_has_scores_and_no_merit(cli, wisconsin):
    words = ("select", wisconsin, "--evaluator", "InfoGainAttributeEval", "--search", "Ranker -N 2")
    result = cli(*words, "--json").json
    assert result["merit"] is None
    assert result["selected"] == [entry["attribute"] for entry in result["ranking"][:2]]
    assert re.search(rf"1 +{result['selected'][0]} +0\.\d+", cli(*words).out)


def test_selection_by_fold_counts_what_weka_counts(cli, wisconsin):
    command = select_command(wisconsin, Selector(Scheme.parse(WRAPPER), Scheme("BestFirst")))
    argv = [*command.argv, "-x", "3", "-n", "5"]
    weka = subprocess.run(argv, capture_output=True, text=True, check=True).stdout
    counts = {name: n for n, name in re.findall(r"(\d+)\( *\d+ %\) +\d+ (\w+)", weka) if n != "0"}
    words = ("--evaluator", WRAPPER, "--folds", 3, "--seed", 5, "--engine", "native")
    ours = cli("select", wisconsin, *words).out
    assert len(set(counts.values())) > 1
    assert dict(re.findall(r"^(\w+) +(\d+)$", ours, re.MULTILINE)) == counts
