"""``wekabridge predict`` and ``wekabridge convert``."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Argument, Option

from wekabridge.cli.options import DataFile, Jars, Jobs, Json, Layout, MathName, Release, all_jars
from wekabridge.cli.output import print_json, show

if TYPE_CHECKING:
    from wekabridge.report.blocks import Block
    from wekabridge.results import Model
    from wekabridge_arff import Dataset

_ROWS_ON_A_TERMINAL = 40


def predict(
    model_file: Annotated[
        Path, Argument(metavar="MODEL", help="A native .json model, or WEKA's .model file.")
    ],
    data_file: DataFile,
    *,
    out: Annotated[
        Path | None,
        Option("--out", "--predictions", metavar="FILE.csv", help="Save the predictions."),
    ] = None,
    evaluate: Annotated[
        bool, Option("--evaluate", help="Print how the model does on DATA, which has the class.")
    ] = False,
    json: Json = False,
    engine: Annotated[
        Literal["weka", "native"] | None,
        Option(help="The engine that predicts. [default: native for .json, weka for .model]"),
    ] = None,
    math: Annotated[
        MathName | None,
        Option(help="Which processor to match, as in run. [default: as MODEL was trained]"),
    ] = None,
    jobs: Jobs = None,
    jars: Jars = None,
    weka: Release = None,
    layout: Layout,
) -> None:
    """Predict with a saved model.

    Columns are matched by name. The class may be absent, and columns that the model does not
    read, such as IDs, are kept. A terminal shows the first rows, and a pipe gets them all as CSV.
    """
    from wekabridge import models
    from wekabridge.report.blocks import wrote
    from wekabridge.report.evaluation import evaluation_blocks
    from wekabridge.report.records import evaluation_record
    from wekabridge.report.text import printable
    from wekabridge_arff.formats import check_writable
    from wekabridge_arff.outputs import check_outputs

    jars = all_jars(jars, weka)
    check_outputs([out], [model_file, data_file, *jars])
    if out is not None:
        check_writable(out)
    model = models.load_model(model_file, jars=jars)
    settings: dict[str, Any] = {"engine": engine, "math": math, "jobs": jobs, "jars": jars}
    settings |= layout.file_options()
    tested = models.evaluate(model, data_file, **settings) if evaluate else None
    if tested is not None and not (json or out):
        show(evaluation_blocks(tested))
        return
    result = models.predict(model, data_file, **settings)
    if out is not None:
        result.write(out)
    if json:
        evaluation = {} if tested is None else {"evaluation": evaluation_record(tested)}
        data = _data_record(model, data_file, len(result.rows))
        print_json(result.record() | {"data": data} | evaluation)
        return
    if out is not None:
        show([*(() if tested is None else evaluation_blocks(tested)), wrote(out)])
    elif sys.stdout.isatty():
        show(_first_rows(result.to_dataset(), len(model.header.labels) or 1))
    else:
        result.write_csv(sys.stdout.buffer)
    for note in result.notes if tested is None else ():
        print(f"Note: {printable(note)}", file=sys.stderr)


def _data_record(model: "Model", data_file: Path, rows: int) -> dict[str, Any]:
    from wekabridge.report.records import named_data

    target = model.header.class_attribute
    return named_data(str(data_file), rows, target.name, target.kind)


def _first_rows(table: "Dataset", number_columns: int) -> Iterator["Block"]:
    from wekabridge.report.blocks import Paragraph, Table
    from wekabridge.report.text import fixed
    from wekabridge_arff.recode import columns, texts_of

    first = list(columns(table.take(range(min(len(table), _ROWS_ON_A_TERMINAL)))))
    texts = [[text or "" for text in texts_of(column)] for column in first[:-number_columns]]
    numbers = [[fixed(value, 4) for value in cells] for _, cells in first[-number_columns:]]
    yield Table(table.names, list(zip(*texts, *numbers, strict=True)), "r" + "l" * (len(texts) - 1))
    if len(table) > _ROWS_ON_A_TERMINAL:
        yield Paragraph(
            f"These are the first of {len(table):,} rows. Save them all with --out FILE.csv."
        )


def convert(
    model_file: Annotated[Path, Argument(metavar="IN.model", help="A model saved by WEKA.")],
    native_file: Annotated[Path, Argument(metavar="OUT.json", help="The native model to write.")],
) -> None:
    """Convert WEKA's .model file to a native model.

    The native model needs no Java. It can hold whatever the native engine has.
    """
    from wekabridge.models import load_model, save_model
    from wekabridge.models.formats import format_of
    from wekabridge.report.blocks import wrote
    from wekabridge_arff.outputs import check_outputs

    check_outputs([native_file], [model_file])
    format_of(native_file)
    save_model(load_model(model_file), native_file)
    show([wrote(native_file)])
