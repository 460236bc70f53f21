"""Time `wekabridge compare --engine weka` against WEKA's Experimenter, each from a cold start.

    uv run python scripts/benchmark_compare.py [DATA.arff ...] [--classifier FULL.NAME ...]

Both run as processes on the same JVM, one after the other, and must give the same means. The
Experimenter's time includes saving its results and the t-test. The class is the last column.
"""

import argparse
import json
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
WISCONSIN = ROOT / "bridge/wekabridge/datasets/wisconsin.arff"
CLASSIFIERS = [
    f"weka.classifiers.{name}"
    for name in ("trees.J48", "rules.JRip", "trees.RandomForest", "functions.MultilayerPerceptron")
]


def experimenter_means(arguments: argparse.Namespace) -> list[float]:
    from wekabridge.engines.weka.installation import Installation
    from wekabridge.engines.weka.jvm import runtime

    sys.path.append(str(ROOT / "tests"))
    from experimenter import analyse, run_experiment

    runtime.start(Installation.find("platform"))
    results, _ = run_experiment(arguments.data, arguments.classifier, arguments.repeats, 10)
    return [each["mean"] for each in analyse(results, "Root_mean_squared_error")]


def timed(*words: object) -> tuple[float, object]:
    start = time.perf_counter()
    output = subprocess.run([sys.executable, *map(str, words)], stdout=subprocess.PIPE, check=True)
    return time.perf_counter() - start, json.loads(output.stdout)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, nargs="*", default=[WISCONSIN])
    parser.add_argument("--classifier", action="append")
    parser.add_argument("--repeats", type=int, default=10)
    parser.add_argument("--experimenter", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    arguments.classifier = arguments.classifier or CLASSIFIERS
    if arguments.experimenter:
        print(json.dumps(experimenter_means(arguments)))
        return
    job = [*arguments.data, f"--repeats={arguments.repeats}"]
    job += [f"--classifier={each}" for each in arguments.classifier]
    theirs, means = timed(__file__, *job, "--experimenter")
    options = ["--engine=weka", "--measure=root_mean_squared_error", "--json"]
    ours, record = timed("-m", "wekabridge", "compare", *job, *options)
    if [each["mean"] for each in record["results"]] != means:
        sys.exit("compare and the Experimenter disagree.")
    print(f"Experimenter {theirs:.1f} s, compare {ours:.1f} s: {theirs / ours:.2f} times as fast")


if __name__ == "__main__":
    main()
