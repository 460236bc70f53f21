"""Tables of counts for pairs of attributes, and what they say of the pair.

A table has a last row and a last column for missing values.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wekabridge.algorithms.entropy import NEGLIGIBLE, Logs, conditional_entropy, entropy, x_log_x
from wekabridge.numerics import Flags, Floats, Ints
from wekabridge.numerics.compile import inlined, kernel

INFORMATION_GAIN, GAIN_RATIO, SYMMETRICAL_UNCERTAINTY = range(3)


class Coded(NamedTuple):
    """Each attribute's values, numbered from 0. A missing one has the attribute's ``size``."""

    codes: NDArray[np.uint32]
    sizes: Ints
    has_missing: Flags


@kernel
def code_bins(values: Floats, rows: Ints, cuts: Floats, cut_counts: Ints, coded: Coded) -> None:
    """Fill in the codes. The attributes' cuts follow one another; a count of -1 means labels."""
    cells, first_cut = np.empty(len(rows)), 0
    for column in range(len(values)):
        codes, count, missing = coded.codes[column], cut_counts[column], 0
        for place in range(len(rows)):
            cells[place], codes[place] = values[column, np.uint64(rows[place])], 0
        for number in range(first_cut, first_cut + count):
            cut = cuts[number]
            for place in range(len(rows)):
                codes[place] += not cells[place] <= cut
        for place in range(len(rows)):
            if np.isnan(cells[place]):
                codes[place], missing = coded.sizes[column], missing + 1
            elif count < 0:
                codes[place] = cells[place]
        first_cut, coded.has_missing[column] = first_cut + max(count, 0), missing > 0


@inlined
def _count_pairs(coded: Coded, first: int, second: int) -> Floats:
    height, width = coded.sizes[first] + 1, coded.sizes[second] + 1
    above, beside = coded.codes[first], coded.codes[second]
    tallies, stride = np.zeros(height * width, np.int64), np.uint64(width)
    for row in range(len(above)):
        tallies[above[row] * stride + beside[row]] += 1
    counts = np.empty((height, width))
    for cell in range(height * width):
        counts[cell // width, cell % width] = tallies[cell]
    return counts


@inlined
def _margins(counts: Floats) -> tuple[Floats, Floats]:
    rows, columns = np.zeros(counts.shape[0]), np.zeros(counts.shape[1])
    for row in range(len(rows)):
        for column in range(len(columns)):
            rows[row] += counts[row, column]
            columns[column] += counts[row, column]
    return rows, columns


@inlined
def _spread_missing(counts: Floats, total: int, among_known: bool) -> None:
    """Share the counts of missing values out in proportion to the others.

    The shares are those of all rows with a value or, ``among_known``, of rows with both values.
    """
    last_row, last_column = counts.shape[0] - 1, counts.shape[1] - 1
    rows, columns = _margins(counts)
    neither = counts[last_row, last_column]
    both = total - (rows[last_row] + columns[last_column] - neither)
    if rows[last_row] == total or columns[last_column] == total or (among_known and both == 0):
        return
    row_total = both if among_known else total - rows[last_row]
    column_total = both if among_known else total - columns[last_column]
    for row in range(last_row):
        for column in range(last_column):
            count, without_row = counts[row, column], counts[last_row, column]
            without_column = counts[row, last_column]
            row_share = (rows[row] - among_known * without_column) / row_total
            column_share = (columns[column] - among_known * without_row) / column_total
            shares = row_share * without_row, column_share * without_column
            rest = count / both * neither if both else 0.0
            if among_known:
                counts[row, column] = count + (shares[0] + shares[1] + rest)
            else:
                counts[row, column] = count + shares[0] + shares[1] + rest
    for row in range(last_row):
        counts[row, last_column] = 0
    for column in range(last_column + (both > 0)):
        counts[last_row, column] = 0


@inlined
def _terms_and_total(logs: Logs, counts: Floats) -> tuple[float, float]:
    terms = total = 0.0
    for count in counts:
        terms += x_log_x(logs, count)
        total += count
    return terms, total


@inlined
def _score(logs: Logs, counts: Floats, measure: int) -> float:
    rows, columns = _margins(counts)
    if measure == INFORMATION_GAIN:
        return entropy(logs, columns) - conditional_entropy(logs, counts)
    column_terms, total = _terms_and_total(logs, columns)
    row_terms = _terms_and_total(logs, rows)[0]
    cell_terms = _terms_and_total(logs, counts.ravel())[0]
    whole = x_log_x(logs, total)
    of_columns, of_rows = column_terms - whole, row_terms - whole
    gain = of_columns - (cell_terms - row_terms)
    if abs(of_rows) < NEGLIGIBLE:
        return 0.0
    if measure == GAIN_RATIO:
        return gain / of_rows
    return 0.0 if abs(of_columns) < NEGLIGIBLE else 2 * (gain / (of_columns + of_rows))


@kernel
def score_pairs(
    logs: Logs,
    coded: Coded,
    pairs: tuple[Ints, Ints],
    spreads_missing: bool,
    measure: int,
    scores: Floats,
) -> None:
    for place in range(len(scores)):
        first, second = pairs[0][place], pairs[1][place]
        if measure == SYMMETRICAL_UNCERTAINTY and (
            (coded.sizes[first] == 1 and not coded.has_missing[first])
            or (coded.sizes[second] == 1 and not coded.has_missing[second])
        ):
            # Most attributes of wide data have no cut, and so nothing to count.
            scores[place] = 0.0
            continue
        counts = _count_pairs(coded, first, second)
        if spreads_missing and (coded.has_missing[first] or coded.has_missing[second]):
            _spread_missing(counts, coded.codes.shape[1], measure == INFORMATION_GAIN)
        scores[place] = _score(logs, counts, measure)
