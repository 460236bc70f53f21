"""``wekabridge select``."""

from typing import Annotated

from typer import Option

from wekabridge.cli.options import Computing, DataFile, Json, Reading
from wekabridge.cli.output import print_json


def select(
    data_file: DataFile,
    evaluator: Annotated[str, Option(metavar="SPEC")],
    computing: Computing,
    reading: Reading,
    json: Json = False,
) -> None:
    """Select attributes with any WEKA evaluator and search."""
    from wekabridge import api

    with computing.watched() as options:
        selection = api.select(reading.read(data_file), evaluator=evaluator, **options)
    print_json({"selected": selection.selected, "merit": selection.merit})
