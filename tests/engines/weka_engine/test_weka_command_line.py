"""WEKA's own command line, run with no bridge, gives the bridge's answers."""

import re
import shlex
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

import wekabridge as wb
from systems import posix_only
from wekabridge.api import make_pipeline, make_selector
from wekabridge.engines.weka import WekaEngine
from wekabridge.engines.weka.command_line import run_command, select_command
from wekabridge.specs import CrossValidation, PercentageSplit, SuppliedTest

WRAPPER = "WrapperSubsetEval -B MultilayerPerceptron -T -1 -- -N 3"
# So many decimals that every probability but the tiniest is printed whole.
PRINT_PREDICTIONS = (
    "-classifications",
    "weka.classifiers.evaluation.output.prediction.CSV -distribution -decimals 60",
)


@pytest.fixture
def saved(tmp_path):
    def save(data, name="it's data.arff"):
        wb.write(data, tmp_path / name)
        return tmp_path / name

    return save


def assert_printed(output, evaluation):
    lines = re.findall(r"^\d+,\d+:.*", output, re.MULTILINE)
    printed = [[float(p.lstrip("*")) for p in line.split(",")[4:]] for line in lines]
    tested = np.concatenate([fold.test_rows for fold in evaluation.folds])
    predictions = evaluation.predictions
    in_order = predictions.probabilities[np.searchsorted(predictions.rows, tested)]
    np.testing.assert_allclose(in_order, printed, rtol=0, atol=1e-60)


def printed_selection(output):
    numbers = re.search(r"Selected attributes: ([\d,]+)", output)[1]
    return tuple(int(number) - 1 for number in numbers.split(","))


def test_the_papers_pipeline(engine, wisconsin, saved, output_of):
    train, test = wisconsin.split(80)
    pipeline = make_pipeline(train, "NaiveBayes", WRAPPER, "BestFirst")
    files = saved(train), saved(test, "test.arff")
    command = run_command(files[0], pipeline, files[1], math="portable", extra=PRINT_PREDICTIONS)
    assert_printed(output_of(command), engine.evaluate(train, pipeline, SuppliedTest(test)))


def assert_equal_to_a_jvm_with_no_flags(file, classifier, output_of):
    data = wb.read(file)
    command = run_command(
        file, make_pipeline(data, classifier), CrossValidation(), extra=PRINT_PREDICTIONS
    )
    java, *words = command.argv
    bare = replace(command, argv=(java, *words[words.index("-cp") :]))
    output = output_of(bare)
    for engine in ("weka", "native"):
        assert_printed(output, wb.run(data, classifier=classifier, engine=engine))


@pytest.mark.parametrize("classifier", ["NaiveBayes", "NaiveBayes -K", "MultilayerPerceptron"])
def test_default_options_give_the_stock_jvms_bits(wisconsin, saved, classifier, output_of):
    assert_equal_to_a_jvm_with_no_flags(saved(wisconsin), classifier, output_of)


@pytest.mark.full_size
@pytest.mark.parametrize("name", ["credit.a", "segment"])
def test_default_options_give_the_stock_jvms_bits_on_public_data(outside_data, name, output_of):
    file = outside_data / "uci" / f"{name}.arff"
    assert_equal_to_a_jvm_with_no_flags(file, "MultilayerPerceptron", output_of)


def test_the_papers_search_subset_by_subset(engine, wisconsin, saved, output_of):
    talkative = make_selector(wisconsin, WRAPPER, "BestFirst -Z")
    output = output_of(select_command(saved(wisconsin), talkative, math="portable"))
    selection = engine.select(wisconsin, make_selector(wisconsin, WRAPPER, "BestFirst"))
    assert selection.indices == printed_selection(output)
    printed = {
        tuple(wisconsin.names[int(number) - 1] for number in group.split()): float(merit)
        for group, merit in re.findall(r"Group: (.*)\nMerit: (.*)", output)
    }
    assert len(printed) > 20
    assert [(step.subset, step.merit) for step in selection.trace[1:]] == list(printed.items())


@pytest.mark.parametrize(
    ("classifier", "evaluator", "mode"),
    [
        ("J48 -C 0.1", "CfsSubsetEval", CrossValidation(4, seed=7)),
        ("RandomForest -I 10", None, PercentageSplit(65, seed=3)),
        ('SMO -M -K "PolyKernel -E 2"', None, CrossValidation(3)),
        ("Bagging -I 3 -W IBk -- -K 3", None, PercentageSplit(70.5, preserve_order=True)),
    ],
)
def test_classifiers(engine, unweighted, saved, output_of, classifier, evaluator, mode):
    pipeline = make_pipeline(unweighted, classifier, evaluator)
    command = run_command(
        saved(unweighted), pipeline, mode, class_index=1, math="portable", extra=PRINT_PREDICTIONS
    )
    assert_printed(output_of(command), engine.evaluate(unweighted, pipeline, mode))


def test_the_summary_and_class_details(engine, mixed, saved, output_of):
    pipeline, mode = make_pipeline(mixed, "J48"), CrossValidation()
    output = output_of(run_command(saved(mixed), pipeline, mode, class_index=1, math="portable"))
    evaluation = engine.evaluate(mixed, pipeline, mode)

    def figures(heading):
        line = re.search(rf"^{heading}(.*)", output, re.MULTILINE)[1]
        return [float(figure) for figure in re.findall(r"-?\d+\.?\d*", line)]

    headings = {
        "Correctly Classified Instances": "correct",
        "Incorrectly Classified Instances": "incorrect",
        "Kappa statistic": "kappa",
        "Mean absolute error": "mean_absolute_error",
        "Root mean squared error": "root_mean_squared_error",
        "Relative absolute error": "relative_absolute_error",
        "Root relative squared error": "root_relative_squared_error",
        "Total Number of Instances": "total",
    }
    for heading, name in headings.items():
        assert figures(heading)[0] == pytest.approx(getattr(evaluation.summary, name), abs=5e-5)
    rows = {"Weighted Avg.": evaluation.weighted_average}
    for label, measures in zip(mixed.labels, evaluation.by_class, strict=True):
        rows[rf"(?=(?: +-?\d\.\d+){{8}} +{label}$)"] = measures
    for heading, measures in rows.items():
        assert figures(heading) == pytest.approx(list(vars(measures).values()), abs=5.1e-4)
    confusion = [figures(rf"(?=.*\| +\w = {label}$)") for label in mixed.labels]
    assert confusion == evaluation.confusion.tolist()


def test_cfs(engine, unweighted, saved, output_of):
    selector = make_selector(unweighted, "CfsSubsetEval", "BestFirst")
    output = output_of(select_command(saved(unweighted), selector, class_index=1, math="portable"))
    selection = engine.select(unweighted, selector)
    assert selection.indices == printed_selection(output)
    assert f"{selection.merit:.3f}".rstrip("0") == re.search(r"found: +(\S+)", output)[1]


def test_info_gain_with_ranker(engine, wisconsin, saved, output_of):
    selector = make_selector(wisconsin, "InfoGainAttributeEval", "Ranker -N 4")
    output = output_of(select_command(saved(wisconsin), selector, math="portable"))
    selection = engine.select(wisconsin, selector)
    assert selection.indices == printed_selection(output)
    scores = re.findall(r"^ *(0\.\d+) +\d+ (\S+)$", output, re.MULTILINE)
    assert [name for _, name in scores] == list(selection.selected)
    assert [float(score) for score, _ in scores] == pytest.approx(
        [score for _, score in selection.ranking[:4]], abs=5e-4
    )
    assert len(selection.ranking) == len(wisconsin.predictors)


def test_a_plug_in(wisconsin, parity_jar, saved, output_of):
    engine = WekaEngine(jars=[parity_jar])
    pipeline, mode = make_pipeline(wisconsin, "Parity"), CrossValidation(3)
    command = run_command(
        saved(wisconsin), pipeline, mode, jars=[parity_jar], extra=PRINT_PREDICTIONS
    )
    evaluation = engine.evaluate(wisconsin, pipeline, mode)
    assert_printed(output_of(command), evaluation)
    assert evaluation.predictions.predicted.tolist() == (wisconsin.column(0) % 2).tolist()
    assert evaluation.provenance.options["classifier"] == "org.example.Parity"


def test_an_installed_package(wisconsin, make_parity_jar, saved, output_of, tmp_path, monkeypatch):
    package = tmp_path / "home" / "packages" / "parity"
    make_parity_jar(package / "parity.jar", "weka.classifiers.misc.Parity")
    (package / "Description.props").write_text(
        "PackageName=parity\nVersion=1.0.0\nDepends=weka (>=3.7.1)\n"
    )
    monkeypatch.setenv("WEKA_HOME", str(tmp_path / "home"))
    engine, pipeline = WekaEngine(), make_pipeline(wisconsin, "Parity")
    command = run_command(saved(wisconsin), pipeline, CrossValidation(), extra=PRINT_PREDICTIONS)
    assert_printed(output_of(command), engine.evaluate(wisconsin, pipeline, CrossValidation()))
    probabilities = engine.predict(engine.fit(wisconsin, pipeline), wisconsin)
    assert probabilities[:, 1].tolist() == (wisconsin.column(0) % 2).tolist()


@posix_only
def test_the_string_is_the_argv_and_names_the_math(wisconsin):
    pipeline = make_pipeline(wisconsin, "NaiveBayes", WRAPPER)
    portable = run_command("$HOME's.arff", pipeline, "a b.arff", math="portable")
    assert tuple(shlex.split(str(portable))) == portable.argv
    assert "-XX:DisableIntrinsic=_dexp,_dlog,_dpow" in portable.argv
    assert "-B weka.classifiers.functions.MultilayerPerceptron" in str(portable)
    assert "Intrinsic" not in str(run_command("a.arff", pipeline, "b.arff"))


def test_building_a_command_starts_nothing():
    script = """
import platform, subprocess, sys
platform.machine()  # On Windows, Python may start a program to find this out.
subprocess.Popen = None
from wekabridge.engines.weka.command_line import select_command
from wekabridge.specs import Scheme, Selector
select_command("a.arff", Selector(Scheme("CfsSubsetEval"), Scheme("BestFirst")))
assert not {"jpype", "weka"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
