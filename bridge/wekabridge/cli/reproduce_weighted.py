"""``wekabridge reproduce weighted``."""

from typing import Any

from typer import Exit

from wekabridge.cli.exits import DISAGREE
from wekabridge.cli.output import Output
from wekabridge.cli.progress import LiveProgress


def show_weighted(output: Output, **settings: Any) -> None:
    from wekabridge.report.weighted_paper import weighted_blocks, weighted_record
    from wekabridge.studies.weighted import reproduce_weighted

    with LiveProgress() as progress:
        result = reproduce_weighted(**settings, progress=progress)
    output.present(result, lambda: weighted_record(result), weighted_blocks(result))
    if result.agree is False:
        raise Exit(DISAGREE)
