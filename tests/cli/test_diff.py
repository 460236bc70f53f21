import shlex
from pathlib import Path

import wekabridge as wb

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


def test_platform_math_shows_a_result_that_hangs_on_rounding(cli, outside_data):
    words = ("diff", outside_data / "uci/credit.a.arff", "--classifier", "MultilayerPerceptron")
    done = cli(*words, "--test", words[1], "--math", "platform", "--json", status=1)
    assert done.json["first_difference"]["stage"] == "parameters"
    assert done.json["rows"]["changed_labels"] > 0
