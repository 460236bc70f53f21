"""WEKA's supervised discretisation of numeric attributes."""

from itertools import pairwise

import numpy as np

from wekabridge.algorithms.supervised_discretize.kernels import accepted_cut
from wekabridge.errors import TrainingError
from wekabridge.numerics import Floats, Ints
from wekabridge.numerics.sort import sort_rows, tie_orders
from wekabridge.training import Table, Task


def cut_points(table: Table, task: Task) -> dict[int, Floats]:
    """Return the ascending cuts of each numeric attribute. Every row must have a class."""
    rows, cuts = task.rows.copy(), {}
    # The sorts accumulate from the last attribute, which orders the sums of fractional weights.
    for column in reversed(task.columns):
        if not table.is_nominal(column):
            sort_rows(rows, table.ranks(column), tie_orders())
            cuts[column] = _cuts_of_sorted(table, column, rows)
            _check_distinct_bins(table.attributes[column].name, cuts[column])
    return cuts


def bin_indices(values: Floats, cuts: Floats) -> Floats:
    """Return each value's bin. A value equal to a cut goes below it, and missing stays missing."""
    return np.where(np.isnan(values), np.nan, np.searchsorted(cuts, values))


def _cuts_of_sorted(table: Table, column: int, rows: Ints) -> Floats:
    values, classes, weights = table.columns[column][rows], table.classes[rows], table.weights[rows]
    first_missing = int(np.append(np.isnan(values), True).argmax())
    cuts, segments = [], [slice(0, first_missing)]
    while segments:
        segment = segments.pop()
        below = accepted_cut(
            table.math, values[segment], classes[segment], weights[segment], table.class_count
        )
        if below:
            middle = segment.start + below
            cuts.append((values[middle - 1] + values[middle]) / 2)
            segments += [slice(segment.start, middle), slice(middle, segment.stop)]
    return np.sort(np.array(cuts, dtype=np.float64))


def _check_distinct_bins(name: str, cuts: Floats) -> None:
    bins = list(pairwise(f"{cut:.6f}" for cut in cuts))
    if len(set(bins)) < len(bins):
        raise TrainingError(
            f"WEKA cannot discretise {name!r}: it names bins to six decimals, and two would "
            "have the same name. Scale the attribute up."
        )
