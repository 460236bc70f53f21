"""Options that ``compare`` and ``stability`` share."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from typer import Option

from wekabridge.cli.options import Computing, Engine


@dataclass(frozen=True)
class Studying(Computing):
    """Where a study's work is done, and where it is kept."""

    engine: Engine = "auto"
    out: Annotated[
        Path | None,
        Option(
            metavar="DIR",
            help="Save finished work here, and resume from it. "
            "A resumed study keeps the math that it began with.",
        ),
    ] = None
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Send the work to this Dask scheduler.")
    ] = None
