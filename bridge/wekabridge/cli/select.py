"""``wekabridge select``."""

from wekabridge.cli.job import Folds, FromLog, Job, Seed
from wekabridge.cli.options import Computing, DataFile, Evaluator, Reading, Search
from wekabridge.cli.output import Output


def select(
    data_file: DataFile,
    *,
    evaluator: Evaluator = None,
    search: Search = None,
    folds: Folds = None,
    seed: Seed = None,
    from_log: FromLog = None,
    computing: Computing,
    reading: Reading,
    output: Output,
) -> None:
    """Select attributes with any WEKA evaluator and search.

    It selects once, on all the rows. With --folds it selects on each training fold, and counts.
    """
    from wekabridge import api
    from wekabridge.errors import SpecError
    from wekabridge.report.records import by_fold_record, selection_record
    from wekabridge.report.selection import by_fold_blocks, selection_blocks
    from wekabridge_arff.outputs import check_outputs

    asked = Job(evaluator=evaluator, search=search, folds=folds, seed=seed, from_log=from_log)
    loaded = asked.load(data_file, reading, computing.all_jars, computing.math)
    check_outputs([output.report], loaded.inputs)
    job, data = loaded.job, loaded.data
    if job.classifier is not None:
        raise SpecError(f"{from_log} is from the Classify tab. Repeat it with wekabridge run.")
    if job.evaluator is None:
        raise SpecError('Give an evaluator, as in --evaluator "CfsSubsetEval", or --from-log.')
    evaluator, search = job.evaluator, job.search or "BestFirst"

    if job.folds is None:
        with computing.watched() as options:
            selection = api.select(data, evaluator=evaluator, search=search, **options)
        loaded.present(output, selection, selection_record(selection), selection_blocks(selection))
        return
    with computing.watched() as options:
        seed = 1 if job.seed is None else job.seed
        by_fold = api.select_by_fold(
            data, evaluator=evaluator, search=search, folds=job.folds, seed=seed, **options
        )
    loaded.present(output, by_fold, by_fold_record(by_fold), by_fold_blocks(by_fold))
