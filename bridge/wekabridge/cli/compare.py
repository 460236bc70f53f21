"""``wekabridge compare``."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from wekabridge.cli.options import Evaluator, Filters, Reading, Search, scheme_files
from wekabridge.cli.output import Output
from wekabridge.cli.study_options import Studying


def compare(
    data_files: Annotated[list[Path], Argument(metavar="DATA", help="One or more data files.")],
    *,
    classifiers: Annotated[
        list[str],
        Option(
            "--classifier",
            metavar="SPEC",
            help="A classifier. Repeatable: the first is the baseline.",
        ),
    ],
    filters: Filters = None,
    evaluator: Evaluator = None,
    search: Search = None,
    repeats: Annotated[int, Option(metavar="N", help="The number of cross-validations.")] = 10,
    folds: Annotated[int, Option(metavar="K", help="The number of folds in each.")] = 10,
    seed: Annotated[int, Option(metavar="N", help="The first repeat's seed.")] = 1,
    measure: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help="What to compare, such as kappa, roc_area, weighted_f_measure or correlation. "
            "[default: accuracy; for a numeric class, root_relative_squared_error]",
        ),
    ] = None,
    positive: Annotated[
        str | None,
        Option(metavar="LABEL", help="The class of a measure such as recall. [default: the first]"),
    ] = None,
    significance: Annotated[
        float, Option(metavar="LEVEL", help="The greatest p-value that is a win or a loss.")
    ] = 0.05,
    csv: Annotated[Path | None, Option(metavar="FILE", help="Write the results as CSV.")] = None,
    latex: Annotated[Path | None, Option(metavar="FILE", help="Write the table as LaTeX.")] = None,
    studying: Studying,
    reading: Reading,
    output: Output,
) -> None:
    """Compare classifiers on data sets, as WEKA's Experimenter does.

    Each classifier is cross-validated repeatedly, and compared with the first one by the corrected
    paired t-test.
    """
    import wekabridge as wb
    from wekabridge.report.experiment import experiment_blocks, experiment_record
    from wekabridge.report.experiment_files import write_csv, write_latex
    from wekabridge.studies.compare.contest import FOLDER
    from wekabridge_arff.outputs import check_outputs

    specs = [*classifiers, *(filters or ()), evaluator]
    outputs = [output.report, csv, latex, *FOLDER.files_in(studying.out)]
    check_outputs(outputs, [*data_files, *scheme_files(*specs, search), *studying.all_jars])
    data = [reading.read(file, specs, studying.all_jars) for file in data_files]
    with studying.watched() as options:
        found = wb.compare(
            data,
            classifiers,
            filters=filters or (),
            evaluator=evaluator,
            search=search,
            repeats=repeats,
            folds=folds,
            seed=seed,
            measure=measure,
            positive=positive,
            significance=significance,
            out=studying.out,
            scheduler=studying.scheduler,
            **options,
        )
    try:
        output.present(found, lambda: experiment_record(found), experiment_blocks(found))
    finally:
        for path, write in ((csv, write_csv), (latex, write_latex)):
            if path is not None:
                write(found, path)
    output.name_written(csv, latex)
