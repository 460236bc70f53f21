"""Blocks as one self-contained HTML page."""

import re
from base64 import b64encode
from collections.abc import Iterable
from dataclasses import replace
from os import PathLike

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from wekabridge.report.blocks import PHONE_INCHES, Block, Heading, Plot, Table
from wekabridge.report.text import printable
from wekabridge_arff import atomic_write

_TEMPLATES = Environment(
    loader=PackageLoader("wekabridge.report"),
    autoescape=True,
    undefined=StrictUndefined,
    finalize=lambda value: printable(value) if type(value) is str else value,
    trim_blocks=True,
)
#: How many characters of a table fit across paper, in normal and in small type.
_ACROSS, _ACROSS_SMALL = 85, 110
_OPTION_OR_WORD = re.compile(
    r"""(--?[A-Za-z][\w-]*) ('[^']*'\S*|"[^"]*"\S*|(?!--?[A-Za-z]|-- )\S+)|\S+"""
)
#: Where a class name, a path or a list may break, but a number may not.
_JOINT = re.compile(r"(?<=[_/\\])|(?<=\.)(?=[A-Za-z]\w{4})|(?<=,)(?!\d{3}\b)")
_LONG_WORD = 16


def write_page(path: str | PathLike[str], title: str, blocks: Iterable[Block]) -> None:
    page = _TEMPLATES.get_template("page.html").render(
        title=title, sections=_sections(blocks), pictures=_pictures, bands=_bands, prose=_prose
    )
    with atomic_write(path) as file:
        file.write(page.encode(errors="backslashreplace"))


def _sections(blocks: Iterable[Block]) -> list[list[Block]]:
    """Group blocks under their headings, so that print can keep each group on one sheet."""
    sections: list[list[Block]] = [[]]
    for block in blocks:
        if isinstance(block, Heading):
            sections.append([])
        sections[-1].append(block)
    return sections


def _pictures(plot: Plot) -> tuple[str, str | None]:
    """Return a plot's image and, since shrinking it would shrink its text, another for phones."""
    # matplotlib takes longer to import than a page without plots takes to write.
    from wekabridge.report.drawing import render

    def address(size: tuple[float, float]) -> str:
        return f"data:image/svg+xml;base64,{b64encode(render(replace(plot, size=size))).decode()}"

    phone_size = plot.phone_size or (PHONE_INCHES, plot.size[1])
    return address(plot.size), address(phone_size) if phone_size[0] < plot.size[0] else None


def _bands(table: Table) -> tuple[list[list[int]], bool]:
    """Cut a table's columns into bands that fit on paper, each with the row names.

    Also return whether they need small type.
    """
    widths = []
    for index, (heading, *cells) in enumerate(zip(table.columns, *table.rows, strict=True)):
        longest = max(map(len, [*heading.split(), *cells]), default=0)
        widths.append(1.5 + (longest if table.is_numeric(index) else min(longest, 24)))
    bands, used = [[0]], widths[0]
    for index, width in enumerate(widths[1:], 1):
        if used + width > _ACROSS_SMALL and len(bands[-1]) > 1:
            bands.append([0])
            used = widths[0]
        bands[-1].append(index)
        used += width
    return bands, sum(widths) + len(widths) > _ACROSS


def _prose(text: str) -> Markup:
    """Escape text, and box each word, and each option with its value, that a line might split.

    A box breaks only if it is wider than a whole line.
    """
    text, parts, end = printable(text), [], 0
    for match in _OPTION_OR_WORD.finditer(text):
        parts.append(escape(text[end : match.start()]))
        parts.append(
            _boxed(_prose(match[1]) + " " + _prose(match[2])) if match[1] else _word(match[0])
        )
        end = match.end()
    return Markup().join([*parts, text[end:]])


def _word(word: str) -> Markup:
    if len(word) > _LONG_WORD:
        return _boxed(Markup("<wbr>").join(_JOINT.split(word)))
    return Markup('<span class="word">{}</span>').format(word) if "-" in word else escape(word)


def _boxed(content: Markup) -> Markup:
    return Markup('<span class="whole">{}</span>').format(content)
