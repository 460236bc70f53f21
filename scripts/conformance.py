"""Compare the engines bit for bit on every classification ARFF file in a folder.

    uv run python scripts/conformance.py FOLDER [--math portable] [--only TEXT]

Exits with 1 if any bit differs.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import wekabridge as wb

FEW_EPOCHS = "MultilayerPerceptron -N 8"
CROSS_VALIDATED = ["ZeroR", "NaiveBayes", "NaiveBayes -K", "NaiveBayes -D"]
SPLIT = [
    "MultilayerPerceptron",
    *(
        f"{FEW_EPOCHS} {options}"
        for options in [
            "-L 0.9 -M 0.7",
            "-M 0 -S 42",
            "-H 0",
            "-H i",
            "-H o",
            "-H t",
            "-H 4,3,a",
            "-B",
            "-I",
            "-R",
            "-D",
            "-C",
            "-V 20",
        ]
    ),
    "MultilayerPerceptron -N 60 -H 3 -V 30 -E 2",
]
SEARCHES = [
    ("-B ZeroR -E rmse", "BestFirst"),
    ("-B NaiveBayes", "BestFirst"),
    ("-B NaiveBayes -F 3 -R 7 -E auc", "BestFirst -D 0 -N 2"),
    ("-B NaiveBayes -T -1 -E mae", "BestFirst -D 2 -P 1,3 -N 3"),
    ("-B NaiveBayes -T 0.05 -E f-meas -IRClass 2", "GreedyStepwise -P 2-4"),
    ("-B NaiveBayes -F 2 -E auprc -- -K", "GreedyStepwise -C"),
    ("-B NaiveBayes -F 3 -E rmse -- -D", "GreedyStepwise -B"),
    ("-B NaiveBayes -F 2 -E acc", "GreedyStepwise -R -N 3"),
    ("-B MultilayerPerceptron -F 3 -- -N 3", "BestFirst -N 2"),
]
# A search costs WEKA the square of the number of attributes, so wide files are sampled evenly.
MOST_SEARCHED = 12


def narrowed(data: wb.Dataset) -> wb.Dataset:
    predictors = data.predictors
    count = min(MOST_SEARCHED, len(predictors))
    kept = [predictors[position * len(predictors) // count] for position in range(count)]
    return data.keep([*kept, data.class_index])


def cases(data: wb.Dataset) -> Iterator[tuple[wb.Dataset, dict[str, Any]]]:
    for classifier in CROSS_VALIDATED:
        yield data, {"classifier": classifier}
    for classifier in SPLIT:
        yield data, {"classifier": classifier, "split": 66}
    yield data, {"classifier": FEW_EPOCHS, "folds": 3, "seed": 5}
    for options, search in SEARCHES:
        yield narrowed(data), {"evaluator": f"WrapperSubsetEval {options}", "search": search}
    selecting = {"evaluator": "WrapperSubsetEval -B NaiveBayes -F 2", "search": "GreedyStepwise"}
    yield narrowed(data), {"classifier": FEW_EPOCHS, "folds": 2, **selecting}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", default="", help="run the cases whose file or options hold this")
    parser.add_argument("--math", default="platform", choices=["platform", "x86", "portable"])
    arguments = parser.parse_args()
    counts: Counter[str] = Counter()
    for path in sorted(arguments.folder.glob("*.arff")):
        data = wb.read(path)
        if data.class_attribute.kind != "nominal":
            continue
        counts["files"] += 1
        for part, config in cases(data):
            name = f"{path.name} {config}"
            if arguments.only not in name:
                continue
            counts["runs"] += 1
            try:
                comparison = wb.diff(part, math=arguments.math, **config)
            except wb.TrainingError as error:
                counts["refused by both"] += 1
                print(f"{name}\n  Both engines refuse: {error}")
                continue
            counts["values compared"] += comparison.compared
            if not comparison.agree:
                counts["runs that differ"] += 1
                print(f"{name}\n{comparison}")
        print(f"{path.name}: done", file=sys.stderr)
    for name in ("files", "runs", "refused by both", "values compared", "runs that differ"):
        print(f"{name}: {counts[name]:,}")
    return 1 if counts["runs that differ"] or not counts["runs"] else 0


if __name__ == "__main__":
    sys.exit(main())
