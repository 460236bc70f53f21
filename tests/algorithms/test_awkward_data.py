"""Generated data and options, compared with the real JVM."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import strategies as st

import wekabridge as wb
from both_engines import MODES, assert_same_outcomes, options, same_outcome
from samples.awkward import EXTREME_VALUES, datasets
from samples.numeric_class import with_numeric_class

NAIVE_BAYES = st.tuples(st.just("NaiveBayes"), options(["-K", "-D"], ["-O"]))
PERCEPTRONS = st.tuples(
    st.just("MultilayerPerceptron"),
    st.tuples(
        st.sampled_from(["-N 1", "-N 3", "-N 12"]),
        options(
            ["-L 1", "-L 0.05"],
            ["-M 0", "-M 1"],
            ["-V 1", "-V 40", "-V 99"],
            ["-E 1"],
            ["-S 9"],
            ["-H 0", "-H i", "-H t,o", "-H 2,1,3"],
            ["-B"],
            ["-I"],
            ["-R"],
            ["-D"],
            ["-C"],
        ),
    ).map(" ".join),
)
CLASSIFIERS = NAIVE_BAYES | PERCEPTRONS | st.just(("ZeroR", ""))
WRAPPER_OPTIONS = options(
    ["-F 2", "-F 3"],
    ["-R 4"],
    ["-T -1", "-T 0", "-T 0.2"],
    [f"-E {measure}" for measure in ("acc", "RMSE", "mae", "f-meas", "auc", "auprc")],
    ["-IRClass 2", "-IRClass v0"],
)
WRAPPERS = st.builds(
    lambda base, own: f"WrapperSubsetEval -B {base[0]} {own} -- {base[1]}",
    CLASSIFIERS,
    WRAPPER_OPTIONS,
)
STARTS = ["-P 1", "-P first-2", "-P last", "-P first-last"]
SEARCHES = st.one_of(
    options(["-D 0", "-D 2"], ["-N 1", "-N 2"], ["-S 0"], STARTS).map("BestFirst {}".format),
    options(["-B"], ["-C"], ["-R", "-R -N 1", "-R -N 0", "-R -T 0.5"], STARTS).map(
        "GreedyStepwise {}".format
    ),
)


def test_a_misspelt_class_is_no_agreement():
    with pytest.raises(wb.SpecError):
        same_outcome(wb.load_wisconsin(), classifier="NaiveBays")


def test_naive_bayes_and_the_measures():
    classifiers = NAIVE_BAYES.map(" ".join) | st.just("ZeroR")
    assert_same_outcomes(datasets(), classifier=classifiers, mode=MODES)


def test_perceptron():
    assert_same_outcomes(datasets(), classifier=PERCEPTRONS.map(" ".join), mode=MODES)


def test_perceptron_with_a_numeric_class():
    data = with_numeric_class(datasets())
    assert_same_outcomes(data, classifier=PERCEPTRONS.map(" ".join), mode=MODES)


@pytest.mark.parametrize("settings", ["-N 40", "-N 200", "-N 200 -V 20"])
def test_a_linear_output_that_diverges_starts_again(settings):
    data = wb.load_wisconsin().take(range(50)).keep([0, 1, 2]).with_class("cell_shape")
    classifier = f"MultilayerPerceptron -H 0 -I -L 1 {settings}"
    with pytest.raises(wb.TrainingError):
        wb.run(data, classifier=f"{classifier} -R", engine="native")
    wb.diff(data, classifier=classifier).assert_agree()


def test_values_at_the_limits_of_a_double():
    data = datasets(EXTREME_VALUES, most_columns=2)
    assert_same_outcomes(data, 0.5, classifier=CLASSIFIERS.map(" ".join), mode=MODES)


def test_searches():
    assert_same_outcomes(datasets(least_rows=5), evaluator=WRAPPERS, search=SEARCHES)


def test_selection_inside_each_fold():
    assert_same_outcomes(
        datasets(most_columns=3, least_rows=8),
        0.5,
        evaluator=WRAPPERS,
        search=SEARCHES,
        classifier=CLASSIFIERS.map(" ".join),
        mode=MODES,
    )


@pytest.mark.parametrize("start", ["last", "1,last", "1,1", "1,2,last", "first-last"])
@pytest.mark.parametrize("patience", [1, 2, 3])
def test_a_start_list_with_repeats_or_the_class_counts_as_larger(start, patience):
    # Every subset ties under ZeroR, so the size of the best alone decides how far a search goes.
    data = wb.load_wisconsin().take(range(30))
    search = f"BestFirst -D 2 -N {patience} -P {start}"
    wb.diff(data, evaluator="WrapperSubsetEval", search=search).assert_agree()


def test_too_few_rows_with_a_class_are_refused_before_any_sample_is_drawn():
    values = np.column_stack([np.arange(8), [0, 1, 0, 1, *[np.nan] * 4]])
    attributes = [wb.Attribute("x"), wb.Attribute("class", "nominal", ("a", "b"))]
    data = wb.Dataset(attributes, values, [9] * 4 + [0.01] * 4)
    for engine in ("weka", "native"):
        with pytest.raises(wb.TrainingError):
            wb.fit(data, classifier="ZeroR", evaluator="WrapperSubsetEval", engine=engine)


@pytest.mark.parametrize("seed", [13, 14, 19, 20])
def test_a_failure_in_a_run_that_weka_never_reaches_is_no_failure(seed):
    # A fold fails if it trains on neither weighted row. With these seeds only a later run has one.
    weights = np.zeros(20)
    weights[:2] = 1
    data = replace(wb.load_wisconsin().take(range(20)).keep([0, 9]), weights=weights)
    evaluator = f"WrapperSubsetEval -B MultilayerPerceptron -F 2 -T 9 -R {seed} -- -N 1 -R"
    wb.diff(data, evaluator=evaluator).assert_agree()
