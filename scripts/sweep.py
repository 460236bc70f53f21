"""Compare the WEKA engine with WEKA's own crossValidateModel, on every scheme in the jar.

    uv run python scripts/sweep.py [--every N] [--only TEXT]

It tries each classifier, filter and evaluator, and meta-classifiers nested two deep, on a nominal
class and on a numeric one. The reference runs in this process, in a JVM with no flags.
Exits with 1 if any bit differs.
"""

import argparse
import sys
import warnings
from collections import Counter
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import jpype
import numpy as np

import wekabridge as wb
from wekabridge.engines.weka.class_names import classes_in
from wekabridge.engines.weka.installation import Installation, bundled_jars
from wekabridge.specs import Scheme

FOLDS = 3
TREE = Scheme("weka.classifiers.trees.RandomTree")
BAYES = Scheme("weka.classifiers.bayes.NaiveBayes")
LINEAR = Scheme("weka.classifiers.functions.LinearRegression")
META = "weka.classifiers.meta"
#: WEKA predicts these row by row, though their classes can also predict in batches.
ALWAYS = [
    "weka.classifiers.trees.RandomForest -I 5 -num-slots 0",
    f"{META}.Bagging -num-slots 3 -W {BAYES.name}",
    f"{META}.Bagging -W {META}.ClassificationViaRegression -- -W {TREE.name}",
    "weka.classifiers.lazy.IBk -K 3",
]
ALWAYS_NUMERIC = ["weka.classifiers.trees.M5P", "weka.classifiers.functions.SMOreg", ALWAYS[0]]
#: Options that keep a default from taking minutes.
SHORTER = {"MultilayerPerceptron": "-N 20", "RandomForest": "-I 10", "RandomCommittee": "-I 3"}


def sample_data() -> wb.Dataset:
    """Two classes and no negative value, which most schemes accept, with some values missing."""
    random = np.random.default_rng(0)
    classes = random.integers(0, 2, 45)
    values = np.column_stack(
        [
            (3 + classes + random.normal(size=45)).round(1).clip(0),
            (classes + (random.random(45) < 0.4)) % 3,
            random.random(45).round(2),
            random.integers(0, 2, 45),
        ]
    )
    values[random.integers(0, 45, 4), range(4)] = np.nan
    attributes = [
        wb.Attribute("width"),
        wb.Attribute("glaze", "nominal", ("matte", "satin", "gloss")),
        wb.Attribute("noise"),
        wb.Attribute("chipped", "nominal", ("no", "yes")),
        wb.Attribute("kind", "nominal", ("jug", "bowl")),
    ]
    return wb.Dataset(attributes, np.column_stack([values, classes]))


def made_from_jar(base_class: str) -> dict[str, Any]:
    """Return an object of each of the jar's classes of a kind, by the class's name."""
    made, base = {}, jpype.JClass(base_class).class_
    package, loader = base_class.rpartition(".")[0], base.getClassLoader()
    for name in sorted(classes_in(bundled_jars()[0])):
        if name.startswith(package) and "$" not in name:
            loaded = jpype.JClass("java.lang.Class").forName(name, False, loader)
            if base.isAssignableFrom(loaded):
                try:
                    made[name] = loaded.getConstructor().newInstance()
                except jpype.JException:
                    continue  # Abstract, or only a part of another scheme.
    return made


def configurations(simple: Scheme) -> Iterator[Scheme]:
    """``simple`` is a scheme that takes the kind of class in question."""
    classifiers = made_from_jar("weka.classifiers.Classifier")
    plain = [Scheme.parse(f"{n} {SHORTER.get(n.rpartition('.')[2], '')}") for n in classifiers]
    enhancer = jpype.JClass("weka.classifiers.SingleClassifierEnhancer")
    metas = [
        Scheme(name)
        for name, made in classifiers.items()
        if isinstance(made, enhancer) and "-W" in list(made.getOptions())
    ]
    yield from plain
    yield from (meta.around(base) for meta, base in product(metas, (TREE, simple)))
    yield from (outer.around(inner.around(TREE)) for outer, inner in product(metas, metas))
    for committee, meta in product(("Vote", "Stacking", "MultiScheme"), metas):
        yield Scheme(f"{META}.{committee}", ("-B", str(meta.around(TREE)), "-B", simple.name))
    for name in made_from_jar("weka.filters.Filter"):
        yield Scheme(f"{META}.FilteredClassifier", ("-F", name)).around(simple)
    for name, made in made_from_jar("weka.attributeSelection.ASEvaluation").items():
        scores_subsets = isinstance(made, jpype.JClass("weka.attributeSelection.SubsetEvaluator"))
        for search in ("BestFirst", "GreedyStepwise") if scores_subsets else ("Ranker -N 2",):
            options = ("-E", name, "-S", f"weka.attributeSelection.{search}")
            yield Scheme(f"{META}.AttributeSelectedClassifier", options).around(simple)


def in_plain_weka(scheme: Scheme, file: Path) -> list[bytes] | None:
    with jpype.JClass("java.io.FileReader")(str(file)) as reader:
        rows = jpype.JClass("weka.core.Instances")(reader)
    rows.setClassIndex(rows.numAttributes() - 1)
    try:
        classifiers = jpype.JClass("weka.classifiers.AbstractClassifier")
        classifier = classifiers.forName(scheme.name, list(scheme.options))
        tested = jpype.JClass("weka.classifiers.Evaluation")(rows)
        tested.crossValidateModel(classifier, rows, FOLDS, jpype.JClass("java.util.Random")(1))
    except jpype.JException:
        return None
    if rows.classAttribute().isNumeric():
        answers = [each.predicted() for each in tested.predictions()]
    else:
        answers = [each.distribution()[:] for each in tested.predictions()]
    return bits(answers, [tested.unclassified(), tested.rootRelativeSquaredError()])


def in_engine(scheme: Scheme, data: wb.Dataset) -> list[bytes] | None:
    try:
        result = wb.run(data, classifier=str(scheme), folds=FOLDS)
    except wb.InputError:
        return None
    made = result.predictions
    by_row = made.predicted if isinstance(result, wb.Regression) else made.probabilities
    answers = by_row[np.concatenate([fold.test_rows for fold in result.folds])]
    return bits(answers, [result.summary.unclassified, result.summary.root_relative_squared_error])


def bits(*arrays: Any) -> list[bytes]:
    return [np.nan_to_num(np.array(array, dtype=float), nan=-1.0).tobytes() for array in arrays]


def start_plain_weka() -> None:
    installation = Installation.find("platform")
    jpype.startJVM(str(installation.library), classpath=list(map(str, installation.class_path)))
    system = jpype.JClass("java.lang.System")
    nowhere = jpype.JClass("java.io.OutputStream").nullOutputStream()
    system.setOut(jpype.JClass("java.io.PrintStream")(nowhere))
    system.setErr(system.out)
    system.setProperty("WEKA_HOME", str(installation.weka_home))
    system.setProperty("java.awt.headless", "true")


def sweep(schemes: list[Scheme], data: wb.Dataset) -> Counter[str]:
    counts: Counter[str] = Counter()
    with TemporaryDirectory() as folder:
        wb.write(data, file := Path(folder, "data.arff"))
        for scheme in schemes:
            expected, found = in_plain_weka(scheme, file), in_engine(scheme, data)
            if expected == found:
                counts["refused by both" if found is None else "equal"] += 1
                continue
            verdict = "different" if expected == in_plain_weka(scheme, file) else "unrepeatable"
            counts[verdict] += 1
            refusal = "WEKA refuses" * (expected is None) + "the engine refuses" * (found is None)
            print(f"{verdict}: {scheme} {refusal}")
    return counts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--every", type=int, default=1, help="run one in this many")
    parser.add_argument("--only", default="", help="run the schemes whose options hold this")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", wb.DataWarning)
    start_plain_weka()
    nominal, failed = sample_data(), False
    # The width has a missing value, which as the class every scheme must pass over.
    numeric = nominal.keep([1, 2, 3, 4, 0]).with_class("width")
    for data, always, simple in ((nominal, ALWAYS, BAYES), (numeric, ALWAYS_NUMERIC, LINEAR)):
        schemes = [*map(Scheme.parse, always), *list(configurations(simple))[:: arguments.every]]
        counts = sweep([each for each in schemes if arguments.only in str(each)], data)
        verdicts = ("equal", "refused by both", "unrepeatable", "different")
        tally = ", ".join(f"{name} {counts[name]:,}" for name in verdicts)
        print(f"{data.class_attribute.kind} class: {tally}")
        # Many schemes refuse a numeric class, but a sweep in which nearly all do shows nothing.
        least = counts.total() / (2 if data.labels else 5)
        failed |= counts["different"] > 0 or counts["equal"] < least
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
