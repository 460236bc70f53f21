"""The list of commands, and the entry point."""

import atexit
import gc
import os
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from threading import Timer
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperOption

from wekabridge.cli.compare import compare
from wekabridge.cli.diff import diff
from wekabridge.cli.exits import INTERRUPTED, with_exit_status
from wekabridge.cli.export import export
from wekabridge.cli.groups import expand_groups
from wekabridge.cli.packages import packages
from wekabridge.cli.predict import convert, predict
from wekabridge.cli.reproduce import reproduce
from wekabridge.cli.run import run
from wekabridge.cli.select import select
from wekabridge.cli.serve import serve
from wekabridge.cli.split import split
from wekabridge.cli.stability import stability
from wekabridge.cli.tabs import associate, cluster, filter
from wekabridge.cli.verify import verify
from wekabridge.cli.weights import weights

COMMANDS: list[Callable[..., None]] = [
    run,
    select,
    filter,
    cluster,
    associate,
    compare,
    verify,
    diff,
    stability,
    reproduce,
    export,
    split,
    predict,
    convert,
    weights,
    serve,
    packages,
]


class _Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Refuse a repeated option, of which the parser would silently keep the last value."""
        _, _, given = self.make_parser(ctx).parse_args(list(args))
        for option, count in Counter(given).items():
            if count == 1 or not isinstance(option, TyperOption) or option.multiple:
                continue
            if option.secondary_opts or not option.is_flag:
                names = " or ".join([*option.opts, *option.secondary_opts])
                ctx.fail(f"{names} is given {count} times, and takes one value.")
        return super().parse_args(ctx, args)


# Help is plain text: formatting it with rich would more than double the time that it takes.
app = typer.Typer(
    rich_markup_mode=None,
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in COMMANDS:
    app.command(cls=_Command)(with_exit_status(expand_groups(command)))


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"wekabridge {version('wekabridge')}")
        raise typer.Exit


@app.callback()
def _general_options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """WEKA's results from Python, on real WEKA or on a bit-identical native engine.

    \b
    wekabridge verify explorer.txt data.arff
    wekabridge run data.csv --classifier "J48 -C 0.1" --report tree.html
    wekabridge compare data.csv --classifier NaiveBayes --classifier J48
    wekabridge COMMAND --help
    """


def _start_and_stop_quickly() -> None:
    """Tune a process that runs nothing but a command, which saves a quarter of a small one."""
    # Imports make many objects and little garbage, and the collector would scan them over and over.
    gc.set_threshold(50_000)
    # The system frees everything at exit, and frozen objects are spared a last collection.
    atexit.register(gc.freeze)
    # Nothing here multiplies large matrices, and numpy's idle threads spin as they start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def main(args: Sequence[str] | None = None) -> None:
    if args is None:
        _start_and_stop_quickly()
        args = sys.argv[1:]
    try:
        app(args, prog_name="wekabridge", obj=args)
    except SystemExit as stop:
        if stop.code == INTERRUPTED:
            # An orderly exit waits for busy threads, so it gets only a moment.
            # Workers end when their parent does.
            deadline = Timer(0.4, os._exit, [INTERRUPTED])
            deadline.daemon = True
            deadline.start()
        raise
