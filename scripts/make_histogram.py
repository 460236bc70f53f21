"""Draw the README's histogram: the wrapper paper's accuracy over many splits.

    uv run python scripts/make_histogram.py docs/accuracy.png --splits 200 --out study

With the folder of a finished `wekabridge stability --out`, no split is run again.
"""

import argparse
from pathlib import Path

import wekabridge as wb
from wekabridge.cli.progress import LiveProgress
from wekabridge.report.drawing import render
from wekabridge.report.stability import histogram
from wekabridge.studies.wrapper import PUBLISHED_ATTRIBUTES, PUBLISHED_SCORES


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("image", type=Path, help="a .png or .svg file")
    parser.add_argument("--splits", type=int, default=100)
    parser.add_argument("--out", type=Path, help="the study's folder")
    parser.add_argument("--fixed", action="store_true", help="use the paper's six attributes")
    arguments = parser.parse_args()
    with LiveProgress() as progress:
        study = wb.stability(
            splits=arguments.splits,
            attributes=PUBLISHED_ATTRIBUTES[80] if arguments.fixed else None,
            claim=PUBLISHED_SCORES[80].accuracy,
            out=arguments.out,
            progress=progress,
        )
    arguments.image.write_bytes(render(histogram(study), arguments.image.suffix[1:]))


if __name__ == "__main__":
    main()
