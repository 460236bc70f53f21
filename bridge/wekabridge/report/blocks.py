"""The parts of a document. Every string is plain text, whatever it contains."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, TypeAlias

if TYPE_CHECKING:
    from matplotlib.axes import Axes

#: The width of a plot that fits a phone's screen at its true size.
PHONE_INCHES = 3.55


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
    """``align`` has an l or r for each leading column. The rest hold numbers, on the right.

    A page highlights the numbers whose row and column are in ``marked``.
    """

    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    align: str = "l"
    marked: frozenset[tuple[int, int]] = frozenset()
    pages_only: bool = False

    def is_numeric(self, column: int) -> bool:
        return self.align[column : column + 1] != "l"


@dataclass(frozen=True)
class Commands:
    """Lines to paste into a shell, which stay one line each when copied."""

    lines: Sequence[str]


@dataclass(frozen=True)
class Verbatim:
    """Text whose lines and spacing matter, such as WEKA's print of a model."""

    text: str


@dataclass(frozen=True)
class Plot:
    """A figure, on pages only. ``size`` is in inches.

    A wide one is drawn again for phones, at ``phone_size`` or else as narrow as they are.
    """

    caption: str
    draw: Callable[["Axes"], None]
    size: tuple[float, float] = (6.8, 3.2)
    phone_size: tuple[float, float] | None = None


def is_narrow(axes: "Axes") -> bool:
    """Whether a plot is being drawn no wider than a phone."""
    return bool(axes.figure.bbox.width <= (PHONE_INCHES + 0.01) * axes.figure.dpi)


Block: TypeAlias = Heading | Paragraph | Facts | Table | Commands | Verbatim | Plot


def wrote(*paths: object) -> Paragraph:
    return Paragraph(f"Wrote {' and '.join(map(str, paths))}.", "good")


def note_blocks(notes: Iterable[str]) -> list[Block]:
    return [Paragraph(f"Note: {note}", "note") for note in notes]
