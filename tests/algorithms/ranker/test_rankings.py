"""Ranker, and the evaluators of single attributes, against the real JVM."""

from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from hypothesis import strategies as st

import wekabridge as wb
from both_engines import MODES, assert_same_outcomes, options
from samples.awkward import COLUMN_VALUES, EXTREME_VALUES, datasets
from samples.numeric_class import unweighted, with_numeric_class
from samples.orchard import orchard

BY_COUNTS = st.one_of(
    options(["-M"], ["-B"]).map("InfoGainAttributeEval {}".format),
    options(["-M"]).map("GainRatioAttributeEval {}".format),
    options(["-M"]).map("SymmetricalUncertAttributeEval {}".format),
)
RANKERS = options(["-N 0", "-N 2", "-N 99"], ["-T 0", "-T 0.2"], ["-P 1", "-P last,first"]).map(
    "Ranker {}".format
)


def test_scores_from_counts():
    data = unweighted(datasets(COLUMN_VALUES | EXTREME_VALUES, most_columns=7))
    assert_same_outcomes(data, 0.6, evaluator=BY_COUNTS, search=RANKERS)


def test_correlations():
    data = datasets(COLUMN_VALUES | EXTREME_VALUES, most_columns=7)
    evaluator = st.just("CorrelationAttributeEval")
    assert_same_outcomes(data | with_numeric_class(data), evaluator=evaluator, search=RANKERS)


@pytest.mark.parametrize("class_name", ["many", "x5"])
def test_correlations_of_more_columns_and_labels_than_a_vector_holds(class_name):
    random = np.random.default_rng(0)
    values = np.column_stack([random.integers(11, size=(70, 2)), random.normal(size=(70, 19))])
    values[random.random(values.shape) < 0.05] = np.nan
    nominal = [wb.Attribute(name, "nominal", tuple("abcdefghijk")) for name in ("many", "more")]
    data = wb.Dataset([*nominal, *(wb.Attribute(f"x{n}") for n in range(19))], values)
    config = {"evaluator": "CorrelationAttributeEval", "search": "Ranker"}
    wb.diff(data.with_class(class_name), **config).assert_agree()


def test_a_ranking_before_a_classifier():
    assert_same_outcomes(
        unweighted(datasets(least_rows=8)),
        0.6,
        evaluator=BY_COUNTS | st.just("CorrelationAttributeEval"),
        search=RANKERS,
        classifier=st.just("NaiveBayes"),
        mode=MODES,
    )


def test_a_ranking_in_each_fold():
    config = {"evaluator": "GainRatioAttributeEval", "search": "Ranker", "folds": 3}
    wb.diff(wb.load_wisconsin(), **config).assert_agree()


@pytest.mark.parametrize(
    ("evaluator", "search"),
    [("InfoGainAttributeEval", "BestFirst"), ("CfsSubsetEval", "Ranker")],
)
@pytest.mark.parametrize("classifier", [{}, {"classifier": "NaiveBayes"}])
def test_an_unsuited_search_gets_the_same_message_on_both_engines(evaluator, search, classifier):
    messages = set()
    for engine in ("weka", "native"):
        with pytest.raises(wb.SpecError, match="so it needs") as refusal:
            (wb.run if classifier else wb.select)(
                orchard(), evaluator=evaluator, search=search, engine=engine, **classifier
            )
        messages.add(str(refusal.value))
    assert len(messages) == 1


@pytest.mark.parametrize("engine", ["weka", "native"])
@pytest.mark.parametrize("job", [wb.select, partial(wb.fit, classifier="ZeroR")])
def test_row_weights_are_refused(engine, job):
    data = replace(orchard(40), weights=np.arange(40) % 3 + 1.0)
    with pytest.raises(wb.TrainingError, match="weights"):
        job(data, evaluator="InfoGainAttributeEval", search="Ranker", engine=engine)
