import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wekabridge as wb
from plain_java import in_java
from wekabridge import SpecError
from wekabridge.algorithms.best_first.spec import BestFirstSpec
from wekabridge.algorithms.catalogue import checked
from wekabridge.algorithms.greedy_stepwise.spec import GreedyStepwiseSpec
from wekabridge.algorithms.naive_bayes.spec import NaiveBayesSpec
from wekabridge.algorithms.perceptron.spec import MultilayerPerceptronSpec
from wekabridge.algorithms.wrapper.spec import WrapperSubsetEvalSpec
from wekabridge.specs import Scheme, files_read, join_options, split_options

WORDS = st.lists(st.text("ab -\"'\\%\t\né", max_size=5), max_size=4)


def weka_splits(text):
    from jpype import JClass

    return [str(word) for word in JClass("weka.core.Utils").splitOptions(text)]


def weka_options(class_name, words):
    from jpype import JClass

    scheme = JClass(class_name)()
    scheme.setOptions(list(words))
    return [str(word) for word in scheme.getOptions() if word]


@settings(max_examples=60)
@given(WORDS)
def test_weka_splits_what_we_join(words):
    text = join_options(words)
    assert list(split_options(text)) == words
    assert in_java(weka_splits, text) == words


@pytest.mark.parametrize(
    "spec",
    [
        NaiveBayesSpec(),
        NaiveBayesSpec(kernel=True),
        MultilayerPerceptronSpec(),
        MultilayerPerceptronSpec(
            learning_rate=0.05, hidden_layers="3", normalize=False, decay=True
        ),
        WrapperSubsetEvalSpec(),
        WrapperSubsetEvalSpec(
            classifier=NaiveBayesSpec(discretize=True).to_scheme(), measure="auc", folds=3
        ),
        BestFirstSpec(),
        BestFirstSpec(start="2", direction=2, patience=3),
        GreedyStepwiseSpec(),
        GreedyStepwiseSpec(backward=True, rank=True, count=2),
    ],
)
def test_settings_and_defaults_survive_a_trip_through_weka(spec):
    scheme = spec.to_scheme()
    words = in_java(weka_options, scheme.name, scheme.options)
    assert type(spec).from_scheme(Scheme(scheme.name, tuple(words))) == spec


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("MultilayerPerceptron -L 3", "-L .* up to 1, got 3"),
        ("MultilayerPerceptron -N many", "positive integer, got 'many'"),
        ("MultilayerPerceptron -N", "got nothing"),
        ("MultilayerPerceptron -N 1 -N 2", "twice"),
        ("MultilayerPerceptron -H 2,x", "layer sizes"),
        ("NaiveBayes -K -D", "not both"),
        ("WrapperSubsetEval -E accuracy", "no measure 'accuracy'"),
        ("WrapperSubsetEval -IRClass 3", "there are 2"),
        ("WrapperSubsetEval -IRClass maybe", "no class 'maybe'"),
        ('WrapperSubsetEval -B "NaiveBayes -K"', "after --"),
        ("WrapperSubsetEval -B MultilayerPerceptron -- -M 2", "from 0 to 1"),
        ("BestFirst -P 0", "from 1"),
        ('BestFirst -P "1', "never closed"),
        (" ", "class name"),
    ],
)
def test_mistakes_are_named(text, message):
    with pytest.raises(SpecError, match=message):
        checked(Scheme.parse(text), wb.load_wisconsin())


@pytest.mark.parametrize("engine", ["weka", "native"])
def test_each_engine_names_an_option_that_it_lacks(engine):
    with pytest.raises(SpecError, match=r"NaiveBayes has no option -k\. Did you mean -K"):
        wb.run(wb.load_wisconsin(), classifier="NaiveBayes -k", engine=engine)


def test_a_scheme_is_a_tree():
    text = """Bagging -I 3 -W Vote -- -B "J48 -U" -B "LWL -W NaiveBayes -- -K" -R AVG"""
    scheme = Scheme.parse(text)
    assert scheme.own_options == ("-I", "3", "-W", "Vote")
    assert Scheme("Bagging", ("-I", "3")).around(scheme.base()) == scheme
    found = [str(each) for each in scheme.nested()]
    assert found[2:5] == ["J48 -U", "LWL -W NaiveBayes -- -K", "NaiveBayes -K"]


def test_the_files_that_an_option_string_reads_are_found_at_any_depth(tmp_path):
    (tmp_path / "w.csv").touch()
    inner = Scheme("WeightedNaiveBayes", ("-W", str(tmp_path / "w.csv")))
    assert files_read(str(Scheme("WrapperSubsetEval").around(inner, "-B"))) == [tmp_path / "w.csv"]
