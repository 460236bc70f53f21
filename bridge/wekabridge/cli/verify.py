"""``wekabridge verify``."""

from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from wekabridge.cli.exits import DISAGREE
from wekabridge.cli.job import Costs, Job, PreserveOrder
from wekabridge.cli.options import Computing, DataFile, Reading
from wekabridge.cli.output import Output

_DATA_SUFFIXES = (".arff", ".xlsx", ".parquet")


def verify(
    record_file: Annotated[
        Path,
        Argument(metavar="RECORD", help="An Explorer log, or a WEKA command and any output of it."),
    ],
    data_file: DataFile,
    *,
    test: Annotated[
        Path | None, Option(metavar="FILE", help="The test set, if the record had one.")
    ] = None,
    seed: Annotated[
        int | None, Option(metavar="N", help="The folds' seed. [default: 1, then other small ones]")
    ] = None,
    preserve_order: PreserveOrder = False,
    costs: Costs = None,
    computing: Computing,
    reading: Reading,
    output: Output,
) -> None:
    """Repeat a published result, and say whether it matches.

    It replays the log's filters on DATA, finds the class, and compares every printed figure.
    The exit status is 1 if any differs.
    """
    from wekabridge.report.verification import verification_blocks, verification_record
    from wekabridge.studies.verify.reading import read_record
    from wekabridge.studies.verify.source import read_source
    from wekabridge.studies.verify.verification import completed, verify_record
    from wekabridge_arff import InputError
    from wekabridge_arff.formats import suffix_of
    from wekabridge_arff.outputs import check_outputs

    if suffix_of(record_file) in _DATA_SUFFIXES:
        raise InputError(f"{record_file} looks like data. Give the log first, and then the data.")
    record = completed(read_record(record_file), record_file.parent, seed, preserve_order, costs)
    named = Job(classifier=str(record.scheme), costs=record.costs).scheme_files()
    check_outputs([output.report], [record_file, data_file, test, *named, *computing.all_jars])
    source = read_source(record, data_file, computing.all_jars, **vars(reading))
    read_test = None if test is None else partial(reading.read_test, test)
    with computing.watched() as options:
        found = verify_record(record, source, read_test, reading.class_name, options)
    output.present(found, lambda: verification_record(found), verification_blocks(found))
    if found.matches is False:
        raise Exit(DISAGREE)
