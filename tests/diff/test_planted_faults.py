"""The tester is tested: a fault planted at each stage is reported at that stage."""

import copy
from dataclasses import replace

import numpy as np
import pytest

import wekabridge as wb
from wekabridge.diff import compare
from wekabridge.diff import data as data_check
from wekabridge.engines.native import NativeEngine
from wekabridge.engines.weka import WekaEngine

DATA = wb.load_wisconsin().take(range(90)).keep([0, 1, 5, 9])
CONFIG = {"classifier": "NaiveBayes", "evaluator": "WrapperSubsetEval -B NaiveBayes", "folds": 3}


def one_ulp_up(value):
    return np.nextafter(value, np.inf)


def plant(result, **changes):
    vars(result).update(changes)


def swap_training_rows(run):
    rows = run.folds[1].train_rows
    rows[[3, 4]] = rows[[4, 3]]


def nudge_merit(run):
    step = run.folds[2].selection.trace[1]
    plant(step, merit=one_ulp_up(step.merit))


def swap_steps(run):
    start, first, second, *rest = run.folds[0].selection.trace
    plant(run.folds[0].selection, trace=(start, second, first, *rest))


def drop_last_step(run):
    plant(run.folds[0].selection, trace=run.folds[0].selection.trace[:-1])


def nudge_mean(run):
    means = run.folds[1].model.parameters.estimators[0].means
    means[1] = one_ulp_up(means[1])


def drop_estimator(run):
    parameters = run.folds[0].model.parameters
    plant(parameters, estimators=parameters.estimators[:-1])


def nudge_probability(run):
    run.predictions.probabilities[41, 1] = one_ulp_up(run.predictions.probabilities[41, 1])


def nudge_kappa(run):
    plant(run.summary, kappa=one_ulp_up(run.summary.kappa))


def lose_roc_area(run):
    plant(run.by_class[1], roc_area=float("nan"))


def miscount(run):
    run.confusion[0, 1] += 1


FAULTS = [
    (swap_training_rows, "folds", "fold 2, training rows, position 4", None),
    (nudge_merit, "merits", "fold 3, step 2, subset {clump_thickness}", 1),
    (swap_steps, "merits", "fold 1, subset at step 2", None),
    (drop_last_step, "merits", "fold 1, number of subsets", None),
    (nudge_mean, "parameters", "].means[1]", 1),
    (drop_estimator, "parameters", "fold 1, model.estimators", None),
    (nudge_probability, "probabilities", "row 42, class malignant", 1),
    (nudge_kappa, "measures", "summary, kappa", 1),
    (lose_roc_area, "measures", "class malignant, roc_area", None),
    (miscount, "measures", "benign classified as malignant", ...),
]


@pytest.fixture(scope="module")
def sound():
    return wb.diff(DATA, **CONFIG)


def test_without_a_fault_every_stage_compares_something_and_agrees(sound):
    sound.assert_agree()
    assert [check.stage for check in sound.checks if check.compared] == [
        *("data", "folds", "merits", "selection", "parameters", "probabilities", "measures")
    ]


@pytest.mark.parametrize(("fault", "stage", "where", "ulps"), FAULTS)
def test_a_fault_is_reported_at_its_stage(sound, fault, stage, where, ulps):
    fault(run := copy.deepcopy(sound.candidate))
    comparison = compare(sound.reference, run)
    assert not comparison
    assert [check.stage for check in comparison.checks if check.differing] == [stage]
    assert where in comparison.first_difference.where
    assert ulps in (..., comparison.first_difference.ulps)


def test_the_earliest_of_several_faults_is_first(sound):
    run = copy.deepcopy(sound.candidate)
    for fault in (nudge_kappa, nudge_merit, nudge_probability):
        fault(run)
    with pytest.raises(AssertionError, match=r"part at the merits.\n.*fold 3(.*\n){3}.* 1 ulp\n"):
        compare(sound.reference, run).assert_agree()


def test_a_wrong_tie_is_reported_at_the_selection(monkeypatch):
    twin = replace(DATA.attributes[1], name="twin")
    twins = wb.Dataset((DATA.attributes[1], twin, DATA.class_attribute), DATA.values[:, [1, 1, 3]])

    def last_tie_wins(self, *arguments, **keywords):
        selection = select(self, *arguments, **keywords)
        assert selection.trace[1].merit == selection.trace[2].merit == selection.merit
        return replace(selection, selected=("twin",), indices=(1,))

    select = NativeEngine.select
    monkeypatch.setattr(NativeEngine, "select", last_tie_wins)
    first = wb.diff(twins, evaluator="WrapperSubsetEval -B NaiveBayes -- -D")
    assert first.first_difference.stage == "selection"
    assert first.first_difference.reference == ("cell_size",)


def test_a_writer_that_loses_a_bit_is_reported_at_the_data(monkeypatch):
    def lossy_write(data, path):
        values = data.values.copy()
        values[17, 1] = one_ulp_up(values[17, 1])
        wb.write(replace(data, values=values), path)

    monkeypatch.setattr(data_check, "write", lossy_write)
    first = wb.diff(DATA, classifier="ZeroR").first_difference
    assert (first.stage, first.where, first.ulps) == ("data", "data, row 18, cell_size", 1)


def refuse(*_, **__):
    raise wb.TrainingError("too awkward")


@pytest.mark.parametrize(
    ("engine", "side"), [(WekaEngine, "reference"), (NativeEngine, "candidate")]
)
def test_one_engine_failing_is_a_difference(monkeypatch, engine, side):
    monkeypatch.setattr(engine, "evaluate", refuse)
    first = wb.diff(DATA, classifier="ZeroR").first_difference
    assert (first.stage, getattr(first, side)) == ("training", "fails: too awkward")


def test_both_engines_failing_is_an_error(monkeypatch):
    for engine in (WekaEngine, NativeEngine):
        monkeypatch.setattr(engine, "evaluate", refuse)
    with pytest.raises(wb.TrainingError):
        wb.diff(DATA, classifier="ZeroR")


def test_runs_without_their_models_are_not_passed_as_equal():
    run = wb.run(DATA, classifier="ZeroR", engine="native")
    with pytest.raises(ValueError, match="detailed"):
        compare(run, run)
