"""WeightedNaiveBayes against arithmetic, against plain NaiveBayes, and across the engines."""

import math
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

import wekabridge as wb
from wekabridge.algorithms.weighted_naive_bayes.information import information_weights
from wekabridge.studies.weighted_coding import coded_wisconsin

NAN = math.nan
ENGINES = ["native", "weka"]
WISCONSIN = wb.load_wisconsin()

SMALL = wb.Dataset(
    [
        wb.Attribute("size"),
        wb.Attribute("shape", "nominal", ("round", "ragged")),
        wb.Attribute("class", "nominal", ("no", "yes")),
    ],
    [
        [1, 0, 0],  # weighs (2 + 1) / 2 = 1.5
        [3, 1, 0],  # (2 + 7) / 2 = 4.5
        [8, NAN, 0],  # 9
        [9, 1, 1],  # (9 + 7) / 2 = 8
        [4, 0, 1],  # (9 + 1) / 2 = 5
        [NAN, NAN, 1],  # 1, for want of values
        [5, 1, NAN],  # left out, for want of a class
    ],
)
SMALL_TABLE = "-V size 1-3 2 -V size 4-10 9 -V shape round 1 -V shape ragged 7"


def probabilities(train, classifier, engine="native", test=None):
    test = train if test is None else test
    result = wb.run(train, classifier=classifier, test=test, engine=engine)
    return result.predictions.probabilities


def table_for(data, *ranges):
    entries = (f'-V {name} "{r}" {w}' for name in data.names[:-1] for r, w in ranges)
    return " ".join(entries)


@pytest.mark.parametrize("engine", ENGINES)
def test_worked_example(engine):
    classifier = f"WeightedNaiveBayes {SMALL_TABLE}"
    learned = wb.fit(SMALL, classifier=classifier, engine=engine).parameters
    size, shape = learned.estimators
    assert learned.class_counts.tolist() == [1 + 1.5 + 4.5 + 9, 1 + 8 + 5 + 1]
    assert size.cuts.tolist() == [3.5]
    assert size.counts.tolist() == [[1 + 1.5 + 4.5, 1 + 9], [1, 1 + 8 + 5]]
    assert shape.counts.tolist() == [[1 + 1.5, 1 + 4.5], [1 + 5, 1 + 8]]

    no = Fraction(16, 31) * Fraction(10, 17) * Fraction(11, 16)
    yes = Fraction(15, 31) * Fraction(14, 15) * Fraction(9, 15)
    (large_ragged,) = probabilities(SMALL, classifier, engine, SMALL.take([3]))
    assert large_ragged[1] == pytest.approx(float(yes / (no + yes)), rel=1e-14)


def test_worked_example_unsmoothed():
    found = probabilities(SMALL, f"WeightedNaiveBayes -U {SMALL_TABLE}")
    no = Fraction(15, 29) * Fraction(9, 15) * Fraction(9, 12)
    yes = Fraction(14, 29) * Fraction(13, 13) * Fraction(8, 13)
    assert found[3, 1] == pytest.approx(float(yes / (no + yes)), rel=1e-14)
    # No small case is a yes, which smoothing alone would leave possible.
    assert found[0, 1] < 1e-70
    assert found[5, 1] == pytest.approx(14 / 29, rel=1e-14)


def test_unsmoothed_survives_a_class_with_no_known_value():
    found = probabilities(SMALL.take([0, 1, 5]), f"WeightedNaiveBayes -U {SMALL_TABLE}")
    no, yes = 6 / 7 * 1 * 1.5 / 6, 1 / 7 * 0.5 * 0.5
    assert found[0, 1] == pytest.approx(yes / (no + yes))


def test_a_rows_own_weight_multiplies():
    heavier = replace(SMALL, weights=[2, 1, 1, 0.5, 1, 3, 1])
    model = wb.fit(heavier, classifier=f"WeightedNaiveBayes {SMALL_TABLE}", engine="native")
    assert model.parameters.class_counts.tolist() == [1 + 3 + 4.5 + 9, 1 + 4 + 5 + 3]


@pytest.mark.parametrize("engine", ENGINES)
def test_weights_of_one_give_plain_naive_bayes(engine, tmp_path):
    coded = coded_wisconsin()
    wb.write_weights_template(WISCONSIN, tmp_path / "ones.csv")
    for data, options, plain in [
        (coded, table_for(coded, ("low", 1), ("high", 1)), "NaiveBayes"),
        (WISCONSIN, f'-W "{tmp_path.as_posix()}/ones.csv"', "NaiveBayes -D"),
        (WISCONSIN, "-N " + table_for(WISCONSIN, ("any", 1)), "NaiveBayes"),
    ]:
        weighted = probabilities(data, f"WeightedNaiveBayes {options}", engine)
        assert np.array_equal(weighted, probabilities(data, plain, engine))


def test_other_equal_weights_change_only_the_smoothing():
    coded = coded_wisconsin()
    ones, threes = (table_for(coded, ("low", w), ("high", w)) for w in (1, 3))
    weighted = probabilities(coded, f"WeightedNaiveBayes {threes}")
    thrice = coded.take(np.tile(np.arange(len(coded)), 3))
    assert np.array_equal(weighted, probabilities(thrice, "NaiveBayes", test=coded))
    assert not np.array_equal(weighted, probabilities(coded, "NaiveBayes"))
    assert np.array_equal(
        probabilities(coded, f"WeightedNaiveBayes -U {threes}"),
        probabilities(coded, f"WeightedNaiveBayes -U {ones}"),
    )


def test_information_weights_by_arithmetic():
    header = [wb.Attribute("a", "nominal", tuple("pqrs")), SMALL.class_attribute]
    rows = [[0, 0]] * 5 + [[1, 0], [1, 1]] + [[2, 1]] + [[NAN, 0]] * 2

    def divergence(no, yes):
        shares = [(no + 0.8) / (no + yes + 1), (yes + 0.2) / (no + yes + 1)]
        return sum(s * math.log(s / prior) for s, prior in zip(shares, (0.8, 0.2), strict=True))

    raw = [divergence(5, 0), divergence(1, 1), divergence(0, 1), 0]
    (found,) = information_weights(wb.Dataset(header, rows), {})
    assert found.weights.tolist() == [round(1 + 9 * each / max(raw), 2) for each in raw]


def test_values_that_say_nothing_all_weigh_one():
    header = [wb.Attribute("a", "nominal", ("p", "q")), SMALL.class_attribute]
    rows = [[0, 0], [0, 0], [0, 1]] * 7 + [[1, 0], [1, 0], [1, 1]] * 3
    (found,) = information_weights(wb.Dataset(header, rows), {})
    assert found.weights.tolist() == [1, 1]


def test_each_fold_learns_from_its_training_rows_alone():
    result = wb.run(WISCONSIN, classifier="WeightedNaiveBayes", folds=3, engine="native")
    for fold in result.folds:
        train, test = WISCONSIN.take(fold.train_rows), WISCONSIN.take(fold.test_rows)
        alone = probabilities(train, "WeightedNaiveBayes", test=test)
        assert np.array_equal(result.predictions.probabilities[fold.test_rows], alone)


def awkward_data():
    """Three classes first in the row, fractional weights, and gaps in values and classes."""
    random = np.random.RandomState(7)
    classes = random.randint(3, size=200)
    values = np.column_stack(
        [
            classes,
            (classes + random.normal(size=200)).round(2),
            (classes + (random.rand(200) < 0.3)) % 3,
            random.rand(200),
        ]
    )
    values[random.rand(200, 4) < 0.08] = NAN
    attributes = [
        wb.Attribute("class", "nominal", tuple("abcd")),
        wb.Attribute("signal"),
        wb.Attribute("Center", "nominal", ("J48", "-V", "--")),
        wb.Attribute("noise"),
    ]
    return wb.Dataset(attributes, values, random.uniform(0.2, 3, 200), class_index=0)


AWKWARD_TABLE = (
    '-V signal "< 1" 1.1 -V signal 1 10 -V signal "> 1 and <= 1.00000001" 2 '
    '-V signal "> 1.00000001" 7.7 -V noise any 3 '
    "-V Center J48 2.5 -V Center -V 9 -V Center -- 4"
)


@pytest.mark.parametrize("options", ["", "-N", AWKWARD_TABLE, f"-N {AWKWARD_TABLE}"])
def test_engines_agree(options):
    wb.diff(awkward_data(), classifier=f"WeightedNaiveBayes {options}", folds=3).assert_agree()


@pytest.mark.parametrize("options", ["", table_for(WISCONSIN, ("1-3", 2), ("4-10", 9))])
def test_engines_agree_after_selection(options):
    comparison = wb.diff(
        WISCONSIN.take(range(200)),
        classifier=f"WeightedNaiveBayes {options}",
        evaluator="WrapperSubsetEval -B NaiveBayes -F 2 -T -1 -- -D",
        search="GreedyStepwise",
        split=70,
    )
    comparison.assert_agree()
    assert 0 < len(comparison.reference.selection.selected) < 9


def test_engines_agree_with_no_attributes():
    wb.diff(SMALL.keep([2]), classifier="WeightedNaiveBayes", folds=2).assert_agree()


@pytest.mark.parametrize(("engine", "name"), [("native", "m.json"), ("weka", "m.model")])
def test_a_saved_model_predicts_the_same(engine, name, tmp_path):
    classifier = f"WeightedNaiveBayes {SMALL_TABLE}"
    model = wb.fit(SMALL, classifier=classifier, engine=engine)
    wb.save_model(model, tmp_path / name)
    with_values = SMALL.take([0, 1, 2, 3, 4, 6])
    saved = wb.predict(tmp_path / name, with_values).probabilities
    assert np.array_equal(saved, probabilities(SMALL, classifier, test=with_values))


@pytest.mark.parametrize(
    ("classifier", "message"),
    [
        ("WeightedNaiveBayes -U", r"-U \(unsmoothed\) needs the native engine"),
        ("Bagging -W WeightedNaiveBayes", "WEKA cannot nest it"),
        ("WeightedNaiveBayes -K", "has no option -K. It has -W FILE"),
        ("WeightedNaiveBayes -V size 1-3", "-V expects ATTRIBUTE VALUE WEIGHT"),
        ("WeightedNaiveBayes -N -N", "-N is given twice"),
        ("WeightedNaiveBayes -W a.csv -V size any 1", "not both"),
    ],
)
def test_refusals(classifier, message):
    with pytest.raises(wb.SpecError, match=message):
        wb.fit(SMALL, classifier=classifier, engine="weka")
