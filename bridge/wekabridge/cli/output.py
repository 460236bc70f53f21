"""Where a command's result goes."""

import json
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass, is_dataclass
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import BadParameter, Context, Option

from wekabridge.cli.options import Json

if TYPE_CHECKING:
    from wekabridge.report.blocks import Block

_NOT_PAGES = (".png", ".jpg", ".jpeg", ".svg", ".pdf", ".docx", ".tex")


@dataclass(frozen=True)
class Output:
    """Tables or JSON on standard output, and perhaps a page."""

    context: Context
    json: Json = False
    report: Annotated[
        Path | None,
        Option(metavar="FILE.html", help="Also write a web page with tables and plots."),
    ] = None

    def __post_init__(self) -> None:
        if self.report is not None and self.report.suffix.lower() in _NOT_PAGES:
            raise BadParameter(
                f"--report writes a web page, so name it {self.report.with_suffix('.html')}. "
                "A browser can then save its pictures, or print it as a PDF."
            )

    def present(
        self,
        result: Any,
        record: Callable[[], dict[str, Any]],
        blocks: Iterable["Block"],
        preface: Sequence["Block"] = (),
    ) -> None:
        """Print a result, and write its page even if the reader of a pipe has stopped reading.

        The ``preface`` comes first on both.
        """
        try:
            if self.json:
                print_json(record())
            self.preview(chain(preface, blocks))
        finally:
            self._write_report(result, preface)
        self.name_written(self.report)

    def preview(self, blocks: Iterable["Block"]) -> None:
        """Print tables, unless the output is JSON."""
        if not self.json:
            show(blocks)

    def name_written(self, *paths: Path | None) -> None:
        from wekabridge.report.blocks import wrote

        if any(paths):
            self.preview([wrote(*filter(None, paths))])

    def _write_report(self, result: Any, preface: Sequence["Block"]) -> None:
        if self.report is not None:
            from wekabridge.report.html import write_page
            from wekabridge.report.pages import page_of
            from wekabridge_arff.shell import typed

            title, blocks = page_of(result, typed("wekabridge", *self.context.obj))
            write_page(self.report, title, [*preface, *blocks])


def show(blocks: Iterable["Block"]) -> None:
    """Print tables. Importing rich waits until now, since JSON and CSV do without it."""
    from wekabridge.report import terminal

    terminal.show(blocks)


def print_json(record: dict[str, Any]) -> None:
    """Print one object. Floats round-trip, and those that JSON lacks become null."""
    print(json.dumps(_plain(record), allow_nan=False))


def _plain(value: Any) -> Any:
    if value is None or isinstance(value, str):
        return value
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
    if not hasattr(value, "tolist"):
        return value
    # An array with nothing to replace is spared a call for each number.
    kind = value.dtype.kind
    is_plain = kind in "iub" or (kind == "f" and (abs(value) < math.inf).all())
    return value.tolist() if is_plain else _plain(value.tolist())
