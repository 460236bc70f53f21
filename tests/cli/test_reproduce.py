import re
import subprocess
import sys

import numpy as np

import wekabridge as wb
from systems import posix_only
from wekabridge.studies import wrapper

EVALUATOR = "WrapperSubsetEval -B MultilayerPerceptron -F 2 -T -1 -- -N 2"
SMALL = ("--evaluator", EVALUATOR, "--search", "BestFirst -N 1")


def test_both_engines_agree_on_the_saved_splits(cli):
    result = cli("reproduce", "wrapper", *SMALL, "--seed", 2, "--out", "splits", "--json").json
    assert result["agree"] is True
    assert (result["data"]["rows"], result["data"]["class"], result["notes"]) == (683, "class", [])
    assert set(result["seconds"]) == {"native", "weka"}
    assert [part["train_percent"] for part in result["partitions"]] == [50, 70, 80]
    for reading in ("holdout", "test_cv"):
        evaluation = result["partitions"][2][reading]
        (tn, fp), (fn, tp) = evaluation["confusion"]
        assert (tn + fp, fn + tp) == (89, 48)
        assert evaluation["sensitivity"] == tp / 48
        assert evaluation["accuracy"] == (tn + tp) / 137
    train, _ = wb.load_wisconsin().drop_missing().split(70, seed=2)
    assert wb.read("splits/train-70.arff").digest == train.digest


def test_a_disagreement_exits_with_1(cli, monkeypatch):
    def faulty(engine, *arguments, **keywords):
        evaluation = cross_validate(engine, *arguments, **keywords)
        if evaluation.provenance.engine == "native" and evaluation.summary.total == 205:
            probabilities = evaluation.predictions.probabilities
            probabilities[4, 1] = np.nextafter(probabilities[4, 1], 2)
        return evaluation

    cross_validate = wrapper.cross_validate
    monkeypatch.setattr(wrapper, "cross_validate", faulty)
    out = cli("reproduce", *SMALL, "--out", "splits", status=1).out
    assert re.search(r"70-30 +test-cv .* differ, from the probabilities", out)
    assert out.count("identical") == 5
    assert "row 5, class malignant" in out


@posix_only
def test_the_printed_commands_repeat_the_run_in_plain_weka(cli):
    out = cli("reproduce", *SMALL, "--engine", "native", "--out", "it's here").out
    assert re.search(r"the paper +99.27% +99.30% +99.30% +89 +0 +1 +47", out)
    assert len(re.findall(r"the paper +unknown", out)) == 2
    ours = re.findall(r"^(?:holdout|test-cv) .*% +(\d+) +(\d+) +(\d+) +(\d+)$", out, re.MULTILINE)

    commands = out.partition("plain WEKA ===")[2].split("\n\n")[1]
    weka = subprocess.run(["sh", "-ec", commands], capture_output=True, text=True, cwd="/").stdout
    matrices = re.findall(r"(\d+) +(\d+) \| +a = benign\s+(\d+) +(\d+) \|", weka)
    assert len(matrices) == 6
    assert ours == matrices


def test_the_native_engine_alone_starts_no_process_and_loads_no_plotting(tmp_path):
    script = (
        "import atexit, sys, psutil; from wekabridge.cli import main; atexit.register(lambda: "
        "print(psutil.Process().children(), {'pandas', 'matplotlib', 'jpype'} & {*sys.modules}))"
        "; main()"
    )
    words = ["reproduce", *SMALL, "--engine", "native", "--out", tmp_path, "--json"]
    done = subprocess.run([sys.executable, "-c", script, *words], capture_output=True, text=True)
    assert done.stdout.startswith('{"agree": null')
    assert done.stdout.splitlines()[1] == "[] set()"
