"""Tables of weights by branch and class, and C4.5's measures of them.

::

                 class 0   class 1   total
    all rows     .         .         .
    branch 0     .         .         .
    branch 1     .         .         .

As in WEKA, each total is a running sum of its own, and may differ from the sum of its cells.
"""

import numpy as np

from wekabridge.algorithms.entropy import LN2, NEGLIGIBLE, Logs, x_log_x
from wekabridge.algorithms.j48.state import Data, Rows
from wekabridge.numerics import Floats
from wekabridge.numerics.compile import subroutine


@subroutine
def at_least(value: float, bound: float) -> bool:
    return bound - value < NEGLIGIBLE or value >= bound


@subroutine
def _term(logs: Logs, x: float) -> float:
    return 0.0 if x < NEGLIGIBLE else x_log_x(logs, x)


@subroutine
def clear(table: Floats, branches: int) -> None:
    for line in range(branches + 1):
        for label in range(table.shape[1]):
            table[line, label] = 0.0


@subroutine
def copy_line(source: Floats, target: Floats) -> None:
    for label in range(len(source)):
        target[label] = source[label]


@subroutine
def add_rows(line: Floats, data: Data, rows: Rows) -> None:
    total = line[-1]
    for row in rows:
        line[data.classes[row]] += data.weights[row]
        total += data.weights[row]
    line[-1] = total


@subroutine
def add_weight(table: Floats, branch: int, label: int, weight: float) -> None:
    line, last = np.uint64(branch + 1), np.uint64(table.shape[1] - 1)
    table[line, label] += weight
    table[line, last] += weight
    table[0, label] += weight
    table[0, last] += weight


@subroutine
def add_missing(table: Floats, branches: int, data: Data, values: Floats, rows: Rows) -> None:
    """Share out the rows that lack the value, in proportion to the branches' weights so far."""
    known = table[0, -1]
    for branch in range(-1, branches):
        line = table[branch + 1]
        share = 1.0 / branches if abs(known) < NEGLIGIBLE else line[-1] / known
        share = 1.0 if branch < 0 else share
        for row in rows:
            if np.isnan(values[row]):
                line[data.classes[row]] += share * data.weights[row]
                line[-1] += share * data.weights[row]


@subroutine
def majority(line: Floats) -> int:
    best, most = 0, 0.0
    for label in range(len(line) - 1):
        if line[label] - most > NEGLIGIBLE:
            best, most = label, line[label]
    return best


@subroutine
def errors(line: Floats) -> float:
    return float(line[-1] - line[majority(line)])


@subroutine
def bits_before(logs: Logs, table: Floats) -> float:
    """Return the entropy of the classes, times the table's weight."""
    cells = 0.0
    for label in range(table.shape[1] - 1):
        cells += _term(logs, table[0, label])
    return (_term(logs, table[0, -1]) - cells) / LN2


@subroutine
def bits_after(logs: Logs, table: Floats, branches: int) -> float:
    """Return the entropy of the classes within the branches, times the table's weight."""
    nats = 0.0
    for line in range(1, branches + 1):
        for label in range(table.shape[1] - 1):
            nats += _term(logs, table[line, label])
        nats -= _term(logs, table[line, -1])
    return -(nats / LN2)


@subroutine
def gain_of(saved_bits: float, known_weight: float, node_weight: float) -> float:
    saved = (1 - (node_weight - known_weight) / node_weight) * saved_bits
    return 0.0 if abs(saved) < NEGLIGIBLE else saved / known_weight


@subroutine
def table_gain(logs: Logs, table: Floats, branches: int, node_weight: float) -> float:
    saved_bits = bits_before(logs, table) - bits_after(logs, table, branches)
    return gain_of(saved_bits, table[0, -1], node_weight)


@subroutine
def gain_ratio(logs: Logs, table: Floats, branches: int, node_weight: float, gain: float) -> float:
    if not table[0, -1] > NEGLIGIBLE:
        return 0.0
    nats = 0.0
    for line in range(1, branches + 1):
        nats -= _term(logs, table[line, -1])
    bits = (nats - _term(logs, node_weight - table[0, -1]) + _term(logs, node_weight)) / LN2
    return 0.0 if abs(bits) < NEGLIGIBLE else gain / (bits / node_weight)
