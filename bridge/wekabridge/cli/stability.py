"""``wekabridge stability``."""

import csv
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Exit, Option

from wekabridge.cli.exits import DISAGREE
from wekabridge.cli.options import Evaluator, Filters, Reading, Search, scheme_files
from wekabridge.cli.output import Output
from wekabridge.cli.study_options import Studying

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
    classifier: Annotated[
        str | None,
        Option(
            metavar="SPEC", help="The classifier. [default: the paper's wrapper and NaiveBayes]"
        ),
    ] = None,
    filters: Filters = None,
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
    studying: Studying,
    reading: Reading,
    output: Output,
) -> None:
    """Measure the luck in a result, over many seeded splits.

    With no --classifier, --filter or --attributes, it runs the wrapper paper's configuration.
    """
    import wekabridge as wb
    from wekabridge.report.records import stability_record
    from wekabridge.report.stability import stability_blocks
    from wekabridge.studies.stability.design import FOLDER
    from wekabridge_arff.outputs import check_outputs

    specs = [classifier or "NaiveBayes", *(filters or ()), evaluator]
    inputs = [data_file, *scheme_files(*specs, search), *studying.all_jars]
    check_outputs([output.report, *FOLDER.files_in(studying.out)], inputs)
    if data_file is None:
        data = _complete_wisconsin(reading)
    else:
        data = reading.read(data_file, specs, studying.all_jars)
    with studying.watched() as options:
        study = wb.stability(
            data,
            splits=splits,
            split=split,
            seed=seed,
            classifier=classifier,
            filters=filters or (),
            evaluator=evaluator,
            search=search,
            attributes=None if attributes is None else _names(attributes),
            reading=testing,
            positive=positive,
            claim=claim,
            confirm=confirm,
            out=studying.out,
            scheduler=studying.scheduler,
            **options,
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
