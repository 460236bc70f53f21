"""``wekabridge run``."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Option

from wekabridge.cli.job import Job
from wekabridge.cli.options import Computing, DataFile, Reading
from wekabridge.cli.output import Output

_STAGES = ("classifier", "evaluator", "search", "filters")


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
    show_model: Annotated[
        bool, Option("--show-model", help="Print the model of all of DATA, as WEKA does.")
    ] = False,
    computing: Computing,
    reading: Reading,
    output: Output,
) -> None:
    """Train and evaluate any WEKA classifier.

    The default test is 10-fold cross-validation. Each fold fits any --filter, and selects with
    any --evaluator, on its own training rows. A numeric class makes it a regression.

    To see a tree, add --show-model for its text, or --report for a drawing.
    """
    from wekabridge import api
    from wekabridge.errors import SpecError
    from wekabridge.models import save_model
    from wekabridge.models.formats import check_savable, format_of
    from wekabridge.models.predicted_rows import as_table
    from wekabridge.report.evaluation import evaluation_blocks
    from wekabridge.report.records import evaluation_record
    from wekabridge_arff.formats import check_writable
    from wekabridge_arff.outputs import all_or_none, check_outputs

    if predictions is not None:
        check_writable(predictions)
    loaded = job.load(data_file, reading, computing.all_jars, computing.math)
    check_outputs([predictions, save, output.report], loaded.inputs)
    if loaded.job.classifier is None:
        raise SpecError(
            f"{job.from_log} is from the Select attributes tab. Repeat it with wekabridge select."
            if job.from_log
            else "Give a classifier, as in --classifier NaiveBayes, or --from-log."
        )
    keywords = loaded.keywords()
    if save is not None:
        if loaded.logged is not None:
            loaded.logged.refuse_saving()
        stages = {key: keywords[key] for key in _STAGES if key in keywords}
        check_savable(save, loaded.data, api.make_pipeline(loaded.data, **stages), computing.engine)
    with computing.watched() as options:
        # Only WEKA can write its own format.
        if save is not None and format_of(save) == "model":
            options["engine"] = "weka"
        keep_model = bool(save or show_model or output.report)
        result = api.run(loaded.data, **keywords, keep_model=keep_model, **options)
    with all_or_none():
        if save is not None:
            save_model(result.model, save)
        if predictions is not None:
            as_table(result.predictions).write(predictions)
    shown = result if show_model else replace(result, model=None)
    loaded.present(output, result, evaluation_record(shown), evaluation_blocks(shown))
    output.name_written(save, predictions)
