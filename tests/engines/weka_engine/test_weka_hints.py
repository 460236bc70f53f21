import re

import pytest

import wekabridge as wb
from plain_java import in_java


@pytest.mark.parametrize(
    ("classifier", "hint"),
    [
        ("SMOTE", "The filter SMOTE is in the package SMOTE"),
        ("FilteredClassifier -F SMOTE", "wekabridge packages install SMOTE"),
        ("Bagging -W ADTree", "wekabridge packages install alternatingDecisionTrees"),
        ("weka.classifiers.functions.LibSVM -K 0", "wekabridge packages install LibSVM"),
        ("MLP", "Did you mean MultilayerPerceptron?"),
        ("C4.5", "Did you mean J48?"),
        ("Bagging -W KNN", "Did you mean IBk?"),
        ("SimpleKMeans", "That is one of its clusterers."),
        ("Bagging -W J48 -C 0.1", "as in: -W J48 -- -C 0.1"),
        ('LogitBoost -W "J48 -C 0.1"', "as in: -W J48 -- -C 0.1"),
        ("Vote -B J48 -U", 'as in: -B "J48 -U"'),
        ("Bagging -W PART -- -R", "PART -R fails in WEKA 3.9.7 itself"),
    ],
)
def test_a_mistake_gets_its_hint(wisconsin, classifier, hint):
    with pytest.raises(wb.SpecError, match=re.escape(hint)):
        wb.fit(wisconsin, classifier=classifier)


def failure_in_plain_weka(name, options, data):
    import jpype

    from wekabridge.java.instances import to_instances

    classifier = jpype.JClass("weka.classifiers.AbstractClassifier").forName(name, options)
    try:
        classifier.buildClassifier(to_instances(data))
    except jpype.JException as error:
        return str(error.getMessage())
    return None


@pytest.mark.parametrize("name", ["trees.J48", "rules.PART"])
@pytest.mark.parametrize("options", [["-R"], ["-R", "-B"]])
def test_reduced_error_pruning_does_fail_in_the_jar(wisconsin, name, options):
    failure = in_java(failure_in_plain_weka, f"weka.classifiers.{name}", options, wisconsin)
    assert failure == "Model selection method not implemented"


def test_a_class_lists_its_flags(engine):
    flags = engine.ask("schemes.options_of", "unsupervised.attribute.Discretize")
    assert [flags[each] for each in ("-B", "-R", "-F", "-unset-class-temporarily")] == [1, 1, 0, 0]
