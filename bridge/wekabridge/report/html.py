"""Blocks as one self-contained HTML page."""

from base64 import b64encode
from collections.abc import Iterable
from os import PathLike

from jinja2 import Environment, PackageLoader, StrictUndefined

from wekabridge.report.blocks import Block, Plot
from wekabridge.report.drawing import render
from wekabridge.report.text import printable
from wekabridge_arff import atomic_write

_TEMPLATES = Environment(
    loader=PackageLoader("wekabridge.report"),
    autoescape=True,
    undefined=StrictUndefined,
    finalize=lambda value: printable(value) if type(value) is str else value,
    trim_blocks=True,
)


def write_page(path: str | PathLike[str], title: str, blocks: Iterable[Block]) -> None:
    page = _TEMPLATES.get_template("page.html").render(title=title, blocks=blocks, picture=_picture)
    with atomic_write(path) as file:
        file.write(page.encode(errors="backslashreplace"))


def _picture(plot: Plot) -> str:
    return f"data:image/svg+xml;base64,{b64encode(render(plot)).decode()}"
