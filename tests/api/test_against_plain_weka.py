"""Filters, regression, costs and printed models, against WEKA's own classes called directly."""

from dataclasses import replace

import numpy as np
import pytest

import wekabridge as wb
from plain_java import in_java
from samples.orchard import assert_same_bits, by_mass, orchard
from wekabridge.api import make_pipeline, open_engine
from wekabridge.specs import GivenFolds, Scheme

FILTERED = Scheme("weka.classifiers.meta.FilteredClassifier")
COSTS = [[0, 1, 4], [2.5, 0, 1], [7, 0.1, 0]]
ENGINES = ["weka", "native"]


def plain(data, scheme, methods=(), costs=None, test=None):
    """Return the answers in the order tested, the methods' figures, and the model's text."""
    from jpype import JClass

    from wekabridge.java.instances import to_instances

    rows = to_instances(data)
    classifier = JClass("weka.classifiers.AbstractClassifier").forName(
        scheme.name, list(scheme.options)
    )
    matrix = costs and JClass("weka.classifiers.CostMatrix").parseMatlab(costs)
    tested = JClass("weka.classifiers.Evaluation")(rows, matrix)
    if test is None:
        tested.crossValidateModel(classifier, rows, 4, JClass("java.util.Random")(1))
    classifier.buildClassifier(rows)
    text = str(classifier.toString())
    if test is not None:
        tested.evaluateModel(classifier, to_instances(test))
    answers = [
        each.distribution()[:] if data.labels else each.predicted() for each in tested.predictions()
    ]
    return np.array(answers), [float(getattr(tested, name)()) for name in methods], text


def in_order_tested(result, answers):
    return answers[np.concatenate([fold.test_rows for fold in result.folds])]


@pytest.mark.parametrize(
    "filters",
    [
        ["weka.filters.supervised.attribute.Discretize"],
        ["weka.filters.supervised.instance.Resample -B 1"],
        ["weka.filters.unsupervised.attribute.PrincipalComponents"],
        [
            "weka.filters.unsupervised.attribute.ReplaceMissingValues",
            "weka.filters.supervised.instance.SpreadSubsample -M 1",
            "weka.filters.unsupervised.attribute.Standardize",
        ],
    ],
)
def test_filters_are_fitted_in_each_fold_as_filtered_classifier_fits_them(filters):
    data, nested = orchard(), Scheme.parse("weka.classifiers.lazy.IBk -K 3")
    result = wb.run(data, classifier=str(nested), filters=filters, folds=4)
    for each in reversed(filters):
        nested = replace(FILTERED, options=("-F", each)).around(nested)
    expected, _, _ = in_java(plain, data, nested)
    assert_same_bits(in_order_tested(result, result.predictions.probabilities), expected)


@pytest.mark.parametrize(
    "name",
    ["functions.LinearRegression", "trees.M5P", "functions.SMOreg", "trees.RandomForest -I 5"],
)
def test_regression(name):
    data, scheme = by_mass(), Scheme.parse(f"weka.classifiers.{name}")
    methods = [
        "correlationCoefficient",
        "meanAbsoluteError",
        "rootMeanSquaredError",
        "relativeAbsoluteError",
        "rootRelativeSquaredError",
    ]
    expected, figures, text = in_java(plain, data, scheme, methods)
    result = wb.run(data, classifier=str(scheme), folds=4, keep_model=True)
    assert_same_bits(in_order_tested(result, result.predictions.predicted), expected)
    assert list(vars(result.summary).values())[:5] == figures
    assert str(result.model) == text


@pytest.mark.parametrize("name", ["trees.J48", "rules.JRip", "functions.Logistic"])
def test_a_model_prints_as_in_weka_before_and_after_saving(name, tmp_path):
    data = orchard()
    *_, text = in_java(plain, data, Scheme(f"weka.classifiers.{name}"), (), None, data)
    short = name.rpartition(".")[2]
    wb.save_model(model := wb.fit(data, classifier=short), tmp_path / "fruit.model")
    assert str(model) == str(wb.load_model(tmp_path / "fruit.model")) == text


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("costs", [COSTS, "[0 1 4; 2.5 0 1; 7 0.1 0]", "wekas.cost"])
def test_costs(engine, costs, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "wekas.cost").write_text(
        "% Rows\tColumns\n3\t3\n% Matrix elements\n0\t1\t4\t\n2.5\t0\t1\t\n7\t0.1\t0\t\n"
    )
    data = replace(orchard(), weights=np.tile([0.3, 1, 2.1], 30))
    scheme, methods = Scheme("weka.classifiers.bayes.NaiveBayes"), ["totalCost", "avgCost"]
    _, figures, _ = in_java(plain, data, scheme, methods, "[0 1 4; 2.5 0 1; 7 0.1 0]")
    summary = wb.run(data, classifier=scheme, folds=4, costs=costs, engine=engine).summary
    assert [summary.total_cost, summary.average_cost] == figures


@pytest.mark.parametrize("costs", ["[0 1; 1 0]", "[0 1 1; 1 0; 1 1 0]", [[0, 1, "x"]] * 3])
def test_costs_of_the_wrong_shape_name_the_classes(costs):
    with pytest.raises(wb.SpecError, match="3 rows of 3 numbers, one for each of pear, apple"):
        wb.run(orchard(), classifier="ZeroR", costs=costs, engine="native")


@pytest.mark.parametrize("engine", ENGINES)
def test_given_folds_are_each_scored_as_a_test_set(engine):
    data, scheme = orchard(), Scheme("weka.classifiers.bayes.NaiveBayes")
    order = np.random.RandomState(0).permutation(len(data)).astype(np.int32)
    parts = (order[:50], order[50:]), (order[40:], order[:40])
    result = open_engine(engine=engine).evaluate(
        data, make_pipeline(data, scheme), GivenFolds(parts)
    )
    methods = ["kappa", "rootRelativeSquaredError"]
    for fold, (train, test) in zip(result.folds, parts, strict=True):
        _, figures, _ = in_java(plain, data.take(train), scheme, methods, None, data.take(test))
        summary = fold.scores.summary
        assert [summary.kappa, summary.root_relative_squared_error] == figures


@pytest.mark.parametrize(
    ("data", "name"), [(orchard(), "trees.J48"), (by_mass(), "functions.LinearRegression")]
)
def test_a_trained_model_is_evaluated_as_on_a_test_set(data, name):
    train, test = data.take(range(60)), data.take(range(60, 90))
    scheme, methods = Scheme(f"weka.classifiers.{name}"), ["rootMeanSquaredError", "numInstances"]
    _, figures, _ = in_java(plain, train, scheme, methods, None, test)
    summary = wb.evaluate(wb.fit(train, classifier=scheme), test).summary
    assert [summary.root_mean_squared_error, summary.total] == figures
    assert np.isnan(summary.relative_absolute_error)
