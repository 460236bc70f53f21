"""The configurations and the awkward data on which the engines are compared."""

from collections.abc import Iterator
from typing import Any

import numpy as np

import wekabridge as wb

Config = dict[str, Any]
Random = np.random.Generator

#: For each scheme, groups of options of which at most one is drawn. "|" parts the choices.
EITHER_CLASS = {
    "ZeroR": [],
    "MultilayerPerceptron -N 8": [
        "-L 0.9", "-M 0|-M 0.7", "-H 0|-H i|-H o|-H t|-H 4,3,a", "-S 42", "-B", "-I", "-R", "-D",
        "-C", "-V 20|-V 30 -E 2",
    ],
    "RandomTree": ["-K 1|-K 3", "-M 3", "-S 7", "-depth 3", "-B", "-V 0.1", "-N 3", "-U"],
    "RandomForest -I 7": ["-K 2", "-P 60", "-S 3", "-depth 4", "-O", "-attribute-importance", "-B"],
    "REPTree": ["-M 4", "-N 2", "-S 5", "-P", "-L 3", "-V 0.1"],
    "DecisionStump": [],
    "IBk": ["-K 2|-K 5", "-I|-F", "-X", "-W 30", "-E"],
}  # fmt: skip
NOMINAL_CLASS = {
    "NaiveBayes": ["-K|-D"],
    "J48": [
        "-U|-C 0.05|-C 0.5|-S", "-M 1|-M 5", "-B", "-A", "-O", "-J",
        "-doNotMakeSplitPointActualValue"
    ],
    "SMO": ["-C 0.3|-C 3", "-N 1", "-L 0.01", "-M", '-K "PolyKernel -E 2"|-K "RBFKernel -G 0.5"'],
    "Logistic -M 15": ["-R 0.5"],
}  # fmt: skip
NUMERIC_CLASS = {"LinearRegression": ["-S 1|-S 2", "-C", "-R 0.1"]}
EITHER_ENSEMBLE = {"Bagging -I 3": ["-P 70", "-S 4", "-O", "-represent-copies-using-weights"]}
NOMINAL_ENSEMBLE = {"AdaBoostM1 -I 3": ["-Q", "-S 5", "-P 90"]}

UNSUPERVISED, SUPERVISED = "unsupervised.attribute", "supervised.attribute"
EITHER_FILTERS = {
    "Remove -R 1": [],
    "ReplaceMissingValues": [],
    "Normalize": ["-S 2", "-T -1"],
    "Standardize": [],
    f"{UNSUPERVISED}.Discretize": ["-B 3", "-F|-O", "-D", "-Y", "-R 1"],
    f"{UNSUPERVISED}.NominalToBinary": ["-N", "-A"],
    f"{SUPERVISED}.NominalToBinary": ["-N", "-A"],
    "NumericToNominal -R 1": [],
    "unsupervised.instance.Resample": ["-S 3", "-Z 70|-Z 70 -no-replacement"],
}
NOMINAL_FILTERS = {
    f"{SUPERVISED}.Discretize": ["-E|-K", "-D"],
    "supervised.instance.Resample": ["-B 1|-B 0.5", "-S 3", "-Z 70|-Z 70 -no-replacement"],
}
EITHER_EVALUATORS = {"CfsSubsetEval": ["-M", "-L"]}
NOMINAL_RANKERS = {
    "InfoGainAttributeEval": ["-M", "-B"],
    "GainRatioAttributeEval": ["-M"],
    "SymmetricalUncertAttributeEval": ["-M"],
}
EITHER_RANKERS: dict[str, list[str]] = {"CorrelationAttributeEval": []}
SEARCHES = {"BestFirst": ["-D 0|-D 2", "-N 2", "-P 1"], "GreedyStepwise": ["-B|-C|-R", "-P 1"]}
RANKER = {"Ranker": ["-N 1|-T 0.01"]}
WRAPPER = "-F 2|-F 3", "-R 7", "-T -1|-T 0.05"
MEASURES = {True: "-E rmse|-E mae|-E auc|-E f-meas|-E auprc", False: "-E mae|-E corr-coeff"}
# A search costs WEKA the square of the number of attributes, so wide files are sampled evenly.
MOST_SEARCHED = 8
MOST_SEARCHED_ROWS = 300


def drawn(random: Random, name: str, groups: Any) -> str:
    chosen = (random.choice(group.split("|")) for group in groups if random.random() < 0.4)
    return " ".join([name, *chosen])


def one_of(random: Random, schemes: dict[str, list[str]]) -> str:
    name = list(schemes)[random.integers(len(schemes))]
    return drawn(random, name, schemes[name])


def around(outer: str, inner: str, flag: str = "-W") -> str:
    name, _, options = inner.partition(" ")
    return f"{outer} {flag} {name} -- {options}"


def narrowed(data: wb.Dataset) -> wb.Dataset:
    predictors = data.predictors
    count = min(MOST_SEARCHED, len(predictors))
    kept = [predictors[position * len(predictors) // count] for position in range(count)]
    rows = range(0, len(data), 1 + len(data) // MOST_SEARCHED_ROWS)
    return data.keep([*kept, data.class_index]).take(rows)


def cases(data: wb.Dataset, random: Random) -> Iterator[tuple[wb.Dataset, Config]]:
    """Yield every scheme at its defaults and with random options, and random pipelines of them."""
    is_nominal, few = bool(data.labels), narrowed(data)

    def also(schemes: dict[str, Any], nominal: dict[str, Any]) -> dict[str, Any]:
        return schemes | (nominal if is_nominal else {})

    def mode() -> Config:
        return {"seed": int(random.integers(99))} | (
            {"split": 66} if random.random() < 0.7 else {"folds": 2}
        )

    classifiers = EITHER_CLASS | (NOMINAL_CLASS if is_nominal else NUMERIC_CLASS)
    for name, groups in classifiers.items():
        yield data, {"classifier": name, "folds": 3}
        yield data, {"classifier": drawn(random, name, groups), **mode()}
    yield few, {"classifier": "MultilayerPerceptron", "split": 66}
    for name, groups in also(EITHER_ENSEMBLE, NOMINAL_ENSEMBLE).items():
        yield data, {"classifier": name, **mode()}
        ensemble = around(drawn(random, name, groups), one_of(random, classifiers))
        yield few, {"classifier": ensemble, **mode()}
    for name, groups in also(EITHER_FILTERS, NOMINAL_FILTERS).items():
        stages = {"filters": [drawn(random, name, groups)]}
        yield few, {"classifier": one_of(random, classifiers), **stages, **mode()}
    for evaluators, searches in (
        (EITHER_EVALUATORS, SEARCHES),
        (also(EITHER_RANKERS, NOMINAL_RANKERS), RANKER),
    ):
        for name, groups in evaluators.items():
            yield data, {"evaluator": name, "search": next(iter(searches))}
            stages = {"evaluator": drawn(random, name, groups), "search": one_of(random, searches)}
            yield few, {"classifier": one_of(random, classifiers), **stages, **mode()}
    # WEKA's SMO trains a machine for each pair of classes, which takes it minutes in a search.
    wrapped = {k: v for k, v in classifiers.items() if k != "SMO" or len(data.labels) < 5}
    for _ in range(3):
        wrapper = drawn(random, "WrapperSubsetEval", [*WRAPPER, MEASURES[is_nominal]])
        evaluator = around(wrapper, one_of(random, wrapped), "-B")
        yield few, {"evaluator": evaluator, "search": one_of(random, SEARCHES)}


def awkward(random: Random) -> wb.Dataset:
    """A small table with ties, gaps, constant columns, absent labels, odd scales and weights."""
    rows, width = random.integers(12, 70), random.integers(3, 7)
    signal, attributes, columns = random.normal(size=rows), [], []
    class_index = random.integers(width)
    for index in range(width):
        is_class = index == class_index
        values = signal * random.choice([0, 1, 2]) + random.normal(size=rows)
        if random.random() < (0.7 if is_class else 0.35):
            count = random.integers(2, 6)
            attributes.append(wb.Attribute(f"a{index}", "nominal", tuple("vwxyz"[:count])))
            values = np.floor(values + count / 2).clip(0, count - 1)
        else:
            attributes.append(wb.Attribute(f"a{index}"))
            scale = random.choice([1, 1, 1, 1, 1e-5, 1e6, 1 if is_class else 0])
            values = values.round(random.choice([0, 1, 9])) * scale
        gaps = random.choice([0, 0, 0.1] if is_class else [0, 0, 0, 0.1, 0.1, 0.5, 1])
        columns.append(np.where(random.random(rows) < gaps, np.nan, values))
    weights = [[1], [1], [1, 2, 3], [0.1, 0.7, 1, 2.5], [0, 1, 1, 1, 2]][random.integers(5)]
    values = np.column_stack(columns)
    return wb.Dataset(attributes, values, random.choice(weights, rows), class_index=class_index)
