"""Drawing a decision tree, from the text that WEKA prints of it."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from wekabridge.report.blocks import Plot
from wekabridge.report.plots import INK, MUTED
from wekabridge.report.text import printable

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_LEAVES, _MOST_LEVELS = 60, 6
#: Up to this many leaves fit side by side, and more go one below another.
_LEAVES_ACROSS = 7
_BRANCH = re.compile(
    r"(?P<indent>(?:\|\s{2,3})*)(?P<name>[^|\s].*?) "
    r"(?P<test>(?:<=|>=|!=|[<>=]) .*?)(?: ?: ?(?P<leaf>.*))?"
)


@dataclass
class Node:
    """``text`` is the attribute that a node tests, or a leaf's answer. ``test`` leads to it."""

    test: str = ""
    text: str = ""
    children: list["Node"] = field(default_factory=list)

    def leaf_count(self, levels: int = 10**6) -> int:
        return (
            sum(each.leaf_count(levels - 1) for each in self.children)
            if levels and self.children
            else 1
        )

    def depth(self) -> int:
        return max((1 + each.depth() for each in self.children), default=0)


def parse_tree(text: str) -> Node | None:
    """Return the one tree in a model's text, or None if it has none or several."""
    blocks = [block.strip("\n").splitlines() for block in re.split(r"\n\s*\n", text)]
    trees = [tree for lines in blocks if (tree := _parse_block(lines))]
    return trees[0] if len(trees) == 1 else None


def _parse_block(lines: list[str]) -> Node | None:
    path = [root := Node()]
    for line in lines:
        branch = _BRANCH.fullmatch(line)
        if branch is None or (depth := branch["indent"].count("|")) >= len(path):
            return None
        parent = path[depth]
        if parent.children and parent.text != branch["name"]:
            return None
        parent.text = branch["name"]
        parent.children.append(Node(branch["test"], (branch["leaf"] or "").strip()))
        path[depth + 1 :] = parent.children[-1:]
    return root if len(root.children) > 1 and all(each.text for each in root.children) else None


def tree_plot(text: str) -> Iterator[Plot]:
    root = parse_tree(text)
    if root is None:
        return
    levels = min(root.depth(), _MOST_LEVELS)
    while levels > 1 and root.leaf_count(levels) > _MOST_LEAVES:
        levels -= 1
    leaves = root.leaf_count(levels)
    is_across = leaves <= _LEAVES_ACROSS

    def draw(axes: "Axes") -> None:
        _Drawing(axes, levels, is_across).node(root, 0)
        spans = (-0.5, leaves - 0.5), (-0.4, levels + (0.4 if is_across else 1.2))
        across, down = spans if is_across else spans[::-1]
        axes.set(xlim=across, ylim=down[::-1])
        axes.set_axis_off()

    size = (
        (1.15 * leaves + 0.6, 1.05 * levels + 0.9)
        if is_across
        else (1.2 * levels + 2, 0.36 * leaves + 0.4)
    )
    is_whole = levels == root.depth()
    if leaves <= _MOST_LEAVES:
        yield Plot("The tree" if is_whole else f"The tree's first {levels} levels", draw, size)


class _Drawing:
    def __init__(self, axes: "Axes", levels: int, is_across: bool) -> None:
        self._axes, self._levels, self._is_across, self._leaves_drawn = axes, levels, is_across, 0

    def node(self, node: Node, level: int) -> float:
        """Draw a node with all below it, and return its place among the leaves."""
        children = node.children if level < self._levels else []
        places = [self.node(child, level + 1) for child in children]
        place = (places[0] + places[-1]) / 2 if places else self._leaves_drawn
        self._leaves_drawn += not places
        for child, other in zip(children, places, strict=True):
            corners = (place, level), (other, level), (other, level + 1)
            self._axes.plot(*zip(*map(self._point, corners), strict=True), color=MUTED, linewidth=1)
            self._label((other, level + 0.5), child.test, 12, {"fc": "white", "lw": 0, "pad": 1})
        text = (
            f"{node.text}, {node.leaf_count()} leaves"
            if node.children and not children
            else node.text
        )
        colours = {"fc": "white", "ec": INK} if node.children else {"fc": "#e3edf5", "lw": 0}
        is_beside = not (children or self._is_across)
        where = (place, level - 0.1 * is_beside)
        self._label(
            where,
            text,
            34 if is_beside else 16,
            {"boxstyle": "round", **colours},
            "left" if is_beside else "center",
        )
        return place

    def _point(self, place_and_level: tuple[float, float]) -> tuple[float, float]:
        return place_and_level if self._is_across else place_and_level[::-1]

    def _label(
        self,
        where: tuple[float, float],
        text: str,
        width: int,
        box: dict[str, object],
        align: str = "center",
    ) -> None:
        lines = textwrap.wrap(
            printable(text), width, max_lines=3 if self._is_across else 2, placeholder="…"
        )
        self._axes.text(
            *self._point(where), "\n".join(lines), ha=align, va="center", fontsize=7.5, bbox=box
        )
