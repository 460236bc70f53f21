"""``wekabridge serve``."""

import gc
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

_LOOPBACK = "127.0.0.1"


def serve(
    model_file: Annotated[
        Path | None,
        Argument(
            metavar="MODEL",
            help="A native .json model. [default: WeightedNaiveBayes on the bundled data]",
        ),
    ] = None,
    *,
    port: Annotated[
        int, Option(min=0, max=65535, metavar="N", help="The port; 0 takes any free one.")
    ] = 8000,
    host: Annotated[str, Option(metavar="ADDRESS", help="The address to listen on.")] = _LOOPBACK,
    allow_host: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="Another name by which browsers may reach it. Repeatable."),
    ] = None,
) -> None:
    """Serve a local page that predicts with a model."""
    from wekabridge.cli.progress import LiveProgress
    from wekabridge.errors import SpecError
    from wekabridge.models import load_model
    from wekabridge.models.formats import format_of
    from wekabridge.web.safety import LOCAL_NAMES
    from wekabridge.web.server import PageServer, bundled_model

    if model_file is not None and format_of(model_file) != "json":
        raise SpecError(
            f"{model_file} is WEKA's format, and the page takes a native model. "
            "Convert it with `wekabridge convert`, or train it again with --save MODEL.json."
        )
    with LiveProgress():
        model = bundled_model() if model_file is None else load_model(model_file)
        server = PageServer(model, host, port, allow_host or ())
    if host not in LOCAL_NAMES:
        warning = "Other machines may reach the page, which has no login and no encryption."
        print(warning, file=sys.stderr)
    print(f"Serving on {server.url} until Ctrl-C.", flush=True)
    # The collector was made lazy for start-up, and would let answered uploads pile up in memory.
    gc.set_threshold(700)
    server.run()
