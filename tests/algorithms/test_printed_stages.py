"""A model with filters, a selection or bags prints WEKA's text, stages and options included."""

import pickle

import pytest

import wekabridge as wb
from samples.orchard import by_mass, orchard
from wekabridge.algorithms.catalogue import with_role

COMMON = "-output-debug-info -do-not-check-capabilities -num-decimal-places 3 -batch-size 7"
KERNELS = "weka.classifiers.functions.supportVector"
DEFAULTS = [each for each in with_role("classifier") if not each.is_ours]
CLASSIFIERS = [
    f"J48 -O -S -C .1 -B -M +3 -L -A -J -doNotMakeSplitPointActualValue {COMMON}",
    "J48 -U -batch-size 100",
    f"NaiveBayes -K -O {COMMON}",
    "NaiveBayesUpdateable",
    f"DecisionStump {COMMON}",
    r'IBk -K 2 -I -E -W 30 -A "LinearNNSearch -P -A \"ManhattanDistance -D\""',
    f"Logistic -S -R 1 -M 4 {COMMON}",
    f'SMO -M -V 2 -K "{KERNELS}.PolyKernel -L -E 2 -output-debug-info" {COMMON}',
    f'SMO -C 10 -K "{KERNELS}.RBFKernel -G 2 -output-debug-info" -calibrator "Logistic -R 2"',
    f"MultilayerPerceptron -N 2 -S 4 -H 02,a -A -B -I -C -R -D -resume {COMMON}",
    f"RandomForest -I 2 -O -print -attribute-importance -num-slots 2 -depth 2 -N 3 -U -B {COMMON}",
    "RandomTree -K 9 -depth -1 -N -2",
    "REPTree -P -I 1 -R -L 2",
    "Bagging -I 2 -O -print -represent-copies-using-weights -num-slots 2 -W J48 -- -L",
    "Bagging -I 2 -batch-size 7",
    "Bagging -I 2 -W J48 -- -batch-size 7",
    "AdaBoostM1 -I 2 -Q -resume -W RandomTree",
    'FilteredClassifier -F "supervised.instance.Resample -B 1" -S 3 -W RandomTree',
]
SELECTIONS = [
    ("CfsSubsetEval", "BestFirst"),
    ("CfsSubsetEval -M -L -Z -P 2 -E 2", "BestFirst -D 0 -N 9"),
    ("CfsSubsetEval", "BestFirst -D 2 -S 0 -P 2-4"),
    ("CfsSubsetEval", "GreedyStepwise -B"),
    ("CfsSubsetEval", "GreedyStepwise -B -R -T 0.5"),
    ("WrapperSubsetEval", "GreedyStepwise"),
    ("WrapperSubsetEval -B J48 -F 2 -E auc -IRClass 2 -- -M 4", "GreedyStepwise -C -R -N 2"),
    ("WrapperSubsetEval -B IBk -F 2 -E auprc", "GreedyStepwise -P 2,3"),
    ("WrapperSubsetEval -B NaiveBayes -F 2 -E f-meas", "BestFirst -N 1"),
    ("WrapperSubsetEval -B NaiveBayes -F 2 -E mae", "BestFirst -N 1"),
    ("InfoGainAttributeEval -M -B", "Ranker -P 2 -T 0.1"),
    ("GainRatioAttributeEval -M", "Ranker"),
    ("SymmetricalUncertAttributeEval", "Ranker -N 3"),
    ("CorrelationAttributeEval", "Ranker -N 0"),
]


def assert_same_text(data, **config):
    expected, found = (wb.fit(data, engine=engine, **config) for engine in ("weka", "native"))
    assert str(found).split("\n") == str(expected).split("\n")


@pytest.mark.parametrize("algorithm", DEFAULTS, ids=lambda each: each.name)
def test_each_classifier_lists_its_defaults(algorithm):
    data = orchard(40) if "nominal" in algorithm.spec.class_kinds else by_mass(40)
    assert_same_text(data, classifier=algorithm.name, filters=["Normalize"])


@pytest.mark.parametrize("classifier", CLASSIFIERS)
def test_options_are_listed_behind_a_filter_and_in_bags(classifier):
    assert_same_text(orchard(40), classifier=classifier, filters=["ReplaceMissingValues"])
    name, _, options = classifier.partition(" ")
    assert_same_text(orchard(40), classifier=f"Bagging -I 2 -print -W {name} -- {options}")


@pytest.mark.parametrize("algorithm", [*with_role("filter")], ids=lambda each: each.folder)
def test_each_filter_is_listed_with_its_header(algorithm):
    data = orchard(40).keep([0, 4, 1, 2, 3])
    assert_same_text(data, classifier="J48", filters=[algorithm.spec.class_name])


@pytest.mark.parametrize(("evaluator", "search"), SELECTIONS)
def test_a_selection_prints_its_report(evaluator, search):
    config = {"evaluator": evaluator, "search": search}
    assert_same_text(orchard(60), classifier="J48", **config)
    class_first = orchard(60).keep([4, 0, 1, 2, 3])
    assert_same_text(class_first, classifier="ZeroR", filters=["Standardize"], **config)


@pytest.mark.parametrize(
    ("evaluator", "search"),
    [
        ("CorrelationAttributeEval", "Ranker"),
        ("WrapperSubsetEval -B LinearRegression -F 2", "GreedyStepwise -R"),
        ("WrapperSubsetEval -B LinearRegression -F 2 -E corr-coeff", "BestFirst"),
    ],
)
def test_a_selection_for_a_numeric_class_prints_its_report(evaluator, search):
    data = by_mass(60).drop_missing()
    assert_same_text(data, classifier="LinearRegression", evaluator=evaluator, search=search)


def test_bagging_passes_its_batch_size_on():
    assert_same_text(orchard(40), classifier="Bagging -I 2 -batch-size 7 -W J48")


def test_each_stage_passes_its_seeds_and_its_relation_on():
    filters = ["Remove -R 1", "unsupervised.instance.Resample", "supervised.attribute.Discretize"]
    assert_same_text(orchard(), classifier="RandomTree", filters=filters, evaluator="CfsSubsetEval")


def test_a_header_of_dates_text_and_odd_names_is_wekas():
    attributes = [
        wb.Attribute("seen on", "date", date_format="yyyy-MM-dd HH"),
        wb.Attribute("note", "string", ("a b", "c")),
        wb.Attribute("it's 5%", "nominal", ("?", "a,b", "{")),
        wb.Attribute("class", "nominal", ("no", "yes")),
    ]
    data = wb.Dataset(attributes, [[0, 0, 0, 0], [3.6e6, 1, 2, 1]], relation="two rows")
    assert_same_text(data, classifier="ZeroR", filters=["Normalize"])


def test_a_pickle_keeps_the_stages_and_a_json_model_prints_its_classifier(tmp_path):
    config = {"classifier": "J48", "filters": ["Normalize"], "evaluator": "CfsSubsetEval"}
    expected, model = str(wb.fit(orchard(), **config)), wb.fit(orchard(), engine="native", **config)
    assert str(pickle.loads(pickle.dumps(model))) == expected
    wb.save_model(model, tmp_path / "model.json")
    assert str(wb.load_model(tmp_path / "model.json")) == expected.split("Classifier Model\n")[-1]
