import shlex
from pathlib import Path

import wekabridge as wb
from wekabridge.specs import exact_math

PERCEPTRON = ("--classifier", "MultilayerPerceptron -N 20", "--folds", 3)


def test_agreement_exits_with_0(cli, wisconsin):
    done = cli("diff", wisconsin, *PERCEPTRON, "--json")
    assert (done.json["agree"], done.json["first_difference"]) == (True, None)
    assert all(stage["compared"] for stage in done.json["stages"])
    words = ("--evaluator", "WrapperSubsetEval -B NaiveBayes -F 2", "--search", "GreedyStepwise")
    assert "agree bit for bit" in cli("diff", wisconsin, *words).out


def test_a_difference_exits_with_1_and_the_saved_command_repeats_it(cli, monkeypatch):
    from wekabridge.engines.native import NativeEngine

    def faulty(self, *arguments, **keywords):
        evaluation = evaluate(self, *arguments, **keywords)
        evaluation.predictions.probabilities[6] = 0.5
        return evaluation

    evaluate = NativeEngine.evaluate
    monkeypatch.setattr(NativeEngine, "evaluate", faulty)
    wb.write(wb.load_wisconsin().keep([0, 9, 1, 2]), "odd.arff")
    words = ("odd.arff", "--class", "class", "--ignore", "cell_size", *PERCEPTRON, "--seed", 4)
    first = cli("diff", *words, "--out", "my case", "--json", status=1).json["first_difference"]
    assert (first["stage"], first["candidate"]) == ("probabilities", 0.5)
    assert "row 7" in first["where"]

    monkeypatch.chdir("my case")
    sizes = [len(wb.read(f"{part}-{fold}.arff")) for part in ("train", "test") for fold in "123"]
    assert sizes == [466, 466, 466, 233, 233, 233]
    _, *repeat = shlex.split(Path("repeat.sh").read_text().partition("&&")[2])
    assert cli(*repeat, "--json", status=1).json["first_difference"] == first
    assert "ulps" in cli(*repeat, status=1).out
    assert "overwrite" in cli(*repeat, "--out", ".", status=2).err


def test_selection_by_fold_is_compared_as_select_runs_it(cli, wisconsin):
    words = (wisconsin, "--evaluator", "WrapperSubsetEval -B NaiveBayes -F 2", "--folds", 2)
    shown = cli("diff", *words, "--seed", 3, "--out", "case", "--report", "r.html").out
    script = Path("case/repeat.sh").read_text()
    assert "agree bit for bit" in shown
    assert "ZeroR" not in shown + script + Path("r.html").read_text()
    assert f"--math {exact_math('platform')}" in script
    folds = cli("select", *words, "--seed", 3, "--json").json["folds"]
    saved = [wb.read(f"case/train-{number}.arff").digest for number in (1, 2)]
    assert saved == [fold["provenance"]["digests"]["train"] for fold in folds]
    assert set(cli("diff", *words, "--json").json["seconds"]) == {"weka", "native"}


def test_native_math_shows_what_hangs_on_rounding(cli, wisconsin):
    maths = ("--math", "portable", "--native-math", "x86")
    done = cli("diff", wisconsin, *PERCEPTRON, *maths, "--out", "case", "--json", status=1)
    assert done.json["first_difference"]["stage"] == "parameters"
    assert done.json["math"] == {"weka": "portable", "native": "x86"}
    assert " ".join(maths) in Path("case/repeat.sh").read_text()
    shown = " ".join(cli("diff", wisconsin, "--classifier", "ZeroR", *maths).out.split())
    assert "Math, native x86 (exp and log" in shown
    assert "hangs on the processor's rounding. It does not." in shown
