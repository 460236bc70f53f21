"""``wekabridge run``."""

from pathlib import Path
from typing import Annotated

from typer import Option

from wekabridge.cli.job import Job
from wekabridge.cli.options import Computing, DataFile, Reading
from wekabridge.cli.output import Output


def run(
    data_file: DataFile,
    *,
    job: Job,
    predictions: Annotated[
        Path | None, Option(metavar="FILE.csv", help="Save each tested row's probabilities.")
    ] = None,
    save: Annotated[
        Path | None,
        Option(
            metavar="MODEL", help="Save a model of all of DATA: native .json, or WEKA's .model."
        ),
    ] = None,
    computing: Computing,
    reading: Reading,
    output: Output,
) -> None:
    """Train and evaluate any WEKA classifier.

    The default test is 10-fold cross-validation. With --evaluator, each fold first selects
    attributes on its own training rows.
    """
    from wekabridge import api
    from wekabridge.errors import SpecError
    from wekabridge.models import save_model
    from wekabridge.models.predicted_rows import PredictedRows
    from wekabridge.models.training import run_for_saving
    from wekabridge.report.evaluation import evaluation_blocks
    from wekabridge.report.records import evaluation_record
    from wekabridge_arff.formats import check_writable
    from wekabridge_arff.outputs import all_or_none, check_outputs

    if predictions is not None:
        check_writable(predictions)
    loaded = job.load(data_file, reading)
    check_outputs([predictions, save, output.report], [*loaded.inputs, *(computing.jars or ())])
    if loaded.job.classifier is None:
        raise SpecError(
            f"{job.from_log} is from the Select attributes tab. Repeat it with wekabridge select."
            if job.from_log
            else "Give a classifier, as in --classifier NaiveBayes, or --from-log."
        )
    with computing.watched() as options:
        if save is None:
            evaluation = api.run(loaded.data, **loaded.keywords(), **options)
        else:
            evaluation, model = run_for_saving(loaded.data, save, options, **loaded.keywords())
    with all_or_none():
        if save is not None:
            save_model(model, save)
        if predictions is not None:
            rows = PredictedRows(**vars(evaluation.predictions), kept={}, has_class=True)
            rows.write(predictions)
    output.present(evaluation, lambda: evaluation_record(evaluation), evaluation_blocks(evaluation))
