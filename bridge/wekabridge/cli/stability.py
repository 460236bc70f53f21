"""``wekabridge stability``."""

import csv
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Exit, Option

from wekabridge.cli.exits import DISAGREE
from wekabridge.cli.options import Evaluator, Jobs, Reading, Search
from wekabridge.cli.output import Output, check_outputs
from wekabridge.cli.progress import LiveProgress


def stability(
    data_file: Annotated[
        Path | None, Argument(metavar="DATA", help="A data file. [default: the Wisconsin data]")
    ] = None,
    *,
    splits: Annotated[int, Option(metavar="N", help="The number of splits.")] = 100,
    split: Annotated[float, Option(metavar="PERCENT", help="The training share.")] = 80,
    seed: Annotated[int, Option(metavar="N", help="The first split's seed.")] = 1,
    classifier: Annotated[str, Option(metavar="SPEC", help="The classifier.")] = "NaiveBayes",
    evaluator: Evaluator = None,
    search: Search = None,
    attributes: Annotated[
        str | None, Option(metavar="A,B", help="Use these attributes, and select none.")
    ] = None,
    testing: Annotated[
        Literal["holdout", "test-cv"],
        Option("--reading", help="Test on the test group, or cross-validate inside it."),
    ] = "holdout",
    positive: Annotated[
        str | None, Option(metavar="LABEL", help="The positive class. [default: the second of two]")
    ] = None,
    claim: Annotated[
        str | None, Option(metavar="PERCENT", help="Count the splits that reach this accuracy.")
    ] = None,
    confirm: Annotated[int, Option(metavar="N", help="Run N splits on WEKA too, and compare.")] = 0,
    out: Annotated[
        Path | None, Option(metavar="DIR", help="Save each finished split here, and resume.")
    ] = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Send the splits to this Dask scheduler.")
    ] = None,
    jobs: Jobs = None,
    reading: Reading,
    output: Output,
) -> None:
    """Measure the luck in a result, over many seeded splits.

    It runs on the native engine, with the wrapper paper's configuration by default.
    """
    import wekabridge as wb
    from wekabridge.report.records import stability_record
    from wekabridge.report.stability import stability_blocks

    check_outputs([output.report], [data_file])
    if data_file is None:
        data = reading.arrange(wb.load_wisconsin().drop_missing())
    else:
        data = reading.read(data_file)
    with LiveProgress() as progress:
        study = wb.stability(
            data,
            splits=splits,
            split=split,
            seed=seed,
            classifier=classifier,
            evaluator=evaluator,
            search=search,
            attributes=None if attributes is None else _names(attributes),
            reading=testing,
            positive=positive,
            claim=claim,
            confirm=confirm,
            out=out,
            jobs=jobs,
            scheduler=scheduler,
            progress=progress,
        )
    output.present(study, lambda: stability_record(study), stability_blocks(study))
    if study.agree is False:
        raise Exit(DISAGREE)


def _names(text: str) -> list[str]:
    """Split at commas. A name that contains one goes in double quotes."""
    return next(csv.reader([text], skipinitialspace=True)) or [text]
