"""``wekabridge predict`` and ``wekabridge convert``."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Argument, Option

from wekabridge.cli.options import Computing, DataFile, Jars, Jobs, Json, Layout, MathName, Release
from wekabridge.cli.output import print_json

if TYPE_CHECKING:
    from wekabridge.report.blocks import Block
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
        Option(help="How exp and log round, as in run. [default: the math that trained MODEL]"),
    ] = None,
    jobs: Jobs = None,
    jars: Jars = None,
    weka: Release = None,
    layout: Layout,
) -> None:
    """Predict with a saved model.

    Columns are matched by name. The class may be absent, and columns that the model does not
    read, such as IDs, are kept. Piped output is CSV.
    """
    from wekabridge import models
    from wekabridge.report.text import printable
    from wekabridge_arff.formats import check_writable
    from wekabridge_arff.outputs import check_outputs

    jars = Computing(jars=jars, weka=weka).all_jars
    check_outputs([out], [model_file, data_file, *jars])
    if out is not None:
        check_writable(out)
    settings: dict[str, Any] = {"engine": engine, "math": math, "jobs": jobs, "jars": jars}
    result = models.predict(model_file, data_file, **settings, **layout.file_options())
    if out is not None:
        result.write(out)
    if evaluate:
        from wekabridge.report.evaluation import evaluation_blocks
        from wekabridge.report.records import evaluation_record
        from wekabridge.report.terminal import show

        tested = models.evaluate(model_file, data_file, **settings, **layout.file_options())
        if json:
            print_json(result.record() | {"evaluation": evaluation_record(tested)})
        else:
            show(evaluation_blocks(tested))
        return
    if json:
        print_json(result.record())
        return
    if out is None and sys.stdout.isatty():
        from wekabridge.report.terminal import show

        show(_first_rows(result.to_dataset(), len(getattr(result, "labels", ())) or 1))
    elif out is None:
        result.write_csv(sys.stdout.buffer)
    for note in result.notes:
        print(f"Note: {printable(note)}", file=sys.stderr)


def _first_rows(table: "Dataset", class_count: int) -> Iterator["Block"]:
    from wekabridge.report.blocks import Paragraph, Table
    from wekabridge.report.text import fixed
    from wekabridge_arff.recode import columns, texts_of

    first = list(columns(table.take(range(min(len(table), _ROWS_ON_A_TERMINAL)))))
    texts = [[text or "" for text in texts_of(column)] for column in first[:-class_count]]
    numbers = [[fixed(value, 4) for value in cells] for _, cells in first[-class_count:]]
    yield Table(table.names, list(zip(*texts, *numbers, strict=True)), "r" + "l" * (len(texts) - 1))
    if len(table) > _ROWS_ON_A_TERMINAL:
        yield Paragraph(f"Of {len(table):,} rows. Save them all with --out FILE.csv.")


def convert(
    model_file: Annotated[Path, Argument(metavar="IN.model", help="A model saved by WEKA.")],
    native_file: Annotated[Path, Argument(metavar="OUT.json", help="The native model to write.")],
) -> None:
    """Convert WEKA's .model file to a native model.

    The native model needs no Java. It can hold whatever the native engine has.
    """
    from wekabridge.models import load_model, save_model
    from wekabridge.models.formats import format_of
    from wekabridge_arff.outputs import check_outputs

    check_outputs([native_file], [model_file])
    format_of(native_file)
    save_model(load_model(model_file), native_file)
