"""What is timed, and on what data."""

from dataclasses import dataclass, field, replace
from typing import Any

import wekabridge as wb
from benchmarks import doors
from benchmarks.doors import Door, estimator
from benchmarks.peers import peer_of
from benchmarks.shapes import Paper, Shape, Words
from wekabridge.studies.wrapper import PUBLISHED_ATTRIBUTES

PERCEPTRON = "MultilayerPerceptron"
DATA = "data.arff"


@dataclass(frozen=True)
class Case:
    """``command`` runs in a folder that has the data as ARFF and CSV, and a model of it."""

    group: str
    name: str
    shape: Shape | Paper | Words
    doors: dict[str, Door] = field(default_factory=dict)
    command: tuple[str, ...] = ()
    scales: tuple[int, ...] = (1, 10)


def wrapper(
    group: str, shape: Shape | Paper, classifier: str, search: str = "BestFirst", own: str = ""
) -> Case:
    name, _, options = classifier.partition(" ")
    config = {"evaluator": f"WrapperSubsetEval -B {name} {own} -- {options}", "search": search}
    ways = {
        "WEKA": doors.weka_select(**config),
        "peer": doors.mlxtend_select(classifier, forward="-D 0" not in search),
        "function": lambda data, _: lambda: wb.select(data, engine="native", **config),
        "estimator": doors.fitting(lambda _: wb.WrapperSelector.from_options(**config), False),
    }
    if group == "paper":
        ways["one core"] = lambda data, _: (
            lambda: wb.select(data, engine="native", jobs=1, **config)
        )
    flags = (f"--{key}={text}" for key, text in config.items())
    title = ", ".join(filter(None, (options, own, search)))
    return Case(group, title, shape, ways, ("select", DATA, "--engine=native", *flags))


def cross_validation(group: str, shape: Shape | Paper, classifier: str) -> Case:
    return Case(
        group,
        classifier.partition(" ")[2],
        shape,
        {
            "WEKA": doors.weka_cross_validate(classifier),
            "peer": doors.cross_validating(classifier, peer=True),
            "function": lambda data, _: (
                lambda: wb.run(data, classifier=classifier, engine="native")
            ),
            "estimator": doors.cross_validating(classifier, peer=False),
        },
        ("run", DATA, "--engine=native", f"--classifier={classifier}"),
    )


def fit(group: str, shape: Shape | Paper, classifier: str, predicts: bool = False) -> Case:
    def function(data: wb.Dataset) -> object:
        # A new object, so that nothing that an earlier repeat worked out is remembered.
        data = wb.Dataset(data.attributes, data.values)
        model = wb.fit(data, classifier=classifier, engine="native")
        return wb.predict(model, data) if predicts else model

    return Case(
        group,
        classifier.partition(" ")[2],
        shape,
        {
            "WEKA": doors.weka_fit(classifier, predicts),
            "peer": doors.fitting(lambda data: peer_of(classifier, data), predicts, encoded=True),
            "function": lambda data, _: lambda: function(data),
            "estimator": doors.fitting(lambda data: estimator(classifier, data), predicts),
        },
        ("run", DATA, "--engine=native", f"--classifier={classifier}", f"--test={DATA}"),
    )


def algorithm(classifier: str, shape: Shape) -> Case:
    return replace(cross_validation("algorithms", shape, classifier), name=classifier, scales=(1,))


def selection(evaluator: str, search: str, shape: Shape) -> Case:
    config = {"evaluator": evaluator, "search": search}
    ways = {
        "WEKA": doors.weka_select(**config),
        **({"peer": doors.peer_scores(evaluator)} if search == "Ranker" else {}),
        "function": lambda data, _: lambda: wb.select(data, engine="native", **config),
    }
    flags = (f"--{key}={text}" for key, text in config.items())
    command = ("select", DATA, "--engine=native", *flags)
    return Case("selection", evaluator, shape, ways, command, scales=(1,))


def filtering(scheme: str, shape: Shape, has_peer: bool = True) -> Case:
    ways = {
        "WEKA": doors.weka_filter(scheme),
        **({"peer": doors.peer_transform(scheme)} if has_peer else {}),
        "function": lambda data, _: lambda: wb.filter(data, scheme, engine="native"),
    }
    return Case("filters", scheme.removeprefix("weka.filters."), shape, ways, scales=(1,))


def reading(shape: Shape | Words) -> Case:
    ways = {
        "WEKA": lambda _, file: lambda: doors.weka_rows(file),
        "peer": doors.liac_read,
        "function": lambda _, file: lambda: wb.read(file),
    }
    return Case("reading", "read ARFF", shape, ways)


def three_shapes(rows: int, **settings: Any) -> list[Shape]:
    """Small, tall and wide data, with the rows that WEKA gets through in seconds."""
    sizes = (200, 8), (rows, 12), (200, 300)
    return [Shape(*size, **settings) for size in sizes]


def weka_engine(name: str, shape: Shape | Paper, bare: Door, command: str, **config: str) -> Case:
    job = getattr(wb, command)
    return Case(
        "weka-engine",
        name,
        shape,
        {
            "WEKA": bare,
            "function": lambda data, _: lambda: job(data, **config),
            "one core": lambda data, _: lambda: job(data, jobs=1, **config),
        },
        (command, DATA, *(f"--{key}={text}" for key, text in config.items())),
        scales=(1,),
    )


SMALL, NOMINAL, MANY_CLASSES = Shape(150, 8), Shape(400, 6, nominal=6), Shape(400, 7, classes=12)
TALL, WIDE = Shape(100_000, 20), Shape(200, 500)
MIXED = Shape(200_000, 29, nominal=9, missing=0.03, decimals=6)
SHORT_SEARCH = {"evaluator": f"WrapperSubsetEval -B {PERCEPTRON} -- -N 40", "search": "BestFirst"}
SIX = PUBLISHED_ATTRIBUTES[80]
TALL_ROWS = {
    "J48": 20_000,
    "RandomTree": 20_000,
    "REPTree": 20_000,
    "RandomForest": 2000,
    "Bagging": 5000,
    "AdaBoostM1": 20_000,
    "IBk": 5000,
    "SMO": 10_000,
    "SMO -K weka.classifiers.functions.supportVector.RBFKernel": 2000,
    "Logistic": 20_000,
}
SELECTIONS = {
    "CfsSubsetEval": "BestFirst",
    "InfoGainAttributeEval": "Ranker",
    "GainRatioAttributeEval": "Ranker",
    "CorrelationAttributeEval": "Ranker",
}

CASES = [
    *(wrapper("paper", Paper(seed), PERCEPTRON) for seed in (1, 2, 3)),
    wrapper("perceptron-wrapper", SMALL, PERCEPTRON),
    wrapper("perceptron-wrapper", SMALL, PERCEPTRON, "BestFirst -D 0 -N 2"),
    wrapper("perceptron-wrapper", NOMINAL, f"{PERCEPTRON} -N 100", "BestFirst -N 2"),
    wrapper("perceptron-wrapper", MANY_CLASSES, f"{PERCEPTRON} -N 100", "BestFirst -N 2"),
    wrapper("perceptron-wrapper", Shape(100_000, 3), f"{PERCEPTRON} -N 10", "BestFirst -N 1"),
    wrapper(
        "perceptron-wrapper", Shape(60, 500), f"{PERCEPTRON} -N 100", "BestFirst -N 1", "-T -1"
    ),
    wrapper("bayes-wrapper", Shape(4000, 16), "NaiveBayes"),
    wrapper("bayes-wrapper", Shape(4000, 16), "NaiveBayes", "BestFirst -D 0 -N 2"),
    wrapper("bayes-wrapper", Shape(4000, 24, nominal=24), "NaiveBayes"),
    wrapper("bayes-wrapper", Shape(4000, 10, classes=20), "NaiveBayes"),
    wrapper("bayes-wrapper", Shape(100_000, 5), "NaiveBayes", "BestFirst -N 1"),
    wrapper("bayes-wrapper", Shape(4000, 500), "NaiveBayes", "BestFirst -N 1", "-T -1"),
    cross_validation("perceptron-cv", Paper(), PERCEPTRON),
    cross_validation("perceptron-cv", NOMINAL, f"{PERCEPTRON} -N 200"),
    cross_validation("perceptron-cv", MANY_CLASSES, PERCEPTRON),
    cross_validation("perceptron-cv", TALL, f"{PERCEPTRON} -N 3"),
    cross_validation("perceptron-cv", WIDE, f"{PERCEPTRON} -N 2"),
    fit("perceptron-fit", Paper(), PERCEPTRON),
    fit("perceptron-fit", NOMINAL, PERCEPTRON),
    fit("perceptron-fit", MANY_CLASSES, PERCEPTRON),
    fit("perceptron-fit", TALL, f"{PERCEPTRON} -N 10"),
    fit("perceptron-fit", WIDE, f"{PERCEPTRON} -N 10"),
    fit("bayes-fit", TALL, "NaiveBayes", predicts=True),
    fit("bayes-fit", Shape(100_000, 20, nominal=20), "NaiveBayes", predicts=True),
    fit("bayes-fit", Shape(100_000, 10, classes=20), "NaiveBayes", predicts=True),
    fit("bayes-fit", Shape(4000, 500), "NaiveBayes", predicts=True),
    fit("bayes-fit", Paper(), "NaiveBayes", predicts=True),
    *(
        algorithm(classifier, shape)
        for classifier, rows in TALL_ROWS.items()
        for shape in three_shapes(rows)
    ),
    *(
        algorithm(name, Shape(TALL_ROWS[name], 12, missing=0.05))
        for name in ("J48", "RandomForest")
    ),
    *(
        algorithm("LinearRegression", shape)
        for shape in three_shapes(50_000, numeric_class=True)[:2]
    ),
    algorithm("LinearRegression", Shape(400, 60, numeric_class=True)),
    *(
        algorithm(name, Shape(rows, 12, numeric_class=True))
        for name, rows in (("RandomForest", 2000), ("IBk", 5000), (f"{PERCEPTRON} -N 100", 2000))
    ),
    *(
        replace(wrapper("selection", shape, name), name=f"Wrapper, {name}", scales=(1,))
        for name in ("J48", "IBk")
        for shape in (Shape(200, 8), Shape(2000, 6))
    ),
    *(
        selection(evaluator, search, shape)
        for evaluator, search in SELECTIONS.items()
        for shape in (Shape(200, 8), Shape(100_000, 12), Shape(2000, 500))
    ),
    filtering("ReplaceMissingValues", Shape(100_000, 20, missing=0.05)),
    filtering("Normalize", TALL),
    filtering("Standardize", TALL),
    filtering("weka.filters.unsupervised.attribute.Discretize", TALL),
    filtering("weka.filters.supervised.attribute.Discretize", TALL, has_peer=False),
    filtering(
        "weka.filters.unsupervised.attribute.NominalToBinary", Shape(100_000, 20, nominal=20)
    ),
    filtering("weka.filters.supervised.instance.Resample", TALL, has_peer=False),
    weka_engine("search", Paper(), doors.weka_select(**SHORT_SEARCH), "select", **SHORT_SEARCH),
    weka_engine(
        "RandomForest, 10 folds",
        Shape(3000, 20),
        doors.weka_cross_validate("RandomForest"),
        "run",
        classifier="RandomForest",
    ),
    *map(reading, (MIXED, Shape(100, 50_000), Shape(100, 20_000, nominal=20_000))),
    *map(reading, (Words(20_000, 10_000), Words(2000, 50_000))),
    Case(
        "data",
        "write ARFF",
        MIXED,
        {
            "WEKA": doors.weka_save,
            "peer": doors.liac_write,
            "function": lambda data, file: lambda: wb.write(data, file.with_name("saved.arff")),
        },
    ),
    Case(
        "data",
        "CSV to ARFF",
        Shape(200_000, 29, missing=0.03),
        {
            "WEKA": doors.weka_export,
            "peer": doors.pandas_and_liac_export,
            "function": lambda _, file: (
                lambda: wb.write(wb.read(file.with_suffix(".csv")), file.with_name("saved.arff"))
            ),
        },
        ("export", "data.csv", "saved.arff"),
    ),
    Case(
        "data",
        "into the JVM",
        TALL,
        {"peer": doors.wrapper_transfer, "function": doors.our_transfer},
    ),
    Case("data", "split", TALL, command=("split", DATA, "--out=parts")),
    Case("other", "--help", Paper(), command=("--help",), scales=(1,)),
    Case(
        "other",
        "predict one row",
        Paper(),
        {
            "function": lambda _, f: (
                lambda: wb.predict(f.with_suffix(".json"), f.with_name("row.csv"))
            )
        },
        ("predict", "data.json", "row.csv"),
        scales=(1,),
    ),
    Case(
        "other",
        "predict a table",
        TALL,
        {
            "function": lambda _, f: (
                lambda: wb.predict(f.with_suffix(".json"), f.with_suffix(".csv"))
            )
        },
        ("predict", "data.json", "data.csv", "--out=saved.csv"),
    ),
    Case("other", "one case on the page", Paper(), {"function": doors.page_case}, scales=(1,)),
    Case(
        "other",
        "WeightedNaiveBayes",
        TALL,
        {
            "function": lambda data, _: (
                lambda: wb.run(data, classifier="WeightedNaiveBayes", test=data, engine="native")
            ),
            "estimator": doors.fitting(lambda _: wb.WeightedNaiveBayes(), True),
        },
        ("run", DATA, "--engine=native", "--classifier=WeightedNaiveBayes", f"--test={DATA}"),
    ),
    Case(
        "other",
        "diff NaiveBayes",
        Shape(10_000, 20),
        {
            "WEKA": doors.weka_cross_validate("NaiveBayes"),
            "function": lambda data, _: (
                lambda: wb.diff(data, classifier="NaiveBayes").assert_agree()
            ),
        },
        ("diff", DATA, "--classifier=NaiveBayes"),
    ),
    Case(
        "other",
        "stability, 2,000 splits",
        Paper(),
        {"function": lambda *_: lambda: wb.stability(splits=2000, attributes=SIX)},
        ("stability", "--splits=2000", f"--attributes={','.join(SIX)}"),
        scales=(1,),
    ),
    Case("other", "reproduce", Paper(), command=("reproduce", "--engine=native"), scales=(1,)),
]
