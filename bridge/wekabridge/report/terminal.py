"""Blocks on standard output."""

import sys
from collections.abc import Iterable

from rich import box
from rich.console import Console
from rich.table import Table as RichTable
from rich.text import Text

from wekabridge.report.blocks import Block, Commands, Facts, Heading, Paragraph, Plot, Table
from wekabridge.report.text import printable

_PROSE_WIDTH = 100
_UNLIMITED = 1_000_000
_TONES = {"plain": "", "good": "bold green", "bad": "bold red"}


def show(blocks: Iterable[Block]) -> None:
    """Print blocks, each followed by an empty line. No name or number is ever cut short."""
    console = Console(highlight=False)
    width = min(console.width, _PROSE_WIDTH) if console.is_terminal else _PROSE_WIDTH
    console.width = _UNLIMITED
    for block in blocks:
        if isinstance(block, Plot):
            continue
        with console.capture() as capture:
            _print(console, block, width)
        text = "".join(f"{line.rstrip()}\n" for line in capture.get().splitlines())
        encoding = sys.stdout.encoding
        print(text.encode(encoding, "backslashreplace").decode(encoding), flush=True)


def _print(console: Console, block: Block, width: int) -> None:
    match block:
        case Heading(text):
            console.print(_text(f"=== {text} ===", "bold"))
        case Paragraph(text, tone):
            console.print(_text(text, _TONES[tone]), width=width)
        case Commands(lines):
            for line in lines:
                console.print(_text(line), soft_wrap=True)
        case Facts(items):
            grid = RichTable.grid("", "", padding=(0, 2))
            for name, value in items:
                grid.add_row(_text(name, "dim"), _text(value))
            console.print(grid)
        case Table():
            console.print(_table(block))


def _table(block: Table) -> RichTable:
    table = RichTable(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for index, name in enumerate(block.columns):
        table.add_column(_text(name), justify="right" if block.is_numeric(index) else "left")
    for row in block.rows:
        table.add_row(*map(_text, row))
    return table


def _text(text: str, style: str = "") -> Text:
    return Text(printable(text), style)
