"""What the native engine promises besides WEKA's bits."""

import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

import wekabridge as wb
from wekabridge.specs import PercentageSplit
from wekabridge.training.folds import partitions

DATA = wb.load_wisconsin()
WRAPPER = "WrapperSubsetEval -B MultilayerPerceptron -E rmse -- -N 3"


def test_seed_one_shuffles_as_weka_does():
    (split,) = partitions(DATA.take(range(10)), PercentageSplit(65))
    assert split.train_rows.tolist() == [6, 9, 7, 8, 4, 2, 0]
    assert split.test_rows.tolist() == [3, 1, 5]


def test_the_number_of_threads_changes_nothing():
    one, all_cores = (
        wb.select(DATA, evaluator=WRAPPER, engine="native", jobs=jobs) for jobs in (1, None)
    )
    assert one.trace == all_cores.trace


@pytest.mark.parametrize(
    ("config", "named"),
    [
        ({"classifier": "JRip"}, "JRip"),
        ({"classifier": "MultilayerPerceptron -G"}, "-G"),
        ({"classifier": "ZeroR", "evaluator": "ClassifierSubsetEval"}, "ClassifierSubsetEval"),
        ({"classifier": "ZeroR", "evaluator": "WrapperSubsetEval -B OneR"}, "OneR"),
        ({"classifier": "ZeroR", "evaluator": WRAPPER, "search": "RankSearch"}, "RankSearch"),
    ],
)
def test_anything_else_is_refused_by_name(config, named):
    with pytest.raises(wb.UnsupportedError, match=named):
        wb.run(DATA, engine="native", **config)


def test_attribute_weights_are_refused():
    first, *others = DATA.attributes
    data = replace(DATA, attributes=[replace(first, weight=2), *others])
    with pytest.raises(wb.UnsupportedError, match="attribute weights"):
        wb.run(data, classifier="NaiveBayes", engine="native")
    for engine in ("weka", "native"):
        with pytest.raises(wb.TrainingError, match="attribute weights"):
            wb.run(data, classifier="MultilayerPerceptron", engine=engine)


def test_a_network_too_large_for_memory_is_refused():
    with pytest.raises(wb.SpecError, match="weights"):
        wb.fit(DATA, classifier="MultilayerPerceptron -H 100000,100000", engine="native")


@pytest.mark.parametrize(
    "config",
    [
        {"classifier": "NaiveBayes -K", "engine": "native"},
        {"classifier": "NaiveBayes -K"},
        {"classifier": "NaiveBayesUpdateable -K"},
        {"classifier": "Bagging -W AdaBoostM1 -- -W NaiveBayes -- -K"},
        {"classifier": 'Vote -B J48 -B "NaiveBayes -K"'},
        {"classifier": 'AttributeSelectedClassifier -E "WrapperSubsetEval -B NaiveBayes -- -K"'},
        {"classifier": "J48", "evaluator": "ClassifierSubsetEval -B NaiveBayes -- -K"},
    ],
)
def test_kernels_refuse_the_infinity_on_which_weka_would_hang(config):
    values = DATA.values.copy()
    values[0, 1] = np.inf
    with pytest.raises(wb.TrainingError, match="cell_size"):
        wb.run(replace(DATA, values=values), **config)


@pytest.mark.parametrize("engine", ["weka", "native"])
@pytest.mark.parametrize(
    ("config", "cause"),
    [
        ({"split": 99}, "leaves one part empty"),
        ({"split": 1}, "leaves one part empty"),
        ({"test": DATA.take([])}, "no rows"),
        ({"classifier": "MultilayerPerceptron -N 3000000000"}, "32-bit"),
        ({"classifier": "MultilayerPerceptron -N 1_0"}, "expects a positive integer"),
        ({"evaluator": "WrapperSubsetEval -T inf"}, "expects a number"),
        ({"evaluator": "WrapperSubsetEval", "search": "BestFirst -N 2147483648"}, "32-bit"),
    ],
)
def test_both_engines_refuse_empty_parts_and_numbers_that_java_lacks(engine, config, cause):
    with pytest.raises(wb.InputError, match=cause):
        wb.run(DATA.take(range(13)), engine=engine, **{"classifier": "ZeroR"} | config)


def test_a_mistyped_positive_class_is_named():
    result = wb.run(DATA, classifier="ZeroR", engine="native")
    with pytest.raises(wb.DataError, match=r"no class 'malignent'.*malignant"):
        result.sensitivity("malignent")


def test_ctrl_c_stops_a_search_that_would_take_hours():
    script = """
import signal, threading
import wekabridge as wb
signal.signal(signal.SIGINT, signal.default_int_handler)
evaluator = "WrapperSubsetEval -B MultilayerPerceptron -- -N %d"
wb.select(wb.load_wisconsin(), evaluator=evaluator % 1, engine="native")
interrupt = threading.Timer(0.5, signal.raise_signal, [signal.SIGINT])
report = lambda progress: interrupt.is_alive() or interrupt.start()
wb.select(wb.load_wisconsin(), evaluator=evaluator % 10**8, engine="native", progress=report)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=120)
    assert done.stderr.rstrip().endswith(b"KeyboardInterrupt")
