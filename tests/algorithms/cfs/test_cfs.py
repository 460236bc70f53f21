"""CfsSubsetEval against the real JVM."""

import numpy as np
import pytest
from hypothesis import strategies as st

import wekabridge as wb
from both_engines import MODES, assert_same_outcomes, options
from samples.awkward import datasets, nominal
from samples.numeric_class import unweighted, with_numeric_class

EVALUATORS = options(["-M"], ["-L"], ["-Z -P 2 -E 2", "-P 1 -E 1"]).map("CfsSubsetEval {}".format)
STARTS = ["-P 1", "-P first-2"]
SEARCHES = st.one_of(
    options(["-D 0", "-D 2"], ["-N 1"], STARTS).map("BestFirst {}".format),
    options(["-B"], ["-C"], ["-R", "-R -N 1"], STARTS).map("GreedyStepwise {}".format),
)


def either_class(**limits):
    return datasets(**limits) | with_numeric_class(datasets(**limits))


def test_on_awkward_data():
    data = unweighted(either_class(most_columns=8))
    assert_same_outcomes(data, evaluator=EVALUATORS, search=SEARCHES)


def test_before_a_classifier():
    assert_same_outcomes(
        unweighted(either_class(least_rows=8)),
        evaluator=EVALUATORS,
        search=SEARCHES,
        classifier=st.just("ZeroR"),
        mode=MODES,
    )


@pytest.mark.parametrize("is_numeric", [False, True])
@pytest.mark.parametrize("search", ["BestFirst -D 2", "BestFirst -D 0", "GreedyStepwise -R"])
def test_on_many_attributes_that_all_tell_of_the_class(search, is_numeric):
    random = np.random.default_rng(3)
    classes = random.integers(0, 3, 200)
    values = classes[:, None] + random.normal(size=(200, 40)) * np.linspace(0.7, 3, 40)
    values[random.random(values.shape) < 0.05] = np.nan
    values[:, 7] = classes
    attributes = [wb.Attribute(f"a{index}") for index in range(40)]
    attributes[7] = wb.Attribute("class") if is_numeric else nominal("class", 3)
    data = wb.Dataset(attributes, values, class_index=7)
    wb.diff(data, evaluator="CfsSubsetEval", search=search).assert_agree()
