"""Operations on cells that work alike on a plain array and on a scipy CSR array."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Doubles = NDArray[np.float64]
Indices = NDArray[np.intp]
Matrix = Any

BLOCK_CELLS = 1 << 16


def is_sparse(values: Matrix) -> bool:
    return hasattr(values, "tocsr")


def to_csr(values: Matrix) -> Matrix:
    """Return a CSR copy with sorted columns and no stored zero."""
    from scipy.sparse import csr_array

    values = csr_array(values, dtype=np.float64, copy=True)
    values.sum_duplicates()
    values.eliminate_zeros()
    return values


def from_rows(stored: Doubles, columns: Indices, row_sizes: ArrayLike, width: int) -> Matrix:
    """Return a CSR array of entries that are in the order of their rows."""
    from scipy.sparse import csr_array

    row_starts = np.append(0, np.cumsum(row_sizes)).astype(np.int32)
    return csr_array((stored, columns.astype(np.int32), row_starts), (len(row_starts) - 1, width))


def group_places(groups: Indices) -> Iterator[tuple[int, Indices]]:
    """Yield each number that occurs in ``groups``, ascending, and the places where it does."""
    order = np.argsort(groups, kind="stable")
    starts = np.flatnonzero(np.diff(groups[order], prepend=-1)).tolist()
    for start, stop in pairwise([*starts, len(order)]):
        yield int(groups[order[start]]), order[start:stop]


def row_blocks(values: Matrix, cells: int = BLOCK_CELLS) -> Iterator[slice]:
    """Cut the rows into runs that each store about ``cells`` values."""
    rows, width = values.shape
    if is_sparse(values):
        stored = values.indptr[:-1] + np.arange(rows)
        starts = np.flatnonzero(np.diff(stored // cells, prepend=-1)).tolist()
    else:
        starts = list(range(0, rows, max(1, cells // width)))
    return (slice(start, stop) for start, stop in pairwise([*starts, rows]))


def columns_of(values: Matrix, indices: Sequence[int]) -> Iterator[Doubles]:
    """Yield columns as plain arrays, one at a time."""
    if not is_sparse(values):
        yield from (values[:, index] for index in indices)
    elif len(indices):
        chosen = values[:, list(indices)].tocsc()
        for start, stop in pairwise(chosen.indptr):
            column = np.zeros(values.shape[0])
            column[chosen.indices[start:stop]] = chosen.data[start:stop]
            yield column


def with_columns(values: Matrix, columns: Mapping[int, Doubles]) -> Matrix:
    """Return ``values`` with some columns replaced."""
    if not columns:
        return values
    if not is_sparse(values):
        values = values.copy()
        for index, column in columns.items():
            values[:, index] = column
        return values
    from scipy.sparse import coo_array

    old = values.tocoo()
    kept = ~np.isin(old.col, list(columns))
    entries = [(old.data[kept], old.row[kept], old.col[kept])]
    for index, column in columns.items():
        rows = np.flatnonzero(column)
        entries.append((column[rows], rows, np.full(len(rows), index)))
    stored, at_row, at_column = map(np.concatenate, zip(*entries, strict=True))
    return to_csr(coo_array((stored, (at_row, at_column)), shape=values.shape))


def count_missing(values: Matrix, axis: int) -> Indices:
    """Count the NaNs of each column (``axis=0``) or row (``axis=1``)."""
    if not is_sparse(values):
        counts: Indices = np.count_nonzero(np.isnan(values), axis=axis)
        return counts
    entries = values.tocoo()
    places = (entries.row if axis else entries.col)[np.isnan(entries.data)]
    return np.bincount(places, minlength=values.shape[1 - axis])


def column_ranges(values: Matrix) -> tuple[Doubles, Doubles]:
    """Return each column's least and greatest value, which are NaN if it has none."""
    if is_sparse(values) and values.shape[0]:
        return values.nanmin(axis=0).toarray().ravel(), values.nanmax(axis=0).toarray().ravel()
    lows = highs = np.full(values.shape[1], np.nan)
    for rows in row_blocks(values):
        # numpy reduces along a row many times faster than down short ones.
        block = np.ascontiguousarray(values[rows].T)
        lows = np.fmin(lows, np.fmin.reduce(block, axis=1))
        highs = np.fmax(highs, np.fmax.reduce(block, axis=1))
    return lows, highs


def columns_with_fractions(values: Matrix) -> NDArray[np.bool_]:
    found = np.zeros(values.shape[1], dtype=bool)
    if is_sparse(values):
        found[values.indices[values.data > np.floor(values.data)]] = True
        return found
    for rows in row_blocks(values):
        if not found.all():
            found |= (values[rows] > np.floor(values[rows])).any(axis=0)
    return found


def by_first_appearance(column: Doubles) -> tuple[Doubles, Doubles]:
    """Return a column's distinct values in order of appearance, and each cell's index in them."""
    present = ~np.isnan(column)
    distinct, first, inverse = np.unique(column[present], return_index=True, return_inverse=True)
    order = np.argsort(first)
    codes = np.full(len(column), np.nan)
    codes[present] = np.argsort(order)[inverse]
    return distinct[order], codes


def look_up(table: Sequence[float] | Doubles, codes: Doubles) -> Doubles:
    """Return ``table[code]`` for each cell. Missing stays missing."""
    return np.append(table, np.nan)[np.nan_to_num(codes, nan=-1).astype(np.intp)]


def append_column(values: Matrix, column: Doubles) -> Matrix:
    if not is_sparse(values):
        return np.column_stack([values, column])
    from scipy.sparse import hstack

    return to_csr(hstack([values, to_csr(column[:, None])]))
