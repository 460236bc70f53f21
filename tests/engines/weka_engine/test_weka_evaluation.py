import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from plain_java import in_java
from wekabridge import Progress, TrainingError
from wekabridge.api import make_pipeline, make_selector
from wekabridge.engines.weka import WekaEngine
from wekabridge.specs import CrossValidation, PercentageSplit, SuppliedTest
from wekabridge_arff import Attribute, DataError, Dataset


def cross_validate_model(data, words, folds, seed):
    from jpype import JClass

    from wekabridge.java.instances import to_instances

    instances = to_instances(data)
    classifier = JClass("weka.classifiers.AbstractClassifier").forName(words[0], words[1:])
    evaluation = JClass("weka.classifiers.Evaluation")(instances)
    evaluation.crossValidateModel(classifier, instances, folds, JClass("java.util.Random")(seed))
    return (
        np.array([each.distribution()[:] for each in evaluation.predictions()]),
        float(evaluation.rootRelativeSquaredError()),
        float(evaluation.meanAbsoluteError()),
        float(evaluation.weightedAreaUnderROC()),
    )


@pytest.mark.parametrize("jobs", [1, 3])
@pytest.mark.parametrize(
    "classifier",
    [
        "weka.classifiers.bayes.NaiveBayes",
        "weka.classifiers.functions.MultilayerPerceptron -N 5",
        "weka.classifiers.meta.FilteredClassifier -F Standardize",
        "weka.classifiers.meta.Bagging -I 3",
    ],
)
def test_folds_side_by_side_give_the_bits_of_cross_validate_model(mixed, classifier, jobs):
    values = mixed.values.copy()
    values[[3, 40], mixed.class_index] = np.nan
    mixed = replace(mixed, values=values)
    engine = WekaEngine(math="portable", jobs=jobs)
    result = engine.evaluate(mixed, make_pipeline(mixed, classifier), CrossValidation(5, seed=4))
    probabilities, *measures = in_java(
        cross_validate_model, mixed, classifier.split(), 5, 4, math="portable"
    )
    tested = np.concatenate([fold.test_rows for fold in result.folds])
    np.testing.assert_array_equal(result.predictions.probabilities[tested], probabilities)
    assert measures == [
        result.summary.root_relative_squared_error,
        result.summary.mean_absolute_error,
        result.weighted_average.roc_area,
    ]
    actual = np.nan_to_num(mixed.column(mixed.class_index), nan=-1)
    np.testing.assert_array_equal(result.predictions.actual, actual)
    np.testing.assert_array_equal(result.predictions.weights, mixed.weights)


@pytest.mark.parametrize("mode", [CrossValidation(3), PercentageSplit(66, seed=2)])
def test_a_folds_rows_in_their_order_repeat_it(engine, mixed, mode):
    # The perceptron's weights depend on the order of its rows.
    pipeline = make_pipeline(
        mixed, "MultilayerPerceptron -N 3", "WrapperSubsetEval -B NaiveBayes -T -1"
    )
    result = engine.evaluate(mixed, pipeline, mode, detailed=True)
    for fold in result.folds:
        model = engine.fit(mixed.take(fold.train_rows), pipeline)
        places = np.searchsorted(result.predictions.rows, fold.test_rows)
        for either in (model, fold.model):
            np.testing.assert_array_equal(
                engine.predict(either, mixed.take(fold.test_rows)),
                result.predictions.probabilities[places],
            )
        assert fold.selection.trace == model.selection.trace


def test_a_split_shuffles_as_weka_does_and_rounds_halves_up(engine, wisconsin):
    data = wisconsin.take(range(10))
    (fold,) = engine.evaluate(data, make_pipeline(data, "ZeroR"), PercentageSplit(65)).folds
    assert (fold.train_rows.tolist(), fold.test_rows.tolist()) == ([6, 9, 7, 8, 4, 2, 0], [3, 1, 5])
    assert fold.model is None


def test_each_fold_selects_on_its_own_rows(engine, wisconsin):
    pipeline = make_pipeline(wisconsin, "NaiveBayes", "CfsSubsetEval")
    for fold in engine.evaluate(wisconsin, pipeline, CrossValidation(4)).folds:
        alone = engine.select(wisconsin.take(fold.train_rows), pipeline.selector)
        assert (fold.selection.selected, fold.selection.trace) == (alone.selected, alone.trace)


def test_progress_counts_folds(wisconsin):
    seen = []
    engine = WekaEngine(math="portable", progress=seen.append)
    engine.evaluate(wisconsin, make_pipeline(wisconsin, "ZeroR"), CrossValidation(3))
    assert seen == [Progress("folds", done, 3) for done in (1, 2, 3)]


def test_provenance_has_full_names_and_versions(engine, wisconsin):
    pipeline = make_pipeline(
        wisconsin, 'SMO -K "PolyKernel -E 2"', "ClassifierSubsetEval -T -B OneR", "GreedyStepwise"
    )
    test = wisconsin.take(range(20))
    provenance = engine.evaluate(wisconsin, pipeline, SuppliedTest(test)).provenance
    assert provenance.options == {
        "classifier": "weka.classifiers.functions.SMO "
        '-K "weka.classifiers.functions.supportVector.PolyKernel -E 2"',
        "evaluator": "weka.attributeSelection.ClassifierSubsetEval -T "
        "-B weka.classifiers.rules.OneR",
        "search": "weka.attributeSelection.GreedyStepwise",
        "mode": "supplied test set of 20 rows",
    }
    assert (provenance.engine, provenance.math) == ("weka", "portable")
    assert provenance.versions["weka"] == "3.9.7"
    assert provenance.versions["java"].startswith("25")
    assert provenance.digests == {"train": wisconsin.digest, "test": test.digest}


def test_texts_of_the_test_rows_are_their_own(engine):
    def notes(*texts):
        attributes = [Attribute("note", "string", texts), Attribute("c", "nominal", ("x", "y"))]
        return Dataset(attributes, [[row, "blue" in text] for row, text in enumerate(texts)])

    train, test = notes("red jug", "blue jug", "red pot", "blue pot"), notes("blue cup", "red cup")
    pipeline = make_pipeline(train, "FilteredClassifier -F StringToWordVector -W IBk")
    assert engine.evaluate(train, pipeline, SuppliedTest(test)).accuracy == 1
    assert engine.predict(engine.fit(train, pipeline), test).argmax(axis=1).tolist() == [1, 0]


def test_a_refusal_of_the_data_is_short(engine, wisconsin):
    with pytest.raises(TrainingError) as refusal:
        engine.evaluate(wisconsin, make_pipeline(wisconsin, "M5P"), CrossValidation())
    assert str(refusal.value) == "M5P cannot be trained on this data: Cannot handle binary class!"
    dated = replace(wisconsin, attributes=(Attribute("day", "date"), *wisconsin.attributes[1:]))
    with pytest.raises(TrainingError, match=r"^WrapperSubsetEval .* date attributes!$"):
        engine.select(dated, make_selector(dated, "WrapperSubsetEval -B NaiveBayes", "BestFirst"))


def test_data_with_another_header_is_refused(engine, wisconsin, mixed):
    pipeline = make_pipeline(wisconsin, "ZeroR")
    with pytest.raises(DataError, match="does not match the training data"):
        engine.evaluate(wisconsin, pipeline, SuppliedTest(mixed))
    with pytest.raises(DataError, match="does not match the model"):
        engine.predict(engine.fit(wisconsin, pipeline), mixed)


def test_a_sweep_of_the_jar_finds_no_difference_from_cross_validate_model():
    script = Path(__file__).parents[3] / "scripts" / "sweep.py"
    command = [sys.executable, script, "--every", "3"]
    swept = subprocess.run(command, capture_output=True, text=True)
    assert swept.returncode == 0, swept.stdout + swept.stderr
