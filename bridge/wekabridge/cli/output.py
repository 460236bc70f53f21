"""Where a command's result goes."""

import json
import math
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, is_dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Context, Option

from wekabridge.cli.options import Json

if TYPE_CHECKING:
    from wekabridge.report.blocks import Block


@dataclass(frozen=True)
class Output:
    """Tables or JSON on standard output, and perhaps a page."""

    context: Context
    json: Json = False
    report: Annotated[
        Path | None, Option(metavar="FILE.html", help="Also write a page with tables and plots.")
    ] = None

    def present(
        self, result: Any, record: Callable[[], dict[str, Any]], blocks: Iterable["Block"]
    ) -> None:
        """Print a result, and write its page even if the reader of a pipe has stopped reading."""
        try:
            if self.json:
                print_json(record())
            self.preview(blocks)
        finally:
            self._write_report(result)

    def preview(self, blocks: Iterable["Block"]) -> None:
        """Print tables, unless the output is JSON."""
        if not self.json:
            from wekabridge.report.terminal import show

            show(blocks)

    def _write_report(self, result: Any) -> None:
        if self.report is not None:
            from wekabridge.report.pages import write_report
            from wekabridge_arff.shell import typed

            command = typed("wekabridge", *self.context.obj)
            write_report(result, self.report, command=command)


def print_json(record: dict[str, Any]) -> None:
    """Print one object. Floats round-trip, and those that JSON lacks become null."""
    print(json.dumps(_plain(record), allow_nan=False))


def _plain(value: Any) -> Any:
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if is_dataclass(value) and not isinstance(value, type):
        return _plain(asdict(value))
    if isinstance(value, Path):
        return str(value)
    return _plain(value.tolist()) if hasattr(value, "tolist") else value
