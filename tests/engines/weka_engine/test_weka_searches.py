import math
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from plain_java import in_java
from wekabridge import TrainingError
from wekabridge.api import make_pipeline, make_selector
from wekabridge.engines.weka import WekaEngine
from wekabridge.specs import SuppliedTest
from wekabridge_arff import Attribute, Dataset

WRAPPER = "weka.attributeSelection.WrapperSubsetEval -B NaiveBayes -F 2"
CFS = "weka.attributeSelection.CfsSubsetEval"


def fresh_merits(data, words, subsets):
    from jpype import JClass, JLong

    from wekabridge.java.instances import to_instances

    evaluator = JClass("weka.attributeSelection.ASEvaluation").forName(words[0], words[1:])
    evaluator.buildEvaluator(to_instances(data))
    masks = [sum(1 << data.index_of(name) for name in subset) for subset in subsets]
    bits = JClass("java.util.BitSet")
    return [float(evaluator.evaluateSubset(bits.valueOf(JLong[:]([mask])))) for mask in masks]


EVERY = ("width", "glaze", "noise", "height")


@pytest.mark.parametrize("evaluator", [WRAPPER, CFS])
@pytest.mark.parametrize(
    ("search", "start", "second"),
    [
        ("BestFirst", (), ("width",)),
        ("BestFirst -D 0", EVERY, EVERY[1:]),
        ("BestFirst -D 2 -P 2,3 -S 0", ("glaze",), ("width", "glaze")),
        ("GreedyStepwise", (), ("width",)),
        ("GreedyStepwise -B -R", EVERY, EVERY[1:]),
        ("GreedyStepwise -B -P 1,4-5", ("width", "noise", "height"), ("noise", "height")),
    ],
)
def test_a_trace_has_each_subset_once_with_its_merit(
    engine, unweighted, evaluator, search, start, second
):
    selection = engine.select(
        unweighted, make_selector(unweighted, evaluator, search), detailed=True
    )
    subsets = [step.subset for step in selection.trace]
    assert subsets[:2] == [start, second]
    assert len(set(subsets)) == len(subsets)
    merits = [step.merit for step in selection.trace]
    assert merits == in_java(fresh_merits, unweighted, evaluator.split(), subsets, math="portable")
    assert math.isnan(selection.merit) if "-R" in search else selection.merit in merits


def test_only_a_detailed_run_traces_a_very_long_cfs_search(engine):
    values = np.random.RandomState(0).randint(2, size=(30, 601))
    data = Dataset([Attribute(f"a{i}", "nominal", ("n", "y")) for i in range(601)], values)
    selector = make_selector(data, CFS, "BestFirst -N 25")
    plain, detailed = engine.select(data, selector), engine.select(data, selector, detailed=True)
    assert (plain.trace, plain.selected) == ((), detailed.selected)
    assert len(detailed.trace) > 10_000


def test_a_greedy_ranking_lists_its_moves(engine, mixed):
    selector = make_selector(mixed, WRAPPER, "GreedyStepwise -R -N 2")
    selection = engine.select(mixed, selector, detailed=True)
    merits = {frozenset(step.subset): step.merit for step in selection.trace}
    moves = [name for name, _ in selection.ranking]
    assert len(merits) == 1 + 4 + 3 + 2 + 1
    assert [score for _, score in selection.ranking] == [
        merits[frozenset(moves[:count])] for count in range(1, 5)
    ]
    assert selection.selected == tuple(moves[:2])


def test_a_pipeline_with_unequal_weights_traces_the_rows_it_resampled(engine, mixed):
    # GreedyStepwise's merit is WEKA's own, while its trace is worked out afterwards.
    pipeline = make_pipeline(mixed, "NaiveBayes", WRAPPER, "GreedyStepwise")
    selection = engine.evaluate(mixed, pipeline, SuppliedTest(mixed), detailed=True).selection
    assert {step.subset: step.merit for step in selection.trace}[selection.selected] == (
        selection.merit
    )
    assert selection.merit != engine.select(mixed, pipeline.selector).merit


def test_a_ranking_that_weka_would_never_finish_is_stopped(engine, wisconsin):
    # ZeroR never predicts one of the classes, whose F-measure is then NaN.
    selector = make_selector(wisconsin, "WrapperSubsetEval -E f-meas", "GreedyStepwise -R")
    with pytest.raises(TrainingError, match="merit of NaN"):
        engine.select(wisconsin, selector)
    assert engine.select(wisconsin, make_selector(wisconsin, CFS, "GreedyStepwise -R")).ranking


def test_new_attributes_have_names_but_no_columns(engine, wisconsin):
    pipeline = make_pipeline(wisconsin, "NaiveBayes", "PrincipalComponents", "Ranker -N 2")
    model = engine.fit(wisconsin, pipeline)
    assert (len(model.selection.selected), model.selection.indices) == (2, ())
    assert (model.selected, model.parameters) == (wisconsin.predictors, None)
    assert engine.predict(model, wisconsin).shape == (200, 2)


def test_searches_in_several_threads_keep_their_own_traces_and_progress(wisconsin):
    def search(size):
        seen, data = [], wisconsin.take(range(size))
        engine = WekaEngine(math="portable", progress=seen.append)
        selection = engine.select(data, make_selector(data, WRAPPER, "BestFirst -N 12"))
        assert (seen[-1].unit, seen[-1].done) == ("subsets", len(selection.trace))
        return selection.trace

    sizes = [100, 140, 160]
    with ThreadPoolExecutor(3) as pool:
        together = list(pool.map(search, sizes))
    assert together == list(map(search, sizes))
    assert len(set(together)) == 3
