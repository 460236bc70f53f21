"""Turning a table's rows into a perceptron's inputs."""

from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.engines.native.kernels.compile import inlined, kernel


class Encoding(NamedTuple):
    """How a row becomes inputs.

    Input i reads ``columns[i]``, as an indicator of ``labels[i]`` unless that is negative.
    """

    columns: Ints
    labels: Ints
    bases: Floats
    ranges: Floats


@inlined
def _raw_input(values: Floats, row: int, encoding: Encoding, index: int) -> float:
    value, label = values[row, encoding.columns[index]], encoding.labels[index]
    return float(value if label < 0 or np.isnan(value) else value == label)


@inlined
def scaled_input(values: Floats, row: int, encoding: Encoding, index: int) -> float:
    value = _raw_input(values, row, encoding, index) - encoding.bases[index]
    if encoding.ranges[index] != 0:
        value /= encoding.ranges[index]
    return 0.0 if np.isnan(value) else float(value)


@kernel
def fit_scaling(values: Floats, rows: Ints, encoding: Encoding) -> None:
    """Set the bases and ranges that bring each input of these rows to between -1 and 1."""
    for index in range(len(encoding.columns)):
        lowest, highest = np.inf, -np.inf
        for row in rows:
            value = _raw_input(values, row, encoding, index)
            lowest = value if value < lowest else lowest
            highest = value if value > highest else highest
        encoding.bases[index] = (highest + lowest) / 2
        encoding.ranges[index] = (highest - lowest) / 2


@kernel
def pack_examples(
    values: Floats,
    classes: Ints,
    weights: Floats,
    rows: Ints,
    encoding: Encoding,
    learning_rate: float,
    examples: Floats,
    lane: int,
) -> None:
    """Write one network's examples into its lane of ``examples``, which start as zeros."""
    inputs = len(encoding.columns)
    for position, row in enumerate(rows):
        for index in range(inputs):
            examples[position, index, lane] = scaled_input(values, row, encoding, index)
        examples[position, inputs + classes[row], lane] = 1.0
        examples[position, -1, lane] = learning_rate * weights[row]
