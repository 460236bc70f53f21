"""Compare the engines bit for bit, on every ARFF file in a folder and on seeded awkward data.

    uv run python scripts/conformance.py [FOLDER] [--awkward N] [--seed N] [--math portable]

Each native algorithm runs at its defaults, with random options, and in random pipelines.
Exits with 1 if any bit differs.
"""

import argparse
import sys
import warnings
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from zlib import crc32

import numpy as np

import wekabridge as wb
from conformance_cases import Random, awkward, cases

COUNTS = (
    "data sets",
    "runs",
    "refused by both",
    "refused by name",
    "values compared",
    "runs that differ",
)


def data_sets(arguments: argparse.Namespace) -> Iterator[tuple[str, wb.Dataset, Random]]:
    """Each has a generator of its own, so that ``--only`` repeats a run."""

    def generator(name: str) -> Random:
        return np.random.default_rng([arguments.seed, crc32(name.encode())])

    for path in sorted(arguments.folder.glob("*.arff")) if arguments.folder else ():
        yield path.name, wb.read(path), generator(path.name)
    for name in (f"awkward-{number}" for number in range(arguments.awkward)):
        random = generator(name)
        yield name, awkward(random), random


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("--awkward", type=int, default=0, help="how many tables to generate")
    parser.add_argument("--seed", type=int, default=0, help="of the tables and the options")
    parser.add_argument("--only", default="", help="run the cases whose data or options hold this")
    parser.add_argument("--math", default="platform", choices=["platform", "x86", "portable"])
    parser.add_argument("--refusals", action="store_true", help="print each refusal too")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", wb.DataWarning)
    counts: Counter[str] = Counter()
    for data_name, data, random in data_sets(arguments):
        counts["data sets"] += 1
        for part, config in cases(data, random):
            name = f"{data_name} {config}"
            if arguments.only not in name:
                continue
            counts["runs"] += 1
            try:
                comparison = wb.diff(part, math=arguments.math, **config)
            except (wb.TrainingError, wb.UnsupportedError) as error:
                by_both = isinstance(error, wb.TrainingError)
                counts["refused by both" if by_both else "refused by name"] += 1
                if arguments.refusals:
                    print(f"{name}\n  {error}", flush=True)
                continue
            counts["values compared"] += comparison.compared
            if not comparison.agree:
                counts["runs that differ"] += 1
                print(f"{name}\n{comparison}", flush=True)
        print(f"{data_name}: done", file=sys.stderr)
    for name in COUNTS:
        print(f"{name}: {counts[name]:,}")
    return 1 if counts["runs that differ"] or not counts["values compared"] else 0


if __name__ == "__main__":
    sys.exit(main())
