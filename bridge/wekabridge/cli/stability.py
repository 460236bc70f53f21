"""``wekabridge stability``."""

import csv
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Exit, Option

from wekabridge.cli.exits import DISAGREE
from wekabridge.cli.job import Job
from wekabridge.cli.options import Evaluator, Jobs, Math, Reading, Search
from wekabridge.cli.output import Output
from wekabridge.cli.progress import LiveProgress

if TYPE_CHECKING:
    from wekabridge_arff import Dataset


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
    math: Math = None,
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
    from wekabridge.studies.stability.ledger import files_in
    from wekabridge_arff.outputs import check_outputs

    inputs = [data_file, *Job(classifier, evaluator, search).scheme_files()]
    check_outputs([output.report, *(() if out is None else files_in(out))], inputs)
    data = _complete_wisconsin(reading) if data_file is None else reading.read(data_file)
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
            math=math,
            jobs=jobs,
            scheduler=scheduler,
            progress=progress,
        )
    output.present(study, lambda: stability_record(study), stability_blocks(study))
    if study.agree is False:
        raise Exit(DISAGREE)


def _complete_wisconsin(reading: Reading) -> "Dataset":
    """Return the paper's 683 rows, whichever columns are ignored."""
    from wekabridge import datasets
    from wekabridge_arff.matrix import count_missing

    data = reading.read(Path(datasets.__file__).with_name("wisconsin.arff")).derive(source=None)
    return data.take(count_missing(datasets.load_wisconsin().values, axis=1) == 0)


def _names(text: str) -> list[str]:
    """Split at commas. A name that contains one goes in double quotes."""
    return next(csv.reader([text], skipinitialspace=True)) or [text]
