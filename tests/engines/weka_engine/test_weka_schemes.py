import re

import pytest

from plain_java import in_java
from wekabridge import SpecError
from wekabridge.api import make_pipeline, make_selector
from wekabridge.engines.weka import WekaEngine


@pytest.mark.parametrize(
    ("classifier", "message"),
    [
        ("RandomForrest", "no classifier named RandomForrest. Did you mean RandomForest"),
        ("j48", "Did you mean J48?"),
        ("weka.classifiers.tree.J48", "Did you mean J48?"),
        ("Bayes", "no classifier named Bayes"),
        ("weka.attributeSelection.Ranker", "weka.attributeSelection.Ranker is no classifier"),
        ("Zzzzzz", "A plug-in needs its jar"),
        ("J48 -c 0.1", "J48 has no option -c. Did you mean -C"),
        ("PART -C 0.1 -C 0.2", "PART -C is given twice."),
        ("PART -M 2.5", "PART -M expects an integer, got '2.5'."),
        ("PART -C", "No value given for -C"),
        ("Vote -R mean", "WEKA refuses the options of Vote"),
        ("J48 -- -C 0.1", "J48 has no option --"),
        ("RandomForest -num-slot 2", "Did you mean -num-slots"),
        ("Bagging -W J49", "named J49. Did you mean J48"),
        ("Bagging -W J48 -- -Z 1", "J48 has no option -Z"),
        ("Bagging -- -Y 1", "REPTree has no option -Y"),
        ("Bagging -W MultilayerPerceptron -- -L 3", "MultilayerPerceptron -L (learning_rate)"),
        ('Vote -B ZeroR -B "MultilayerPerceptron -N 0"', "MultilayerPerceptron -N (epochs)"),
        ('SMO -K "PolyKernal -E 2"', "Did you mean PolyKernel"),
        ('SMO -K "PolyKernel -e 2"', "PolyKernel has no option -e"),
        ("FilteredClassifier -F Discretize", "Discretize is ambiguous"),
        ("Bagging -W Ranker", "Ranker is not the kind of class that Bagging takes"),
        ("KStar -M x", "WEKA would ignore KStar -M x"),
    ],
)
def test_a_mistyped_classifier_is_named(engine, wisconsin, classifier, message):
    with pytest.raises(SpecError, match=re.escape(message)):
        engine.fit(wisconsin, make_pipeline(wisconsin, classifier))


@pytest.mark.parametrize(
    ("evaluator", "search", "message"),
    [
        ("CfsSubsetEvl", "BestFirst", "Did you mean CfsSubsetEval"),
        ("CfsSubsetEval", "BestFist", "no search named BestFist. Did you mean BestFirst?"),
        ("InfoGainAttributeEval", "BestFirst", "needs the search Ranker"),
        ("CfsSubsetEval", "Ranker", "needs a search such as BestFirst"),
        ("WrapperSubsetEval -B NaiveBays", "BestFirst", "Did you mean NaiveBayes"),
        ("WrapperSubsetEval -B J48 -- -K", "BestFirst", "J48 has no option -K"),
        (
            "ClassifierSubsetEval -E accuracy",
            "BestFirst",
            "ignore ClassifierSubsetEval -E accuracy",
        ),
        ("ClassifierAttributeEval -E aucc", "Ranker", "ignore ClassifierAttributeEval -E aucc"),
        ("ClassifierSubsetEval -E auc -IRClass bening", "BestFirst", "Did you mean benign?"),
    ],
)
def test_a_mistyped_selector_is_named(engine, wisconsin, evaluator, search, message):
    with pytest.raises(SpecError, match=re.escape(message)):
        engine.select(wisconsin, make_selector(wisconsin, evaluator, search))


@pytest.mark.parametrize(
    "classifier",
    [
        "Logistic -R 1e-8",
        "trees.J48 -C 0.250",
        ".OneR",
        "ClassificationViaRegression -W SimpleLinearRegression",
        'Vote -R avg -B J48 -B "NaiveBayes -K"',
        'IBk -A "LinearNNSearch -A \\"ManhattanDistance -R 1-3\\""',
        'FilteredClassifier -F "supervised.attribute.Discretize -R first-last" -W NaiveBayes',
        "FilteredClassifier -F PrincipalComponents",
        'CostSensitiveClassifier -cost-matrix "[0 1; 5 0]" -W Bagging -- -I 2 -W J48 -- -U',
    ],
)
def test_short_and_nested_names_are_accepted(engine, wisconsin, classifier):
    model = engine.fit(wisconsin, make_pipeline(wisconsin, classifier))
    assert model.provenance.options["classifier"].startswith("weka.classifiers.")
    assert engine.predict(model, wisconsin).sum(axis=1) == pytest.approx(1)


def refused_defaults():
    from wekabridge.engines.weka.jvm import classes, options, schemes
    from wekabridge.java.objects import java

    refused, count = [], 0
    for role in (classes.CLASSIFIER, classes.EVALUATOR, classes.SEARCH):
        for name in classes.classes_for(role):
            count += 1
            made = java(name)()
            try:
                schemes.template(options.scheme_of(made), role, ("a", "b"))
            except SpecError as error:
                refused.append(str(error))
    return refused, count


def test_every_schemes_options_as_the_explorer_prints_them_are_accepted(engine):
    refused, count = in_java(refused_defaults)
    assert refused == []
    assert count > 70


def test_a_file_that_an_option_names_is_read_at_every_call(engine, wisconsin, tmp_path):
    costs = tmp_path / "costs.cost"
    pipeline = make_pipeline(wisconsin, f'CostSensitiveClassifier -M -C "{costs.as_posix()}"')
    for matrix, cheapest in (("0 1\n99 0", 1), ("0 99\n1 0", 0)):
        costs.write_text(f"2 2\n{matrix}\n")
        assert engine.predict(engine.fit(wisconsin, pipeline), wisconsin)[0, cheapest] == 1


def test_a_rebuilt_jar_is_noticed(make_parity_jar, wisconsin, tmp_path):
    for name in ("First", "Second"):
        engine = WekaEngine(jars=[make_parity_jar(tmp_path / "mine.jar", name)])
        assert engine.fit(wisconsin, make_pipeline(wisconsin, name)).serialized


def test_a_jar_must_be_one(tmp_path):
    with pytest.raises(SpecError, match=r"gone\.jar: there is no such jar"):
        WekaEngine(jars=[tmp_path / "gone.jar"])
    (tmp_path / "text.jar").write_text("text")
    with pytest.raises(SpecError, match="is not a jar"):
        WekaEngine(jars=[tmp_path / "text.jar"])
