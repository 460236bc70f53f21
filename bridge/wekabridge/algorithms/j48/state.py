"""What the kernels work on while they grow a tree.

A fit is *whole* if its weights are small whole numbers and no value is missing. Every sum is then
exact in any order, so each attribute is sorted only once. Any other fit repeats each of WEKA's
sorts, since they decide the order of its sums.
"""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from wekabridge.numerics import Floats, Ints
from wekabridge.numerics.sort import Ranks

#: Unsigned, so that numba does not check for a negative index.
Indices: TypeAlias = NDArray[np.uint32]
Rows: TypeAlias = NDArray[np.uint64]
Record: TypeAlias = Any

#: ``start`` and ``stop`` bound the node's rows in the stack, which is free from ``top`` on.
#: ``errors`` are those of its subtree as it was grown, and ``estimate`` those that pruning expects.
#: ``trial`` is the same while an ancestor tries sending it more rows.
NODE = np.dtype(
    [(name, np.int64) for name in ("kind", "attribute", "branches", "first_child", "parent")]
    + [(name, np.int64) for name in ("start", "stop", "top", "is_new", "is_empty")]
    + [(name, np.float64) for name in ("cut", "errors", "estimate", "trial")]
)
#: An attribute of the fit, and the best test on it at the node in hand. ``table`` is the first
#: row of that test's table among the ``tables``, and ``sorted`` its row in the ``sorted_rows``,
#: or -1 for a nominal attribute. With no ``branches`` there is no test.
OFFER = np.dtype(
    [(name, np.int64) for name in ("column", "labels", "table", "sorted", "branches")]
    + [(name, np.float64) for name in ("gain", "ratio", "cut")]
)


class Rules(NamedTuple):
    """The options. ``deviations`` is the normal quantile of the confidence."""

    min_leaf: float
    binary_splits: bool
    mdl_correction: bool
    actual_thresholds: bool
    collapses: bool
    prunes: bool
    raises: bool
    confidence: float
    deviations: float
    has_negative_weights: bool


class Data(NamedTuple):
    """The table's rows. ``weights`` are those of the rows at the node in hand."""

    values: Floats
    classes: Indices
    weights: Floats
    is_whole: bool


class Tree(NamedTuple):
    """The nodes, the stack of their rows and those rows' weights, and room for one table."""

    nodes: NDArray[Any]
    class_weights: Floats
    branch_weights: Floats
    rows: Rows
    row_weights: Floats
    table: Floats


class Counting(NamedTuple):
    """What only a whole fit uses.

    ``sorted_rows`` has the rows in the order of each numeric attribute, with a node's between its
    ``start`` and ``stop``. ``logs`` is x·ln(x) in fixed point, whose sums do not drift.
    ``terms`` and ``cells`` are room to work in.
    """

    sorted_rows: Indices
    weights: Indices
    logs: Ints
    terms: Ints
    cells: Indices


class Sorting(NamedTuple):
    """Each column's ranks and its rows in order, and how often the task has each row."""

    ranks: Ranks
    tied: NDArray[np.uint8]
    orders: Indices
    copies: Indices


class NoRoomForNodesError(Exception):
    """The fit must start again with longer arrays of nodes."""


class NoRoomForRowsError(Exception):
    """The fit must start again with a longer stack of rows."""


class EndlessTreeError(Exception):
    """Tests keep sending every row the same way."""
