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
_LEAST_ROOM = 20
_TONES = {"plain": "", "good": "bold green", "bad": "bold red", "note": "yellow"}


def show(blocks: Iterable[Block]) -> None:
    """Print blocks, each followed by an empty line. No name or number is ever cut short."""
    console = Console(highlight=False)
    screen_width = console.width if console.is_terminal else None
    console.width = min(screen_width or _PROSE_WIDTH, _PROSE_WIDTH)
    for block in blocks:
        if isinstance(block, Plot) or (isinstance(block, Table) and block.pages_only):
            continue
        text = "".join(f"{line.rstrip()}\n" for line in _lines(console, block, screen_width))
        encoding = sys.stdout.encoding
        print(text.encode(encoding, "backslashreplace").decode(encoding), flush=True)


def _lines(console: Console, block: Block, screen_width: int | None) -> Iterable[str]:
    """Return a block's lines. Long runs of them bypass rich, which is slow and adds nothing."""
    body: Iterable[str] = ()
    with console.capture() as styled:
        match block:
            case Heading(text):
                console.print(_text(f"=== {text} ===", "bold"), soft_wrap=True)
            case Paragraph(text, tone):
                console.print(_text(text, _TONES[tone]))
            case Commands(lines):
                body = map(printable, lines)
            case Verbatim(text):
                body = map(printable, text.expandtabs().strip("\n").splitlines())
            case Facts(items):
                for name, value in _aligned(items, "ll"):
                    wrapped = _wrapped(value.rstrip(), cell_len(name) + 2, console)
                    console.print(Text(name, "dim"), Text(wrapped), sep="  ", soft_wrap=True)
            case Table(columns, rows, align):
                fitted = rows if screen_width is None else _folded(block, screen_width)
                head, *body = map("  ".join, _aligned([columns, *fitted], align))
                dash = "-" if console.options.ascii_only else "─"
                rule = dash * min(cell_len(head), screen_width or cell_len(head))
                console.print(Text(head.rstrip(), "bold"), rule, sep="\n", soft_wrap=True)
    return [*styled.get().splitlines(), *body]


def _folded(table: Table, screen_width: int) -> Sequence[Sequence[str]]:
    """Continue the widest column of text on further lines, if the screen cannot hold the table."""
    widths = [max(map(cell_len, cells)) for cells in zip(table.columns, *table.rows, strict=True)]
    excess = sum(widths) + 2 * (len(widths) - 1) - screen_width
    texts = [index for index in range(len(widths)) if not table.is_numeric(index)]
    if excess <= 0 or not texts:
        return table.rows
    widest = max(texts, key=widths.__getitem__)
    room, rows = max(widths[widest] - excess, _LEAST_ROOM), []
    for row in table.rows:
        first, *rest = _broken(printable(row[widest]), room, indent="  ") or [""]
        rows.append([*row[:widest], first, *row[widest + 1 :]])
        rows += [[part * (index == widest) for index in range(len(row))] for part in rest]
    return rows


def _broken(text: str, width: int, indent: str = "") -> list[str]:
    return textwrap.wrap(
        text, width, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
    )


def _wrapped(value: str, indent: int, console: Console) -> str:
    """Break a long value between words. Piped output keeps one line for each fact."""
    if not console.is_terminal:
        return value
    return f"\n{' ' * indent}".join(_broken(value, max(console.width - indent, _LEAST_ROOM)))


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
