"""``wekabridge weights``."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from wekabridge.cli.options import DataFile, Reading
from wekabridge.cli.output import show


def weights(
    data_file: DataFile,
    table: Annotated[Path, Argument(metavar="FILE.csv", help="The table to write.")],
    *,
    reading: Reading,
) -> None:
    """Write a table of weights for an expert to edit.

    It has a line for each label and range of DATA, and is for WeightedNaiveBayes -W.
    """
    from wekabridge.report.blocks import Commands, Paragraph, note_blocks
    from wekabridge.specs import Scheme
    from wekabridge.studies.weights_template import write_weights_template
    from wekabridge_arff.shell import typed

    data = reading.read(data_file)
    write_weights_template(data, table)
    classifier = Scheme("WeightedNaiveBayes", ("-W", str(table)))
    show(
        [
            *note_blocks(data.notes),
            Paragraph(
                f"Wrote {table}, with every weight at 1. Give each line a weight from 1 to 10, "
                "and change the ranges if you wish. Then run with:"
            ),
            Commands([typed("--classifier", str(classifier))]),
        ]
    )
