"""Both engines on real data."""

import pytest

import wekabridge as wb

PAPER = {
    "evaluator": "WrapperSubsetEval -B MultilayerPerceptron",
    "search": "BestFirst",
    "classifier": "NaiveBayes",
}


@pytest.fixture(scope="module")
def wisconsin():
    return wb.load_wisconsin()


@pytest.mark.full_size
def test_the_papers_search_with_wekas_defaults(wisconsin):
    train, test = wisconsin.drop_missing().split(50)
    comparison = wb.diff(train, test=test, **PAPER)
    comparison.assert_agree()
    # The start, nine single attributes, and at least the five steps that end a search.
    assert len(comparison.reference.selection.trace) > 15


@pytest.mark.parametrize(("percent", "seed"), [(50, 2), (70, 3), (80, 4)])
def test_the_papers_pipeline_on_other_seeds(wisconsin, percent, seed):
    train, test = wisconsin.drop_missing().split(percent, seed=seed)
    config = PAPER | {"evaluator": f"WrapperSubsetEval -B MultilayerPerceptron -R {seed} -- -N 4"}
    wb.diff(train, test=test, **config).assert_agree()


@pytest.mark.parametrize(
    "classifier", ["NaiveBayes", "NaiveBayes -K", "NaiveBayes -D", "MultilayerPerceptron -N 30"]
)
def test_cross_validation_with_missing_values(wisconsin, classifier):
    wb.diff(wisconsin, classifier=classifier).assert_agree()


@pytest.mark.parametrize("options", ["", "-K", "-D"])
def test_naive_bayes_wrapper(wisconsin, options):
    evaluator = f"WrapperSubsetEval -B NaiveBayes -E rmse -- {options}"
    wb.diff(wisconsin, evaluator=evaluator, search="BestFirst -D 2 -N 2").assert_agree()


@pytest.mark.parametrize("name", ["diabetes", "glass", "segment"])
def test_a_full_fit_on_public_data(outside_data, name):
    data = wb.read(outside_data / "uci" / f"{name}.arff")
    wb.diff(data, classifier="MultilayerPerceptron", split=66).assert_agree()


@pytest.mark.parametrize("name", ["diabetes", "glass", "segment"])
def test_a_search_on_public_data(outside_data, name):
    data = wb.read(outside_data / "uci" / f"{name}.arff")
    evaluator = "WrapperSubsetEval -B MultilayerPerceptron -F 2 -T -1 -- -N 2"
    wb.diff(data, evaluator=evaluator, search="BestFirst -N 1").assert_agree()
