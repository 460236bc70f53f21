"""The list of commands, and the entry point."""

import os
import sys
from collections.abc import Sequence

import typer

from wekabridge.cli.exits import INTERRUPTED, with_exit_status
from wekabridge.cli.groups import expand_groups
from wekabridge.cli.select import select

COMMANDS = [
    select,
]

# Help is plain text: formatting it with rich would more than double the time that it takes.
app = typer.Typer(
    help="WEKA's results from Python, on real WEKA or on a bit-identical native engine.",
    rich_markup_mode=None,
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.callback()(lambda: None)
for command in COMMANDS:
    app.command()(with_exit_status(expand_groups(command)))


def main(args: Sequence[str] | None = None) -> None:
    try:
        app(args, prog_name="wekabridge")
    except SystemExit as stop:
        if stop.code == INTERRUPTED:
            # An orderly exit would wait for busy threads. Workers end when their parent does.
            sys.stderr.flush()
            os._exit(INTERRUPTED)
        raise
