"""The arrays in which one thread grows its trees, one after another."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wekabridge.algorithms.entropy import Logs, logs_up_to
from wekabridge.algorithms.j48 import kernels
from wekabridge.algorithms.j48.counted_thresholds import MOST_WEIGHT, NAT
from wekabridge.algorithms.j48.state import (
    NODE,
    OFFER,
    Counting,
    Data,
    NoRoomForNodesError,
    NoRoomForRowsError,
    Rules,
    Sorting,
    Tree,
)
from wekabridge.numerics import Floats, Ints
from wekabridge.numerics.sort import tie_orders
from wekabridge.training import Subset, Table, Task

#: A whole fit has tables with an entry for each unit of weight, which must be worth making.
_MOST_WEIGHT_PER_ROW = 16


class Columns:
    """What the threads share of a table. A column is sorted when a fit first needs it."""

    def __init__(self, table: Table) -> None:
        self.table, self.values = table, table.columns
        self.classes = table.classes.astype(np.uint32)
        self.label_counts = list(map(table.label_count, range(len(table.attributes))))
        self.has_negative_weights = bool((table.weights < 0).any())
        self.has_counts = table.whole_weights and not self.has_negative_weights
        self.is_unweighted = bool((table.weights == 1).all())
        self.counts = np.where(self.has_counts, table.weights, 0).astype(np.uint32)
        self.incomplete = set(np.flatnonzero(np.isnan(self.values).any(axis=1)).tolist())
        self.orders = np.empty(self.values.shape, dtype=np.uint32)
        self.ranks = np.empty(self.values.shape, dtype=np.int32)
        nominal = set(filter(table.is_nominal, table.predictors))
        self.nominal, self._ordered, self._ranked = nominal, set(nominal), set(nominal)
        self._logs = self._tabulated(len(table))

    def sort(self, columns: Subset, *, with_ranks: bool) -> None:
        for column in columns:
            if column not in self._ordered:
                self.orders[column] = self.values[column].argsort()
                self._ordered.add(column)
            if with_ranks and column not in self._ranked:
                self.ranks[column] = self.table.ranks(column)
                self._ranked.add(column)

    def logs(self, weight: int) -> tuple[Logs, Ints]:
        """Return x·ln(x) up to at least this weight, exactly and in fixed point."""
        logs = self._logs
        if weight >= len(logs[1]):
            logs = self._logs = self._tabulated(weight + weight // 4)
        return logs

    def _tabulated(self, weight: int) -> tuple[Logs, Ints]:
        exact = logs_up_to(self.table.math, weight)
        return exact, np.rint(exact.table * NAT).astype(np.int64)


class Grower:
    def __init__(self, shared: Columns, rules: Rules) -> None:
        self._shared, self._rules = shared, rules
        self._width = shared.table.class_count + 1
        self._most_branches = max(2, *shared.label_counts)
        self._last_offers = tuple[int, ...](), self._offers(())
        self._buffers: dict[str, NDArray[Any]] = {}
        self._tree = self._new_tree(256 + len(shared.table) // 2, 0)

    def grow(
        self, task: Task, growing_rows: Ints, pruning_rows: Ints | None
    ) -> tuple[NDArray[Any], Floats, Floats]:
        """Return a tree's nodes level by level, with their class weights and branch weights."""
        shared, table = self._shared, self._shared.table
        weight = self._whole_weight(task)
        is_whole = weight is not None
        shared.sort(task.columns, with_ranks=not is_whole)
        logs, fixed_logs = shared.logs(weight or 0)
        if self._last_offers[0] != task.columns:
            self._last_offers = task.columns, self._offers(task.columns)
        offers, table_lines, numeric_count = self._last_offers[1]
        row_count = max(len(table), len(task.rows))
        weights = table.weights if is_whole else self._buffer("weights", np.float64, len(table))
        data = Data(shared.values, shared.classes, weights, is_whole)
        counting = Counting(
            self._buffer("sorted", np.uint32, numeric_count * is_whole, row_count + 1),
            shared.counts,
            fixed_logs,
            self._buffer("terms", np.int64, 2 * len(fixed_logs) + self._width),
            self._buffer("cells", np.uint32, self._most_branches * self._width),
        )
        if (row_room := (4 if is_whole else 16) * row_count + 256) > len(self._tree.rows):
            self._tree = self._new_tree(len(self._tree.nodes), row_room)
        while True:
            tree = self._tree
            try:
                kernels.grow(
                    tree,
                    data,
                    offers,
                    self._buffer("tables", np.float64, table_lines, self._width),
                    self._sorting,
                    counting,
                    self._buffer("spare", np.uint32, 2, row_count + self._most_branches),
                    task.rows,
                    growing_rows,
                    table.weights,
                    self._rules,
                    logs,
                )
                if pruning_rows is not None:
                    kernels.prune_by_rows(tree, data, offers, pruning_rows, table.weights)
            except NoRoomForNodesError:
                self._tree = self._new_tree(4 * len(tree.nodes), len(tree.rows))
            except NoRoomForRowsError:
                self._tree = self._new_tree(len(tree.nodes), 4 * len(tree.rows))
            else:
                break
        listed = self._buffer("listed", np.int64, len(tree.nodes))
        listed = listed[: kernels.list_by_level(tree.nodes, listed)]
        tree.branch_weights[0] = tree.class_weights[0]
        nodes, class_weights, branch_weights = (each.take(listed, axis=0) for each in tree[:3])
        return nodes, class_weights, branch_weights

    def _whole_weight(self, task: Task) -> int | None:
        """Return the weight of a task's rows, if its fit is whole."""
        shared = self._shared
        if not (shared.has_counts and shared.incomplete.isdisjoint(task.columns)):
            return None
        rows = task.rows
        weight = len(rows) if shared.is_unweighted else int(shared.table.weights.take(rows).sum())
        return weight if weight <= min(_MOST_WEIGHT_PER_ROW * len(rows), MOST_WEIGHT) else None

    def _offers(self, columns: Subset) -> tuple[NDArray[Any], int, int]:
        """Return the attributes, the lines that their tables need, and how many are numeric."""
        offers, lines, numeric_count = [], 0, 0
        for column in columns:
            labels = self._shared.label_counts[column]
            is_numeric = column not in self._shared.nominal
            offers.append((column, labels, lines, numeric_count if is_numeric else -1, 0, 0, 0, 0))
            lines, numeric_count = lines + labels + 4, numeric_count + is_numeric
        return np.array(offers, dtype=OFFER), lines, numeric_count

    def _new_tree(self, node_room: int, row_room: int) -> Tree:
        return Tree(
            np.empty(node_room, NODE),
            np.empty((node_room, self._width)),
            np.empty((node_room, self._width)),
            np.empty(row_room, np.uint64),
            np.empty(row_room),
            np.empty((self._most_branches + 1, self._width)),
        )

    @cached_property
    def _sorting(self) -> Sorting:
        copies = np.empty(len(self._shared.table), dtype=np.uint32)
        return Sorting(self._shared.ranks, tie_orders(), self._shared.orders, copies)

    def _buffer(self, name: str, dtype: Any, *shape: int) -> NDArray[Any]:
        """Reuse an array where the shape allows, since fresh memory is slow to touch."""
        array = self._buffers.get(name)
        if array is None or array.shape != shape:
            array = self._buffers[name] = np.empty(shape, dtype)
        return array
