"""Blocks on standard output."""

import sys
import textwrap
from collections.abc import Iterable, Sequence

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from wekabridge.report.blocks import (
    Block,
    Commands,
    Facts,
    Heading,
    Paragraph,
    Plot,
    Table,
    Verbatim,
)
from wekabridge.report.text import printable

_PROSE_WIDTH = 100
_TONES = {"plain": "", "good": "bold green", "bad": "bold red", "note": "yellow"}


def show(blocks: Iterable[Block]) -> None:
    """Print blocks, each followed by an empty line. No name or number is ever cut short."""
    console = Console(highlight=False)
    console.width = min(console.width, _PROSE_WIDTH) if console.is_terminal else _PROSE_WIDTH
    for block in blocks:
        if isinstance(block, Plot) or (isinstance(block, Table) and block.pages_only):
            continue
        with console.capture() as capture:
            _print(console, block)
        text = "".join(f"{line.rstrip()}\n" for line in capture.get().splitlines())
        encoding = sys.stdout.encoding
        print(text.encode(encoding, "backslashreplace").decode(encoding), flush=True)


def _print(console: Console, block: Block) -> None:
    match block:
        case Heading(text):
            console.print(_text(f"=== {text} ===", "bold"), soft_wrap=True)
        case Paragraph(text, tone):
            console.print(_text(text, _TONES[tone]))
        case Commands(lines):
            for line in lines:
                console.print(_text(line), soft_wrap=True)
        case Verbatim(text):
            console.out("\n".join(map(printable, text.expandtabs().strip("\n").splitlines())))
        case Facts(items):
            for name, value in _aligned(items, "ll"):
                wrapped = _wrapped(value.rstrip(), cell_len(name) + 2, console)
                console.print(Text(name, "dim"), Text(wrapped), sep="  ", soft_wrap=True)
        case Table(columns, rows, align):
            head, *body = map("  ".join, _aligned([columns, *rows], align))
            dash = "-" if console.options.ascii_only else "─"
            rule = dash * min(cell_len(head), console.width)
            console.print(Text(head.rstrip(), "bold"), rule, sep="\n", soft_wrap=True)
            console.out("\n".join(body))


def _wrapped(value: str, indent: int, console: Console) -> str:
    """Break a long value between words. Piped output keeps one line for each fact."""
    if not console.is_terminal:
        return value
    room = max(console.width - indent, 20)
    lines = textwrap.wrap(value, room, break_long_words=False, break_on_hyphens=False)
    return f"\n{' ' * indent}".join(lines)


def _aligned(rows: Sequence[Sequence[str]], align: str) -> list[tuple[str, ...]]:
    """Pad cells to their column's width. rich's own tables take seconds for a large matrix."""
    columns = []
    for index, column in enumerate(zip(*rows, strict=True)):
        cells = [printable(cell) for cell in column]
        width = max(map(cell_len, cells))
        pad = str.ljust if align[index : index + 1] == "l" else str.rjust
        columns.append([pad(cell, width + len(cell) - cell_len(cell)) for cell in cells])
    return list(zip(*columns, strict=True))


def _text(text: str, style: str = "") -> Text:
    return Text(printable(text), style)
