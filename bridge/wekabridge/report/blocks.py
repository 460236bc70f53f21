"""The parts of a document. Every string is plain text, whatever it contains."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, TypeAlias

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Paragraph:
    text: str
    tone: Literal["plain", "good", "bad", "note"] = "plain"


@dataclass(frozen=True)
class Facts:
    """Labelled values, one a line."""

    items: Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Table:
    """``align`` has an l or r for each leading column. The rest hold numbers, on the right."""

    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    align: str = "l"

    def is_numeric(self, column: int) -> bool:
        return self.align[column : column + 1] != "l"


@dataclass(frozen=True)
class Commands:
    """Lines to paste into a shell, which are never wrapped."""

    lines: Sequence[str]


@dataclass(frozen=True)
class Verbatim:
    """Text whose lines and spacing matter, such as WEKA's print of a model."""

    text: str


@dataclass(frozen=True)
class Plot:
    """A figure, on pages only. ``size`` is in inches."""

    caption: str
    draw: Callable[["Axes"], None]
    size: tuple[float, float] = (6.8, 3.2)


Block: TypeAlias = Heading | Paragraph | Facts | Table | Commands | Verbatim | Plot


def note_blocks(notes: Iterable[str]) -> list[Block]:
    return [Paragraph(f"Note: {note}", "note") for note in notes]
