"""Turning a table's rows into the inputs of a batch of perceptrons.

A network's rows are a *span*, its start and stop, of one array that the batch shares.
"""

from typing import NamedTuple

import numpy as np

from wekabridge.numerics import Floats, Ints
from wekabridge.numerics.compile import inlined, kernel

# Short loops over a few shuffled rows let their cache misses overlap.
_PACKED_AT_ONCE = 64


class Encoding(NamedTuple):
    """How a row becomes inputs. Each array is networks by inputs.

    An input reads one of ``columns``, as an indicator of its ``labels`` unless that is negative.
    """

    columns: Ints
    labels: Ints
    bases: Floats
    ranges: Floats


@inlined
def _raw_input(values: Floats, row: int, column: int, label: int) -> float:
    value = values[np.uint64(row), np.uint64(column)]
    if label < 0 or np.isnan(value):
        return float(value)
    return 1.0 if value == label else 0.0


@inlined
def scaled_input(values: Floats, row: int, encoding: Encoding, network: int, index: int) -> float:
    value = _raw_input(
        values, row, encoding.columns[network, index], encoding.labels[network, index]
    )
    value -= encoding.bases[network, index]
    if encoding.ranges[network, index] != 0:
        value /= encoding.ranges[network, index]
    return 0.0 if np.isnan(value) else float(value)


@kernel
def find_extremes(
    values: Floats, rows: Ints, columns: Ints, labels: Ints, lows: Floats, highs: Floats
) -> None:
    """Find the least and greatest of each input."""
    lows.fill(np.inf)
    highs.fill(-np.inf)
    for row in rows:
        for index in range(len(columns)):
            value = _raw_input(values, row, columns[index], labels[index])
            lows[index] = value if value < lows[index] else lows[index]
            highs[index] = value if value > highs[index] else highs[index]


@kernel
def pack_examples(
    values: Floats,
    targets: Floats,
    weights: Floats,
    rows: Ints,
    spans: Ints,
    encoding: Encoding,
    learning_rate: float,
    is_regression: bool,
    examples: Floats,
) -> None:
    """Write each network's examples into its lane of ``examples``, which start as zeros."""
    inputs = encoding.columns.shape[1]
    for first in range(0, len(examples), _PACKED_AT_ONCE):
        block = examples[first:]
        for lane in range(len(spans)):
            start = spans[lane, 0] + first
            block_rows = rows[start : min(start + _PACKED_AT_ONCE, spans[lane, 1])]
            for index in range(inputs):
                for position, row in enumerate(block_rows):
                    block[position, index, lane] = scaled_input(values, row, encoding, lane, index)
            for position, row in enumerate(block_rows):
                if is_regression:
                    block[position, inputs, lane] = targets[row]
                    block[position, inputs + 1, lane] = weights[row]
                else:
                    block[position, inputs + int(targets[row]), lane] = 1.0
                block[position, -1, lane] = learning_rate * weights[row]
