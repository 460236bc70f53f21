"""Drawing a decision tree, from the text that WEKA prints of it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate, count, islice
from operator import add
from typing import TYPE_CHECKING

from wekabridge.report.blocks import Plot
from wekabridge.report.labels import told_apart, wrapped
from wekabridge.report.plots import INK, MUTED
from wekabridge.report.text import counted

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_LEAVES, _MOST_LEVELS = 60, 9
#: A level is left out if it would make the drawing larger than this, which fills a sheet of paper.
_MOST_INCHES = 8.6, 10.0
_INCHES_A_LETTER = 0.064
#: Up to this many leaves fit side by side, and more go one below another.
_LEAVES_ACROSS = 7
_BRANCH = re.compile(
    r"(?P<indent>(?:\|\s{2,3})*)(?P<name>[^|\s].*?) "
    r"(?P<test>(?:<=|>=|!=|[<>=]) .*?)(?: ?: ?(?P<leaf>.*))?"
)
#: What follows a leaf's answer, such as " (50.0/1.0)".
_COUNTS = re.compile(r"(?: [(\[][\d./]+[)\]])+$")


@dataclass(eq=False)
class Node:
    """``text`` is the attribute that a node tests, or a leaf's answer. ``test`` leads to it."""

    test: str = ""
    text: str = ""
    children: list["Node"] = field(default_factory=list)

    def tiers(self) -> Iterator[list["Node"]]:
        """Yield this node, then its children, then theirs. A tree may be too deep to recurse."""
        tier = [self]
        while tier:
            yield tier
            tier = [child for node in tier for child in node.children]

    def leaf_count(self, levels: int | None = None) -> int:
        """Count the leaves that there would be if the tree were cut after so many levels."""
        splits = (node for tier in islice(self.tiers(), levels) for node in tier if node.children)
        return 1 + sum(len(node.children) - 1 for node in splits)

    def by_level(self, levels: int, level: int = 0) -> Iterator[tuple["Node", int]]:
        yield self, level
        for each in self.children if level < levels else ():
            yield from each.by_level(levels, level + 1)

    def depth(self) -> int:
        return sum(1 for _ in self.tiers()) - 1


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
    if root is None or len(root.children) > _MOST_LEAVES:
        return
    depth = root.depth()
    for levels in range(min(depth, _MOST_LEVELS), 0, -1):
        if levels > 1 and root.leaf_count(levels) > _MOST_LEAVES:
            continue
        drawing = _Drawing(root, levels)
        if all(side <= most for side, most in zip(drawing.size, _MOST_INCHES, strict=True)):
            break
    caption = "The tree" if levels == depth else f"The tree's first {counted(levels, 'level')}"
    yield Plot(caption, drawing.draw, drawing.size, phone_size=drawing.size)


class _Drawing:
    """A few leaves go side by side, below the root. More go down the page, to its right.

    Side by side, a box names the attribute that it tests, and the tests are on its branches. Down
    the page there is no room for that, so a box has the whole test that leads to it, like a line
    of WEKA's text.
    """

    def __init__(self, root: Node, levels: int) -> None:
        self._root, self._levels, self._leaves = root, levels, root.leaf_count(levels)
        self._is_across = self._leaves <= _LEAVES_ACROSS
        nodes = [node for node, _ in root.by_level(levels)]
        self._tests = _short_forms({node.test for node in nodes}, 22 if self._is_across else 18)
        questions = {node.text for node in nodes if node.children}
        answers = {_COUNTS.sub("", node.text) for node in nodes if not node.children}
        self._names = _short_forms(questions, 28 if self._is_across else 18)
        self._names |= _short_forms(answers, 28)
        self._parents = {child: node for node in nodes for child in node.children}
        if self._is_across:
            self._starts = [0.9 * level for level in range(levels + 1)]
            self.size = 1.15 * self._leaves, 0.9 * levels + 0.7
            return
        widths, reaches = [0.0] * (levels + 1), [0.0] * (levels + 1)
        for node, level in root.by_level(levels):
            inches = 0.35 + _INCHES_A_LETTER * max(map(len, self._text(node, level).split("\n")))
            sizes = widths if node.children and level < levels else reaches
            sizes[level] = max(sizes[level], inches)
        self._starts = [0.0, *accumulate(widths[:-1])]
        self.size = max(map(add, self._starts, reaches)), 0.36 * self._leaves

    def draw(self, axes: "Axes") -> None:
        self._draw_node(axes, self._root, 0, count())
        width, height = self.size
        if self._is_across:
            axes.set(xlim=(-0.5, self._leaves - 0.5), ylim=(height - 0.25, -0.25))
        else:
            axes.set(xlim=(-0.1, width - 0.1), ylim=(self._leaves - 0.5, -0.5))
        axes.set_axis_off()

    def _draw_node(self, axes: "Axes", node: Node, level: int, free: Iterator[int]) -> float:
        """Draw a node with all below it, and return its place among the leaves."""
        children = node.children if level < self._levels else []
        places = [self._draw_node(axes, child, level + 1, free) for child in children]
        place, start = (places[0] + places[-1]) / 2 if places else next(free), self._starts[level]
        for child, other in zip(children, places, strict=True):
            end = self._starts[level + 1]
            fork = start if self._is_across else end - 0.15
            line = (place, place, other, other), (start, fork, fork, end)
            axes.plot(*(line if self._is_across else line[::-1]), color=MUTED, linewidth=1)
            if self._is_across:
                test, box = wrapped(self._tests[child.test], 14), {"fc": "white", "lw": 0, "pad": 1}
                axes.text(other, start + 0.38, test, ha="center", va="center", size=8, bbox=box)
        if node is self._root and not self._is_across:
            return place
        x, y = (place, start) if self._is_across else (start, place)
        colours = {"fc": "white", "ec": INK} if node.children else {"fc": "#e3edf5", "lw": 0}
        axes.text(
            x,
            y,
            self._text(node, level),
            ha="center" if self._is_across else "left",
            va="center",
            size=8,
            linespacing=1,
            bbox={"boxstyle": "round,pad=0.2", **colours},
        )
        return place

    def _text(self, node: Node, level: int) -> str:
        name = node.text if node.children else _COUNTS.sub("", node.text)
        text, rest = self._names[name], node.text[len(name) :].strip()
        if node.children and level == self._levels:
            rest = f"({node.leaf_count()} leaves)"
        if self._is_across:
            return f"{wrapped(text, 16)}\n{rest}".strip()
        if node is self._root:
            return ""
        asked, test = self._names[self._parents[node].text], self._tests[node.test]
        if not node.children:
            return f"{asked} {test}\n{text} {rest}".strip()
        return f"{asked} {test}\n{rest}" if rest else f"{asked}\n{test}"


def _short_forms(names: set[str], length: int) -> dict[str, str]:
    return dict(zip(sorted(names), told_apart(sorted(names), length), strict=True))
