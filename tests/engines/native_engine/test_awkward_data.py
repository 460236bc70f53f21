"""Generated data and options, compared with the real JVM."""

import numpy as np
import pytest
from hypothesis import event, given, settings
from hypothesis import strategies as st

import wekabridge as wb

EXAMPLES = settings(max_examples=150)

COLUMN_VALUES = {
    "ties": lambda random, rows: random.integers(0, 3, rows) * 0.1,
    "integers": lambda random, rows: random.integers(-5, 30, rows).astype(float),
    "continuous": lambda random, rows: random.normal(size=rows),
    "constant": lambda random, rows: np.full(rows, 0.7),
    "mostly zero": lambda random, rows: random.normal(size=rows) * (random.random(rows) < 0.2),
    "all missing": lambda random, rows: np.full(rows, np.nan),
    "offset": lambda random, rows: 1e9 + random.random(rows),
    "large": lambda random, rows: random.normal(size=rows) * 1e100,
    "tiny": lambda random, rows: random.normal(size=rows) * 1e-9,
    "every size": lambda random, rows: (
        random.normal(size=rows) * 10.0 ** random.integers(-9, 9, rows)
    ),
}
EXTREME_VALUES = {
    "huge": lambda random, rows: random.uniform(-1.7, 1.7, rows) * 1e308,
    "subnormal": lambda random, rows: random.normal(size=rows) * 1e-320,
    "infinite": lambda random, rows: random.choice([np.inf, -np.inf, 1, 2, 3, 4, 5], rows),
}
ROW_WEIGHTS = {
    "equal": lambda random, rows: np.ones(rows),
    "doubled": lambda random, rows: np.full(rows, 2.0),
    "whole": lambda random, rows: random.integers(0, 4, rows).astype(float),
    "fractional": lambda random, rows: random.random(rows) * 3,
    "mostly zero": lambda random, rows: random.random(rows) * (random.random(rows) < 0.3),
}


def nominal(name, count):
    return wb.Attribute(name, "nominal", tuple(f"v{label}" for label in range(count)))


@st.composite
def datasets(draw, columns=COLUMN_VALUES, most_columns=5, least_rows=2):
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    rows = draw(st.integers(least_rows, 8) | st.integers(9, 70))
    declared = draw(st.sampled_from([2, 2, 3, 6]))
    classes = random.integers(0, declared - draw(st.booleans()), rows).astype(float)
    if draw(st.integers(0, 9)) == 0:
        classes = np.arange(rows, dtype=float) % declared
    attributes, cells = [], []
    kinds = st.sampled_from([*columns, 1, 2, 4])
    for index, kind in enumerate(draw(st.lists(kinds, min_size=1, max_size=most_columns))):
        if kind in columns:
            attributes.append(wb.Attribute(f"a{index}"))
            values = columns[kind](random, rows)
        else:
            attributes.append(nominal(f"a{index}", kind))
            values = random.integers(0, kind, rows).astype(float)
        if draw(st.booleans()):
            values[np.argsort(classes + random.random(rows) * 1.5)] = np.sort(values)
        values[random.random(rows) < draw(st.sampled_from([0, 0, 0.3]))] = np.nan
        cells.append(values)
    classes[random.random(rows) < draw(st.sampled_from([0, 0, 0, 0.2]))] = np.nan
    position = draw(st.integers(0, len(attributes)))
    attributes.insert(position, nominal("class", declared))
    cells.insert(position, classes)
    weights = ROW_WEIGHTS[draw(st.sampled_from(["equal", *ROW_WEIGHTS]))](random, rows)
    return wb.Dataset(attributes, np.column_stack(cells), weights, class_index=position)


def options(*groups):
    """At most one option from each group."""
    return st.tuples(*(st.sampled_from(["", *group]) for group in groups)).map(" ".join)


NAIVE_BAYES = st.tuples(st.just("NaiveBayes"), options(["-K", "-D"]))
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
STARTS = ["-P 1", "-P first-2", "-P last"]
SEARCHES = st.one_of(
    options(["-D 0", "-D 2"], ["-N 1", "-N 2"], ["-S 0"], STARTS).map("BestFirst {}".format),
    options(["-B"], ["-C"], ["-R", "-R -N 1", "-R -N 0", "-R -T 0.5"], STARTS).map(
        "GreedyStepwise {}".format
    ),
)
MODES = st.one_of(
    st.fixed_dictionaries({"folds": st.integers(2, 4), "seed": st.integers(-3, 99)}),
    st.fixed_dictionaries({"split": st.sampled_from([50, 66]), "preserve_order": st.booleans()}),
    st.just({"test": "the training rows"}),
)


def assert_same_outcome(data, **config):
    """The engines give the same bits, or both refuse."""
    if "test" in config:
        config["test"] = data
    if "folds" in config:
        config["folds"] = min(config["folds"], len(data))
    try:
        comparison = wb.diff(data, **config)
    except wb.InputError:
        event("refused")
        job = wb.run if "classifier" in config else wb.select
        for engine in ("weka", "native"):
            with pytest.raises(wb.InputError):
                job(data, engine=engine, math="portable", **config)
    else:
        comparison.assert_agree()


@EXAMPLES
@given(datasets(), NAIVE_BAYES.map(" ".join) | st.just("ZeroR"), MODES)
def test_naive_bayes_and_the_measures(data, classifier, mode):
    assert_same_outcome(data, classifier=classifier, **mode)


@EXAMPLES
@given(datasets(), PERCEPTRONS.map(" ".join), MODES)
def test_perceptron(data, classifier, mode):
    assert_same_outcome(data, classifier=classifier, **mode)


@EXAMPLES
@given(datasets(EXTREME_VALUES, most_columns=2), CLASSIFIERS.map(" ".join), MODES)
def test_values_at_the_limits_of_a_double(data, classifier, mode):
    assert_same_outcome(data, classifier=classifier, **mode)


@EXAMPLES
@given(datasets(least_rows=5), WRAPPERS, SEARCHES)
def test_searches(data, evaluator, search):
    assert_same_outcome(data, evaluator=evaluator, search=search)


@EXAMPLES
@given(datasets(most_columns=3, least_rows=8), WRAPPERS, SEARCHES, CLASSIFIERS.map(" ".join), MODES)
def test_selection_inside_each_fold(data, evaluator, search, classifier, mode):
    assert_same_outcome(data, evaluator=evaluator, search=search, classifier=classifier, **mode)
