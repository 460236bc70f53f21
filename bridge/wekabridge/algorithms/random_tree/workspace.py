"""The arrays that the kernels grow a tree in. The kernels make none of their own."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from wekabridge.algorithms.entropy import Logs, logs_up_to
from wekabridge.numerics import Flags, Floats, Ints
from wekabridge.numerics.compile import lean_kernel
from wekabridge.numerics.sort import tie_orders
from wekabridge.training import Table

Indices = NDArray[np.uint32]

#: In a whole node, the low half of a sort key holds a class above a weight of this many bits.
WEIGHT_BITS = 22
MOST_PACKED_CLASSES = 2 ** (32 - WEIGHT_BITS)
MOST_DIGIT_BITS = 11
#: The columns of ``Data.facts``.
LABEL_COUNT, RANK_COUNT, MISSING_RANK, COMMON_RANK, LOWEST_TIE = range(5)
NO_RANK = 2**31 - 1
#: The columns of ``Nodes.sums`` for a numeric class.
MEAN, SCATTER, WEIGHT = range(3)


class Data(NamedTuple):
    """A table, attribute by attribute.

    ``ranks`` numbers each attribute's distinct values, or holds its labels' positions, and
    ``examples`` has a row for each rank.
    """

    values: Floats
    ranks: Indices
    examples: Indices
    facts: Ints
    classes: Ints
    targets: Floats
    class_count: int
    is_regression: bool
    logs: Logs
    tie_orders: NDArray[np.uint8]

    @classmethod
    def of(cls, table: Table) -> Self:
        values, rows = table.columns, len(table)
        ranks, examples = np.zeros((2, *values.shape), dtype=np.uint32)
        facts = np.zeros((len(values), 5), dtype=np.int64)
        for column in table.predictors:
            labels = facts[column, LABEL_COUNT] = table.label_count(column)
            ranks[column] = np.fmin(values[column], labels) if labels else table.ranks(column)
        _describe(values, ranks, examples, facts, np.empty(rows, dtype=np.int64))
        # A bag weighs as much as it has rows. Heavier nodes than this take the slower way.
        heaviest = min(max(rows, table.weights.sum()), 8 * rows, 2**WEIGHT_BITS - 1)
        logs = logs_up_to(table.math, 0 if table.is_regression else int(heaviest))
        target = table.classes, table.targets, table.class_count, table.is_regression
        return cls(values, ranks, examples, facts, *target, logs, tie_orders())


@lean_kernel
def _describe(values: Floats, ranks: Indices, examples: Indices, facts: Ints, sizes: Ints) -> None:
    """Fill ``examples`` and ``facts``. A common rank is one that over a quarter of rows have."""
    for column in range(len(values)):
        labels, count, missing, common, lowest_tie = facts[column, LABEL_COUNT], 0, NO_RANK, 0, 0
        if labels:
            facts[column, RANK_COUNT] = facts[column, MISSING_RANK] = labels
            continue
        for rank in range(len(sizes)):
            sizes[rank] = 0
        for row in range(len(sizes)):
            rank = ranks[column, row]
            count = count if count > rank else rank + 1
            sizes[rank] += 1
            common = rank if sizes[rank] > sizes[common] else common
            if values[column, row] == values[column, row]:
                examples[column, rank] = row
            else:
                missing = rank
        while lowest_tie < count and sizes[lowest_tie] < 2:
            lowest_tie += 1
        facts[column, RANK_COUNT], facts[column, MISSING_RANK] = count, missing
        facts[column, COMMON_RANK] = common if count and 4 * sizes[common] > len(sizes) else NO_RANK
        facts[column, LOWEST_TIE] = lowest_tie


class Nodes(NamedTuple):
    """A tree as it grows. A node's children lie side by side, and a leaf's attribute is -1.

    ``sums`` has a node's class weights, or a numeric class's mean, scatter and weight.
    """

    attributes: Ints
    thresholds: Floats
    first_children: Ints
    branch_counts: Ints
    fractions: Floats
    sums: Floats
    has_answer: Flags

    @classmethod
    def with_room(cls, room: int, data: Data) -> Self:
        attributes, first_children, branch_counts = np.empty((3, room), dtype=np.int64)
        thresholds, fractions = np.empty((2, room))
        sums = np.empty((room, 3 if data.is_regression else data.class_count))
        has_answer = np.empty(room, dtype=np.bool_)
        return cls(
            attributes, thresholds, first_children, branch_counts, fractions, sums, has_answer
        )


class Stack(NamedTuple):
    """The nodes that wait their turn. Each has a number, a depth and the end of its rows.

    ::

        waiting   | node, depth, end | node, depth, end | ...   the last is taken next
        positions | the first's rows | the second's     | ...   and likewise ``weights``

    The rows are given by their positions in the sample.
    """

    waiting: Ints
    positions: Indices
    weights: Floats
    branches: Indices
    cursors: Ints

    @classmethod
    def with_room(cls, room: int, rows: int, data: Data) -> Self:
        return cls(
            np.empty((room, 3), dtype=np.int64),
            np.empty(room, dtype=np.uint32),
            np.empty(room),
            np.empty(rows, dtype=np.uint32),
            np.empty(_most_branches(data) + 1, dtype=np.int64),
        )


class Sample(NamedTuple):
    """What one tree is grown on. ``is_complete`` flags the table's rows that have every value."""

    columns: Ints
    rows: Ints
    weights: Floats
    is_complete: Flags


class Work(NamedTuple):
    """The node in hand, and space to look for its split.

    ``order`` lists places in ``rows``, as WEKA has them after the sorts so far. Classes are
    renumbered, so that ``labels`` counts only those ``present`` in the node. A ``table`` has a
    line for each branch, like ``Nodes.sums``.
    """

    positions: Indices
    rows: Indices
    weights: Floats
    labels: Indices
    targets: Floats
    packed: Indices
    order: Indices
    present: Ints
    class_weights: Indices
    is_seen: Flags
    keys: Ints
    spare_keys: Ints
    buckets: Indices
    stops: Indices
    ranges: Ints
    scores: Floats
    terms: Floats
    sides: Floats
    table: Floats
    fractions: Floats
    best_table: Floats
    best_fractions: Floats

    @classmethod
    def with_room(cls, rows: int, data: Data) -> Self:
        # The sorts need this much however few the rows are.
        rows, branches = max(rows, len(data.tie_orders)), _most_branches(data)
        width = max(3, data.class_count)
        return cls(
            positions=np.empty(rows, dtype=np.uint32),
            rows=np.empty(rows, dtype=np.uint32),
            weights=np.empty(rows),
            labels=np.empty(rows, dtype=np.uint32),
            targets=np.empty(rows),
            packed=np.empty(rows, dtype=np.uint32),
            order=np.empty(rows, dtype=np.uint32),
            present=np.empty(width, dtype=np.int64),
            class_weights=np.empty(width, dtype=np.uint32),
            is_seen=np.zeros(len(data.classes), dtype=np.bool_),
            keys=np.empty(2 * rows + width, dtype=np.int64),
            spare_keys=np.empty(rows + width, dtype=np.int64),
            buckets=np.empty(max(2 * rows, branches * width, 2**MOST_DIGIT_BITS), dtype=np.uint32),
            stops=np.empty((2, rows + 1), dtype=np.uint32),
            ranges=np.empty((64, 4), dtype=np.int64),
            scores=np.zeros(rows + width),
            terms=np.empty((4, rows)),
            sides=np.empty((2, width)),
            table=np.empty((branches, width)),
            fractions=np.empty(branches),
            best_table=np.empty((branches, width)),
            best_fractions=np.empty(branches),
        )


def _most_branches(data: Data) -> int:
    return max(2, int(data.facts[:, LABEL_COUNT].max()))
