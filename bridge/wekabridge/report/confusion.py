"""A confusion matrix, as a table and as a plot, with its errors picked out."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from wekabridge.numerics import Floats
from wekabridge.report.blocks import PHONE_INCHES, Block, Heading, Plot, Table, is_narrow
from wekabridge.report.labels import told_apart
from wekabridge.report.text import trimmed
from wekabridge.results import Evaluation

if TYPE_CHECKING:
    from matplotlib.axes import Axes

#: Up to this many classes, the matrix can be read at a glance.
_FEW_CLASSES = 6
_MOST_CLASSES_ON_A_PHONE = 20
_MOST_NAMED_CLASSES = 30
_ERRORS_LISTED = 5


def confusion_blocks(evaluation: Evaluation) -> Iterator[Block]:
    labels, cells = evaluation.labels, evaluation.confusion
    yield Heading("Confusion Matrix")
    yield confusion_table(evaluation)
    yield confusion_matrix(evaluation)
    if len(labels) > _FEW_CLASSES and (errors := _errors(cells)):
        yield Heading("Commonest errors")
        rows = [(labels[i], labels[j], trimmed(cells[i, j], 2)) for i, j in errors[:_ERRORS_LISTED]]
        yield Table(("Actual", "Classified as", "Rows"), rows, "ll")


def confusion_table(evaluation: Evaluation) -> Table:
    """Return the matrix. Columns are numbered when their labels would make it too wide."""
    labels = headings = evaluation.labels
    if _too_wide(labels):
        headings = tuple(str(number) for number in range(1, len(labels) + 1))
        labels = tuple(map(" = ".join, zip(headings, labels, strict=True)))
    rows = [
        (label, *(trimmed(cell, 2) for cell in row))
        for label, row in zip(labels, evaluation.confusion, strict=True)
    ]
    marked = frozenset((row, column + 1) for row, column in _errors(evaluation.confusion))
    return Table(("Actual \\ classified as", *headings), rows, marked=marked)


def _too_wide(labels: tuple[str, ...]) -> bool:
    return sum(len(label) + 2 for label in labels) > 60


def _errors(cells: Floats) -> list[tuple[int, int]]:
    """Return the places off the diagonal that hold rows, the fullest first."""
    places = [(row, column) for row, column in np.argwhere(cells).tolist() if row != column]
    return sorted(places, key=lambda place: -cells[place])


def confusion_matrix(evaluation: Evaluation, caption: str = "Confusion matrix") -> Plot:
    count, longest = len(evaluation.labels), max(map(len, evaluation.labels))
    is_compact = count <= 3 and longest * count <= 24

    def draw(axes: "Axes") -> None:
        axes.set(xlabel="Classified as", ylabel="Actual", aspect="equal")
        is_crowded = count > (8 if is_narrow(axes) else 14)
        _draw_cells(axes, evaluation.confusion, 7 if is_crowded else 9)
        axes.invert_yaxis()
        if count > _MOST_NAMED_CLASSES:
            return
        places, is_numbered = range(1, count + 1), longest > 10 and not is_compact
        names = told_apart(evaluation.labels, 18 if is_narrow(axes) else 30, numbered=is_numbered)
        across = [str(place) for place in places] if is_numbered else names
        if is_crowded and is_narrow(axes) and _too_wide(evaluation.labels):
            # Names would leave the cells no room, and the table has these numbers too.
            names = across = [str(place) for place in places]
        is_upright = max(map(len, across)) * count <= (24 if is_narrow(axes) else 60)
        axes.set_xticks(places, across, rotation=0 if is_upright else 90)
        axes.set_yticks(places, names)
        axes.tick_params(labelsize=7 if is_crowded and is_narrow(axes) else 9, length=2)

    side = min(5.4, 1.9 + 0.3 * count)
    size = (3.3, 2.8) if is_compact else (min(6.8, side + 0.07 * min(longest, 30)), side)
    fits = count <= _MOST_CLASSES_ON_A_PHONE or count > _MOST_NAMED_CLASSES
    phone_size = (PHONE_INCHES, min(side, 3.3)) if fits else size
    return Plot(f"{caption}. Blue is right, and orange is wrong", draw, size, phone_size)


def _draw_cells(axes: "Axes", cells: Floats, font_size: int) -> None:
    """Errors have their own colour, or the diagonal would wash them out."""
    count = len(cells)
    edges, diagonal = np.arange(count + 1) + 0.5, np.eye(count, dtype=bool)
    is_named = count <= _MOST_NAMED_CLASSES
    # This leaves the least cell plainly coloured, and the greatest light enough for its text.
    shades = 0.2 + 0.45 * np.sqrt(np.abs(cells) / (cells.max() or 1))
    for part, colours in ((diagonal, "Blues"), (~diagonal, "Oranges")):
        shown = np.ma.masked_array(shades, ~part | (cells <= 0))
        axes.pcolormesh(edges, edges, shown, cmap=colours, vmin=0, vmax=1, rasterized=not is_named)
    if is_named:
        axes.hlines(edges, 0.5, count + 0.5, color="#e6ebf0", linewidth=0.5)
        axes.vlines(edges, 0.5, count + 0.5, color="#e6ebf0", linewidth=0.5)
        for (row, column), cell in np.ndenumerate(cells):
            if cell or count <= _FEW_CLASSES:
                text = trimmed(cell, 1)
                axes.text(column + 1, row + 1, text, ha="center", va="center", size=font_size)
