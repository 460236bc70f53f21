"""WEKA's supervised discretisation of numeric attributes."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from wekabridge.algorithms.supervised_discretize.entropy import Logs, logs_for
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
    logs = logs_for(table.math, table.weights[task.rows])
    if table.whole_weights and not _missing_may_tie(table, numeric):
        # Whole numbers add up alike in any order, so a quicker sort than WEKA's will do.
        size = max(1, _CELLS_AT_ONCE // max(1, len(task.rows)))
        blocks = [numeric[start : start + size] for start in range(0, len(numeric), size)]

        def cut(block: Subset) -> list[Floats]:
            keys = np.fmin(table.columns[list(block)].take(task.rows, axis=1), _LARGEST)
            return _cuts_of_sorted(table, block, task.rows[keys.argsort()], logs, criterion)

        found = workers.map(cut, blocks) if workers else map(cut, blocks)
        return dict(zip(numeric, (cuts for block in found for cuts in block), strict=True))
    return {
        column: _cuts_of_sorted(table, (column,), rows[None], logs, criterion)[0]
        for column, rows in _sorted_in_turn(table, numeric, task.rows)
    }


def with_distinct_names(table: Table, cuts: dict[int, Floats]) -> dict[int, Floats]:
    """Refuse the cuts that WEKA refuses, which are those that it cannot name apart."""
    for column, points in cuts.items():
        bins = list(pairwise(f"{cut:.6f}" for cut in points.tolist()))
        if len(set(bins)) < len(bins):
            raise TrainingError(
                f"WEKA cannot discretise {table.attributes[column].name!r}: it names bins to six "
                "decimals, and two would have the same name. Scale the attribute up."
            )
    return cuts


def bin_indices(values: Floats, cuts: Floats) -> Floats:
    """Return each value's bin. A value equal to a cut goes below it, and missing stays missing."""
    return np.where(np.isnan(values), np.nan, np.searchsorted(cuts, values))


def _missing_may_tie(table: Table, columns: Subset) -> bool:
    """WEKA sorts a missing value as the largest finite one, and reads only up to the first."""
    return bool((np.fmax.reduce(table.columns, axis=1, initial=0)[list(columns)] >= _LARGEST).any())


def _sorted_in_turn(table: Table, columns: Subset, rows: Ints) -> Iterator[tuple[int, Ints]]:
    """The sorts accumulate from the last attribute, which orders the sums of fractional weights."""
    rows = rows.copy()
    for column in reversed(columns):
        sort_rows(rows, table.ranks(column), tie_orders())
        yield column, rows


def _cuts_of_sorted(
    table: Table, columns: Subset, orders: Ints, logs: Logs, criterion: Criterion
) -> list[Floats]:
    cuts, counts = np.empty(orders.shape), np.empty(len(columns), dtype=np.int64)
    data = table.columns, table.classes, table.weights
    if not cut_columns(logs, criterion, data, np.array(columns), orders, cuts, counts):
        raise TrainingError(
            "WEKA cannot apply Kononenko's criterion to these row weights: rounding leaves a "
            "class with more weight than all classes together."
        )
    return [points[:count].copy() for points, count in zip(cuts, counts.tolist(), strict=True)]
