"""Sending a node's rows to its children."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from wekabridge.algorithms.entropy import NEGLIGIBLE
from wekabridge.algorithms.j48.parameters import EACH_LABEL, THRESHOLD
from wekabridge.algorithms.j48.state import Data, Indices, NoRoomForRowsError, Record, Rows, Tree
from wekabridge.algorithms.j48.tables import add_missing, add_weight, clear
from wekabridge.numerics import Floats
from wekabridge.numerics.compile import subroutine


@subroutine
def branch_of(kind: int, cut: float, value: float) -> int:
    if kind == EACH_LABEL:
        return int(value)
    return 1 - (value <= cut if kind == THRESHOLD else value == cut)


@subroutine
def load_weights(tree: Tree, node: Record, data: Data) -> None:
    """Make ``data.weights`` those of the node's rows. The copies of a row always weigh the same."""
    if not data.is_whole:
        for position in range(np.uint64(node.start), np.uint64(node.stop)):
            data.weights[tree.rows[position]] = tree.row_weights[position]


@subroutine
def recount(table: Floats, node: Record, data: Data, values: Floats, rows: Rows) -> None:
    """Fill the table of a node's test from other rows than those that it was chosen on."""
    clear(table, node.branches)
    kind, cut, has_missing = node.kind, node.cut, False
    for row in rows:
        if np.isnan(values[row]):
            has_missing = True
        else:
            branch = branch_of(kind, cut, values[row])
            add_weight(table, branch, data.classes[row], data.weights[row])
    if has_missing:
        add_missing(table, node.branches, data, values, rows)


@subroutine
def _divide_in_two(rows: Rows, node: Record, values: Floats) -> int:
    """Move the first branch's rows to the front, and return their number."""
    kind, cut, first = node.kind, node.cut, np.uint64(0)
    for position in range(np.uint64(len(rows))):
        row = rows[position]
        rows[position], rows[first] = rows[first], row
        first += np.uint64(1 - branch_of(kind, cut, values[row]))
    return int(np.int64(first))


@subroutine
def distribute(tree: Tree, index: int, data: Data, values: Floats) -> None:
    """Give each child its rows, in order. Those without a value are shared as ``tree.table`` says.

    The children's rows go on top of the stack or, in a whole fit, in place of the node's own.
    """
    node, table = tree.nodes[index], tree.table
    children = tree.nodes[node.first_child : node.first_child + node.branches]
    rows, kind, cut, missing = tree.rows[node.start : node.stop], node.kind, node.cut, 0
    for child in children:
        child.parent, child.stop, child.top = index, 0, node.top
    if data.is_whole and node.branches == 2:
        children[0].start, children[1].stop = node.start, node.stop
        children[0].stop = children[1].start = node.start + _divide_in_two(rows, node, values)
        return
    for row in rows:
        if np.isnan(values[row]):
            missing += 1
        else:
            children[np.uint64(branch_of(kind, cut, values[row]))].stop += 1
    top = node.top
    for child in children:
        child.start, child.stop, top = top, top, top + child.stop + missing
    if top > len(tree.rows):
        raise NoRoomForRowsError
    for row in rows:
        if np.isnan(values[row]):
            for branch, child in enumerate(children):
                fraction = table[branch + 1, -1] / table[0, -1]
                if fraction > NEGLIGIBLE:
                    tree.rows[child.stop] = row
                    tree.row_weights[child.stop] = fraction * data.weights[row]
                    child.stop += 1
        else:
            child = children[np.uint64(branch_of(kind, cut, values[row]))]
            place = np.uint64(child.stop)
            tree.rows[place], tree.row_weights[place] = row, data.weights[row]
            child.stop = place + np.uint64(1)
    if data.is_whole:
        top = node.top
        for position, row in enumerate(tree.rows[top : top + len(rows)]):
            rows[position] = row
        for child in children:
            child.start, child.stop = child.start + node.start - top, child.stop + node.start - top
    for child in children:
        child.top = top


@subroutine
def divide_sorted(rows: Indices, branches: Indices, children: NDArray[Any], spare: Indices) -> None:
    """Group a node's sorted rows by the ``branches`` that they take, and keep each group sorted."""
    if len(children) == 2:
        # Writing each row to both sides leaves no branch to mispredict.
        first = second = np.uint64(0)
        for row in rows:
            goes_second = branches[row]
            rows[first] = spare[second] = row
            first, second = first + np.uint64(1) - goes_second, second + goes_second
        rows = rows[first:]
    else:
        places = spare[len(rows) :]
        for branch, child in enumerate(children):
            places[branch] = child.start - children[0].start
        for row in rows:
            spare[places[branches[row]]] = row
            places[branches[row]] += 1
    for position in range(np.uint64(len(rows))):
        rows[position] = spare[position]


@subroutine
def after(nodes: NDArray[Any], index: int) -> tuple[int, bool]:
    """Return a node's next sibling and True, or else its parent and False."""
    parent = nodes[index].parent
    has_sibling = index + 1 < nodes[parent].first_child + nodes[parent].branches
    return index + 1 if has_sibling else parent, has_sibling
