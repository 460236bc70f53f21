"""Online back-propagation, with one network in each SIMD lane.

Training is sequential and no sum may be reordered, so one network cannot be vectorised. Many
networks of one shape can: every lane does WEKA's operations in WEKA's order.

``sizes`` counts the inputs, then the units of each layer. Weights lie layer by layer and unit by
unit, each unit's bias first. An example is its inputs, its targets, then its learning rate.
"""

from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.engines.native.kernels.compile import inlined, kernel
from wekabridge.engines.native.kernels.java_math import exp_correction, exp_power, exp_significand
from wekabridge.engines.native.kernels.lanes import (
    Lanes,
    View,
    Width,
    add_to_exponent,
    splat,
    view,
    where,
)

#: Vectors of working space that a network needs for each of its units.
SCRATCH_PER_UNIT = 5
_STAGES = 3
_SATURATION = 45.0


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
def _input(values: Floats, row: int, encoding: Encoding, index: int) -> float:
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
            examples[position, index, lane] = _input(values, row, encoding, index)
        examples[position, inputs + classes[row], lane] = 1.0
        examples[position, -1, lane] = learning_rate * weights[row]


@inlined
def _start_sigmoid(total: Lanes, stages: View) -> None:
    # Past saturation the output is exactly 1, as it already is at the limit.
    exponent = -where(total > _SATURATION, _SATURATION, total)
    stages[0] = exponent
    stages[1] = exp_power(exponent)


@inlined
def _finish_sigmoids(stages: View, outputs: View, units: int) -> None:
    for unit in range(units):
        own = stages + unit * _STAGES
        own[2] = exp_correction(own[0], own[1])
    for unit in range(units):
        own = stages + unit * _STAGES
        exp = add_to_exponent(exp_significand(own[0], own[1], own[2]), own[1])
        outputs[unit] = where(own[0] > _SATURATION, 0.0, 1.0 / (1.0 + exp))


@inlined
def _start_layer(weights: View, inputs: View, fan_in: int, units: int, stages: View) -> None:
    for unit in range(units):
        own = weights + unit * (fan_in + 1)
        total = own[0]
        for index in range(fan_in):
            total += inputs[index] * own[index + 1]
        _start_sigmoid(total, stages + unit * _STAGES)


@inlined
def _finish_forward(weights: View, sizes: Ints, outputs: View, stages: View) -> None:
    """Compute every unit's output, once the first layer has been started."""
    for layer in range(1, len(sizes)):
        units = sizes[layer]
        _finish_sigmoids(stages, outputs, units)
        if layer + 1 < len(sizes):
            weights = weights + units * (sizes[layer - 1] + 1)
            _start_layer(weights, outputs, units, sizes[layer + 1], stages)
            outputs = outputs + units


@inlined
def _move(weights: View, changes: View, index: int, step: Lanes, momentum: float) -> Lanes:
    change = step + momentum * changes[index]
    changes[index] = change
    weight = weights[index] + change
    weights[index] = weight
    return weight


@inlined
def _output_deltas(targets: View, outputs: View, deltas: View, units: int) -> None:
    for unit in range(units):
        output = outputs[unit]
        deltas[unit] = (targets[unit] - output) * (output * (1.0 - output))


@inlined
def _propagate(weights: View, inputs: View, input_deltas: View, fan_in: int, units: int) -> None:
    """Pass a layer's deltas, which follow ``input_deltas``, back to the layer before."""
    deltas = input_deltas + fan_in
    for index in range(fan_in):
        error = deltas[0] * weights[index + 1]
        for unit in range(1, units):
            error += deltas[unit] * weights[unit * (fan_in + 1) + index + 1]
        output = inputs[index]
        input_deltas[index] = error * (output * (1.0 - output))


@inlined
def _update_unit(
    weights: View, changes: View, inputs: View, fan_in: int, gradient: Lanes, momentum: float
) -> None:
    _move(weights, changes, 0, gradient, momentum)
    for index in range(fan_in):
        _move(weights, changes, index + 1, gradient * inputs[index], momentum)


@inlined
def _update_and_sum(
    weights: View,
    changes: View,
    inputs: View,
    next_inputs: View,
    fan_in: int,
    gradient: Lanes,
    momentum: float,
) -> Lanes:
    """Update a first-layer unit, and sum the next example while the new weights are at hand."""
    total = _move(weights, changes, 0, gradient, momentum)
    for index in range(fan_in):
        weight = _move(weights, changes, index + 1, gradient * inputs[index], momentum)
        total += next_inputs[index] * weight
    return total


@inlined
def _train_examples(
    weights: View,
    weight_count: int,
    example: View,
    count: int,
    sizes: Ints,
    momentum: float,
    decay: int,
    outputs: View,
) -> None:
    inputs, classes, unit_count = sizes[0], sizes[-1], 0
    for layer in range(1, len(sizes)):
        unit_count += sizes[layer]
    changes, deltas, stages = weights + weight_count, outputs + unit_count, outputs + 2 * unit_count
    _start_layer(weights, example, inputs, sizes[1], stages)
    for _ in range(count):
        following = example + (inputs + classes + 1)
        rate = example[inputs + classes]
        if decay > 1:
            rate /= decay
        _finish_forward(weights, sizes, outputs, stages)
        first_unit, first_weight = unit_count - classes, weight_count
        _output_deltas(example + inputs, outputs + first_unit, deltas + first_unit, classes)
        for layer in range(len(sizes) - 1, 1, -1):
            fan_in, units = sizes[layer - 1], sizes[layer]
            first_unit -= fan_in
            first_weight -= units * (fan_in + 1)
            before = outputs + first_unit
            _propagate(weights + first_weight, before, deltas + first_unit, fan_in, units)
            for unit in range(units):
                own = first_weight + unit * (fan_in + 1)
                gradient = rate * deltas[first_unit + fan_in + unit]
                _update_unit(weights + own, changes + own, before, fan_in, gradient, momentum)
        for unit in range(sizes[1]):
            own, gradient = unit * (inputs + 1), rate * deltas[unit]
            total = _update_and_sum(
                weights + own, changes + own, example, following, inputs, gradient, momentum
            )
            _start_sigmoid(total, stages + unit * _STAGES)
        example = following


@kernel
def train(
    state: Floats,
    examples: Floats,
    counts: Floats,
    sizes: Ints,
    epochs: tuple[int, int],
    momentum: float,
    decays: bool,
    scratch: Floats,
    width: Width,
) -> None:
    """Run a range of epochs, which count from 1.

    ``state`` is the weights, their last changes, and room for a copy of both. ``counts`` is each
    lane's number of examples, and ``examples`` has a spare one at the end.
    """
    weight_count = state.shape[1]
    live = view(state, width)
    saved = live + 2 * weight_count
    for epoch in range(*epochs):
        start = 0
        while start < len(examples) - 1:
            stop = len(examples) - 1
            for count in counts:
                stop = int(count) if start < count < stop else stop
            # Lanes that have run out of examples train on padding and are then put back.
            for index in range(2 * weight_count):
                saved[index] = live[index]
            first = view(examples, width) + start * examples.shape[1]
            decay = epoch if decays else 1
            _train_examples(
                live,
                weight_count,
                first,
                stop - start,
                sizes,
                momentum,
                decay,
                view(scratch, width),
            )
            running = view(counts, width)[0] > start
            for index in range(2 * weight_count):
                live[index] = where(running, live[index], saved[index])
            start = stop


_ROWS_AT_ONCE = (0,) * 8


@kernel
def compute_outputs(
    values: Floats, rows: Ints, encoding: Encoding, network: Floats, sizes: Ints, out: Floats
) -> None:
    """Run one network, with a row in each lane."""
    lanes, inputs, unit_count = len(_ROWS_AT_ONCE), sizes[0], 0
    for layer in range(1, len(sizes)):
        unit_count += sizes[layer]
    memory = np.zeros((inputs + unit_count * SCRATCH_PER_UNIT + len(network), lanes))
    example = view(memory, _ROWS_AT_ONCE)
    outputs = example + inputs
    stages, weights = outputs + unit_count, outputs + unit_count * SCRATCH_PER_UNIT
    for index in range(len(network)):
        weights[index] = splat(network[index], _ROWS_AT_ONCE)
    for start in range(0, len(rows), lanes):
        used = min(lanes, len(rows) - start)
        for lane in range(used):
            for index in range(inputs):
                memory[index, lane] = _input(values, rows[start + lane], encoding, index)
        _start_layer(weights, example, inputs, sizes[1], stages)
        _finish_forward(weights, sizes, outputs, stages)
        for lane in range(used):
            for label in range(sizes[-1]):
                out[start + lane, label] = memory[inputs + unit_count - sizes[-1] + label, lane]
