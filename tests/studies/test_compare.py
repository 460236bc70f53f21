"""``compare`` against WEKA's own Experimenter, and its folder."""

import json
from dataclasses import replace

import numpy as np
import pytest

import experimenter
import wekabridge as wb
from plain_java import in_java
from samples.orchard import orchard
from wekabridge.report.experiment import mark
from wekabridge.studies.compare.contest import Contest
from wekabridge.studies.compare.measures import measures_for

ZERO_R, BAYES = "weka.classifiers.rules.ZeroR", "weka.classifiers.bayes.NaiveBayes"
# The perceptron sees the order of its training rows, where NaiveBayes would hardly notice it.
PERCEPTRON = "weka.classifiers.functions.MultilayerPerceptron -N 15 -H 2"
CLASSIFIERS = {
    "nominal": [BAYES, ZERO_R, PERCEPTRON, "weka.classifiers.rules.JRip"],
    "numeric": [ZERO_R, PERCEPTRON, "weka.classifiers.lazy.LWL"],
}
SMALL = {"repeats": 2, "folds": 3, "jobs": 1}


def awkward(kind):
    """Two data sets. The second has weights, rows with no class, and a class that folds lack."""
    plain, odd = orchard(93), orchard(50, seed=1)
    values = odd.values.copy()
    values[np.flatnonzero(values[:, -1] == 1)[3:], -1] = 0
    values[::17, -1] = np.nan
    odd = replace(odd, values=values, weights=0.5 + np.arange(50) % 3, relation="odd")
    if kind == "nominal":
        return [plain, odd]
    return [each.keep([0, 2, 3, 4, 1]).with_class("mass") for each in (plain, odd)]


def in_experimenter(folder, data, classifiers, columns, repeats, folds, positive=0):
    files = [folder / f"{number}.arff" for number in range(len(data))]
    for each, file in zip(data, files, strict=True):
        wb.write(each, file)

    def analysed():
        in_full, saved = experimenter.run_experiment(files, classifiers, repeats, folds, positive)
        found = {column: experimenter.analyse(in_full, column) for column in columns}
        for column, standings in found.items():
            for each, shown in zip(standings, experimenter.analyse(saved, column), strict=True):
                each["mark"] = shown["mark"]  # The Analyse tab reads the saved file.
        return found

    return in_java(analysed)


def assert_as_the_experimenter(found, expected):
    scale = 100 if found.measure.is_count else 1
    for ours, theirs in zip(found.results, expected, strict=True):
        where = f"{found.measure.name} of {ours.classifier} on {ours.data}"
        # A percentage and 100 times a fraction round differently. All else has the same bits.
        tolerance = 4e-16 if found.measure.is_count else 0
        np.testing.assert_allclose(scale * ours.scores, theirs["scores"], tolerance, err_msg=where)
        np.testing.assert_array_equal(ours.printed, (theirs["mean"], theirs["deviation"]), where)
        assert ours.p_value == pytest.approx(theirs["p_value"], rel=1e-8, abs=1e-14), where
        assert mark(found, ours, "") == theirs["mark"], where


@pytest.fixture(scope="module", params=["nominal", "numeric"])
def reference(request, tmp_path_factory):
    kind = request.param
    classifiers, columns = CLASSIFIERS[kind], [m.column for m in measures_for(kind)]
    folder = tmp_path_factory.mktemp(kind)
    return kind, classifiers, in_experimenter(folder, awkward(kind), classifiers, columns, 3, 5, 1)


@pytest.mark.parametrize("engine", ["auto", "weka"])
def test_every_score_and_verdict_is_the_experimenter_s(reference, engine):
    kind, classifiers, expected = reference
    jobs = 1 if engine == "auto" else 2
    found = wb.compare(
        awkward(kind), classifiers, repeats=3, folds=5, positive="apple", engine=engine, jobs=jobs
    )
    first, *_, last = found.table[0]
    assert (*first.engines, *last.engines) == ("native" if engine == "auto" else "weka", "weka")
    for column, standings in expected.items():
        assert_as_the_experimenter(found.by(column), standings)
    assert {each["mark"] for column in expected.values() for each in column} == {"v", "", "*"}


def test_filters_and_selection_are_fitted_in_each_fold(tmp_path):
    binning = "weka.filters.supervised.attribute.Discretize"
    evaluator = "weka.attributeSelection.InfoGainAttributeEval"
    search = "weka.attributeSelection.Ranker -N 1"
    nested = [
        f"weka.classifiers.meta.FilteredClassifier -F {binning} "
        "-W weka.classifiers.meta.AttributeSelectedClassifier -- "
        f'-E {evaluator} -S "{search}" -W {each}'
        for each in (ZERO_R, BAYES)
    ]
    column = "Mean_absolute_error"
    expected = in_experimenter(tmp_path, [orchard()], nested, [column], 2, 3)[column]
    stages = {"filters": [binning], "evaluator": evaluator, "search": search}
    found = wb.compare(orchard(), [ZERO_R, BAYES], measure=column, **stages, **SMALL)
    assert_as_the_experimenter(found, expected)


def test_a_lower_error_is_a_win():
    found = wb.compare(orchard(), [ZERO_R, BAYES, ZERO_R], **SMALL)
    for measure in ("accuracy", "error_rate", "mean_absolute_error"):
        assert found.by(measure).tallies == [(0, 1, 0), (1, 0, 0), (0, 1, 0)]
    assert wb.compare(orchard(), [BAYES, ZERO_R], **SMALL).tallies[1] == (0, 0, 1)
    strict = wb.compare(orchard(), [BAYES, ZERO_R], significance=1e-12, **SMALL)
    assert strict.tallies[1] == (0, 1, 0)


def test_folds_with_no_score_are_counted():
    """ZeroR never predicts a rare class, so its precision is 0/0."""
    found = wb.compare(awkward("nominal")[1], [BAYES, ZERO_R], positive="apple", **SMALL)
    assert not found.notes
    assert "6 of 6 folds are left out" in found.by("precision").notes[-1]


def test_auto_turns_to_weka_for_data_that_only_weka_takes():
    data = orchard()
    heavy = replace(data.attributes[1], weight=2.0)
    data = replace(data, attributes=(data.attributes[0], heavy, *data.attributes[2:]))
    assert wb.compare(data, [BAYES], **SMALL).results[0].engines == ("weka",)
    with pytest.raises(wb.UnsupportedError, match=r"orchard: .*attribute weights"):
        wb.compare(data, [BAYES], engine="native", **SMALL)


def test_data_sets_of_one_name_are_told_apart():
    found = wb.compare([orchard(), orchard(seed=1), orchard()], [BAYES], **SMALL)
    assert [each.data for each in found.results] == ["orchard", "orchard (2)", "orchard (3)"]
    first, second, third = (each.scores.tolist() for each in found.results)
    assert first == third != second
    named = wb.compare({"mine": wb.to_frame(orchard())}, [BAYES], **SMALL)
    assert (named.results[0].data, named.results[0].scores.tolist()) == ("mine", first)


def test_a_folder_spares_only_the_work_that_it_holds(tmp_path, monkeypatch):
    data, classifiers, more = [orchard(), orchard(seed=1)], [ZERO_R, BAYES], SMALL | {"repeats": 3}
    unbroken = wb.compare(data, classifiers, measure="kappa", **more)
    wb.compare(data[0], [BAYES], out=tmp_path, **SMALL)
    ran, repeats = [], Contest.repeats

    def noting(contest, seeds, jobs):
        ran.append((contest.name, contest.pipeline.classifier.short_name, seeds))
        return repeats(contest, seeds, jobs)

    monkeypatch.setattr(Contest, "repeats", noting)
    for _ in range(2):
        resumed = wb.compare(data, classifiers, measure="kappa", out=tmp_path, **more)
        assert resumed.to_frame().equals(unbroken.to_frame())
    assert ran == [
        ("orchard", "ZeroR", [1, 2, 3]),
        ("orchard", "NaiveBayes", [3]),
        ("orchard (2)", "ZeroR", [1, 2, 3]),
        ("orchard (2)", "NaiveBayes", [1, 2, 3]),
    ]
    again = wb.compare(data[0], [BAYES], out=tmp_path, engine="weka", **SMALL)
    assert again.results[0].engines == ("weka",)


def test_a_folder_of_other_settings_or_with_damage_is_refused(tmp_path):
    wb.compare(orchard(), [ZERO_R], out=tmp_path, math="portable", **SMALL)
    resumed = wb.compare(orchard(), [ZERO_R], out=tmp_path, **SMALL)
    assert resumed.contests[0][0].engines.math == "portable"
    with pytest.raises(wb.DataError, match="folds 3, not 10"):
        wb.compare(orchard(), [ZERO_R], out=tmp_path)
    with pytest.raises(wb.DataError, match="wekabridge-compare"):
        wb.stability(out=tmp_path)
    lines = tmp_path / "repeats.jsonl"
    first, second = map(json.loads, lines.read_text().splitlines())
    second["figures"]["kappa"].pop()
    lines.write_text(f"{json.dumps(first)}\n{json.dumps(second)}\n")
    with pytest.raises(wb.DataError, match="line 2"):
        wb.compare(orchard(), [ZERO_R], out=tmp_path, **SMALL)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"classifiers": []}, "baseline"),
        ({"data": []}, "one data set"),
        ({"repeats": 0}, "repeats"),
        ({"folds": 91}, "orchard: 91 folds"),
        ({"seed": 2**31 - 1}, "32-bit"),
        ({"significance": 5}, "between 0 and 1"),
        ({"measure": "kapa"}, "Did you mean kappa"),
        ({"measure": "correlation"}, "orchard has a nominal class"),
        ({"data": [orchard(), awkward("numeric")[1]]}, "odd has a numeric class"),
        ({"positive": "plum"}, "orchard: There is no class 'plum'"),
        ({"classifiers": ["OneR"], "engine": "native"}, "does not implement OneR"),
        ({"classifiers": ["M5P"]}, "orchard: M5P cannot"),
        ({"engine": "both"}, "engine is"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_settings_are_refused(settings, message):
    with pytest.raises(wb.InputError, match=message):
        wb.compare(**{"data": orchard(), "classifiers": [ZERO_R], **SMALL, **settings})
