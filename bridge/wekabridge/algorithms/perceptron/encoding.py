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
def _indicated(value: float, label: int) -> float:
    if label < 0 or np.isnan(value):
        return value
    return 1.0 if value == label else 0.0


@inlined
def scaled_input(value: float, label: int, base: float, spread: float) -> float:
    centred = _indicated(value, label) - base
    scaled = centred / spread if spread != 0 else centred
    return 0.0 if np.isnan(scaled) else scaled


@kernel
def find_extremes(
    values: Floats, rows: Ints, columns: Ints, labels: Ints, lows: Floats, highs: Floats
) -> None:
    """Find the least and greatest of each input."""
    lows.fill(np.inf)
    highs.fill(-np.inf)
    for row in rows:
        for index in range(len(columns)):
            value = _indicated(values[np.uint64(row), np.uint64(columns[index])], labels[index])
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
    columns, inputs, lanes = encoding.columns, encoding.columns.shape[1], len(spans)
    # With the networks side by side here too, LLVM scales a whole slot at once.
    labels = encoding.labels.T.copy()
    bases, ranges = encoding.bases.T.copy(), encoding.ranges.T.copy()
    for first in range(0, len(examples), _PACKED_AT_ONCE):
        block = examples[first : first + _PACKED_AT_ONCE]
        for lane in range(lanes):
            start = spans[lane, 0] + first
            block_rows = rows[start : min(start + _PACKED_AT_ONCE, spans[lane, 1])]
            for index in range(inputs):
                column = np.uint64(columns[lane, index])
                for position in range(len(block_rows)):
                    block[position, index, lane] = values[np.uint64(block_rows[position]), column]
            for position in range(len(block_rows)):
                row = np.uint64(block_rows[position])
                if is_regression:
                    block[position, inputs, lane] = targets[row]
                    block[position, inputs + 1, lane] = weights[row]
                else:
                    block[position, inputs + int(targets[row]), lane] = 1.0
                block[position, -1, lane] = learning_rate * weights[row]
        for position in range(len(block)):
            for index in range(inputs):
                for lane in range(lanes):
                    block[position, index, lane] = scaled_input(
                        block[position, index, lane],
                        labels[index, lane],
                        bases[index, lane],
                        ranges[index, lane],
                    )
