"""WEKA's supervised discretisation of numeric attributes."""

from collections.abc import Iterator
from itertools import pairwise
from weakref import WeakKeyDictionary

import numpy as np

from wekabridge.algorithms.entropy import logs_for
from wekabridge.algorithms.supervised_discretize.kernels import Criterion, cut_columns
from wekabridge.errors import TrainingError
from wekabridge.numerics import Floats, Ints
from wekabridge.numerics.sort import sort_rows, tie_orders
from wekabridge.training import Subset, Table, Task, Workers

_CELLS_AT_ONCE = 2**15
_LARGEST = np.finfo(np.float64).max


def cut_points(table: Table, task: Task) -> dict[int, Floats]:
    """Return the cuts of the Discretize filter at its defaults, or fail where it does."""
    return with_distinct_names(table, find_cuts(table, task))


def find_cuts(
    table: Table,
    task: Task,
    *,
    better_encoding: bool = False,
    kononenko: bool = False,
    workers: Workers | None = None,
) -> dict[int, Floats]:
    """Return the ascending cuts of each numeric attribute. Every row must have a class.

    A cut is charged for being one of so many rows or, with ``better_encoding``, one of so many
    gaps between values. ``kononenko`` judges it by his criterion and not Fayyad and Irani's.
    """
    numeric = tuple(column for column in task.columns if not table.is_nominal(column))
    criterion = Criterion(table.class_count, bool(better_encoding), bool(kononenko))
    weights, rows = table.weights, task.rows
    logs = logs_for(table.math, weights[rows])
    if (
        table.whole_weights
        and weights.min(initial=0) >= 0
        and weights[rows].sum() < len(logs.table)
    ):
        weights = weights.astype(np.int64)

    def cut(columns: Subset, orders: Ints, repeats: Ints) -> list[Floats]:
        cuts, counts = np.empty((len(columns), len(rows))), np.empty(len(columns), dtype=np.int64)
        data = table.columns, table.classes, weights
        if not cut_columns(logs, criterion, data, np.array(columns), orders, repeats, cuts, counts):
            raise TrainingError(
                "WEKA cannot apply Kononenko's criterion to these row weights: rounding leaves a "
                "class with more weight than all classes together."
            )
        return [points[:count].copy() for points, count in zip(cuts, counts.tolist(), strict=True)]

    presorted = _presorted(table)
    if not presorted.suits(numeric):
        once = np.ones(len(table), dtype=np.int64)
        in_turn = _sorted_in_turn(table, numeric, rows)
        return {column: cut((column,), order[None], once)[0] for column, order in in_turn}
    repeats, size = np.bincount(rows, minlength=len(table)), 1 + _CELLS_AT_ONCE // (1 + len(table))
    blocks = [numeric[start : start + size] for start in range(0, len(numeric), size)]

    def cut_block(block: Subset) -> list[Floats]:
        return cut(block, presorted.orders(block), repeats)

    found = workers.map(cut_block, blocks) if workers else map(cut_block, blocks)
    return dict(zip(numeric, (cuts for block in found for cuts in block), strict=True))


def with_distinct_names(table: Table, cuts: dict[int, Floats]) -> dict[int, Floats]:
    """Refuse the cuts that WEKA refuses, which are those that it cannot name apart."""
    for column, points in cuts.items():
        bins = list(pairwise(f"{cut:.6f}" for cut in points.tolist())) if len(points) > 2 else []
        if len(set(bins)) < len(bins):
            raise TrainingError(
                f"WEKA cannot discretise {table.attributes[column].name!r}: it names bins to six "
                "decimals, and two would have the same name. Scale the attribute up."
            )
    return cuts


def bin_indices(values: Floats, cuts: Floats) -> Floats:
    """Return each value's bin. A value equal to a cut goes below it, and missing stays missing."""
    return np.where(np.isnan(values), np.nan, np.searchsorted(cuts, values))


class _Presorted:
    """A table's rows by each attribute, in a quicker sort than WEKA's, for all folds to share."""

    def __init__(self, table: Table) -> None:
        self._columns, self._orders = table.columns, dict[int, Ints]()
        # Whole weights add up alike in any order. But WEKA sorts a missing value as the largest
        # finite one, and reads only up to the first.
        highest = np.fmax.reduce(table.columns, axis=1, initial=0)
        self._suits = table.whole_weights & (highest < _LARGEST)

    def suits(self, columns: Subset) -> bool:
        return bool(self._suits[list(columns)].all())

    def orders(self, columns: Subset) -> Ints:
        if new := [column for column in columns if column not in self._orders]:
            keys = self._columns[new]
            keys[np.isnan(keys)] = _LARGEST
            self._orders.update(zip(new, keys.argsort(), strict=True))
        return np.array([self._orders[column] for column in columns])


_PRESORTED = WeakKeyDictionary[Table, _Presorted]()


def _presorted(table: Table) -> _Presorted:
    return _PRESORTED.get(table) or _PRESORTED.setdefault(table, _Presorted(table))


def _sorted_in_turn(table: Table, columns: Subset, rows: Ints) -> Iterator[tuple[int, Ints]]:
    """The sorts accumulate from the last attribute, which orders the sums of fractional weights."""
    rows = rows.copy()
    for column in reversed(columns):
        sort_rows(rows, table.ranks(column), tie_orders())
        yield column, rows
