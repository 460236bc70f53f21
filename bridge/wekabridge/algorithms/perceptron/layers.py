"""The steps of back-propagation for one layer, and where a layer lies in memory.

Every number is a *slot* of one double for each network of the batch, and a view steps from slot
to slot. A step computes on one *group* of units at a time. In a batch of many networks a group is
one unit. A lone network has slots of one double, so a group of eight units fills the vector.

With groups of two, a layer of three units and two inputs lies like this. Its fourth unit is
padding, which feeds nothing. The next layer follows in each array::

               group 0                            group 1
    weights    bias      input 0   input 1        bias      input 0   input 1
               | u0 u1 | | u0 u1 | | u0 u1 |      | u2 -- | | u2 -- | | u2 -- |
    changes    each weight's last change, in the same order
    outputs    | u0 u1 |                          | u2 -- |
    deltas     each unit's error term, in the same order
"""

from typing import NamedTuple

from wekabridge.numerics.compile import inlined
from wekabridge.numerics.java_math import MathCode, exp_finish, exp_reduce
from wekabridge.numerics.lanes import Lanes, View, Width, view, where

#: The number of inputs, then of units in each layer. As a tuple, its loops are unrolled.
Sizes = tuple[int, ...]

#: What a unit keeps while its sigmoid is under way.
SIGMOID_PARTS = 3
_EXPONENT, _COARSE, _REST = range(SIGMOID_PARTS)
_SATURATION = 45.0
#: What a network keeps of a numeric class. The divisor is the range, or infinity if that is 0.
BASE, RANGE, DIVISOR, TOTAL_WEIGHT = range(4)


class Batch(NamedTuple):
    """Networks of one shape, side by side. ``vector`` is the width of a group's slots together."""

    math: MathCode
    sizes: Sizes
    group_size: int
    vector: Width
    weights: View
    changes: View
    outputs: View
    deltas: View
    sigmoids: View


class Layer(NamedTuple):
    """One layer's part of a batch's arrays."""

    fan_in: int
    units: int
    groups: int
    inputs: View
    weights: View
    changes: View
    outputs: View
    deltas: View


@inlined
def padded_units(units: int, group_size: int) -> int:
    return (units + group_size - 1) // group_size * group_size


@inlined
def layer_of(batch: Batch, number: int, example: View) -> Layer:
    """Return a layer, counting from 1. The first one reads the ``example``."""
    sizes, inputs = batch.sizes, example
    first_weight = first_unit = 0
    for earlier in range(1, number):
        inputs, units = batch.outputs + first_unit, padded_units(sizes[earlier], batch.group_size)
        first_weight += units * (sizes[earlier - 1] + 1)
        first_unit += units
    return Layer(
        sizes[number - 1],
        sizes[number],
        padded_units(sizes[number], batch.group_size) // batch.group_size,
        inputs,
        batch.weights + first_weight,
        batch.changes + first_weight,
        batch.outputs + first_unit,
        batch.deltas + first_unit,
    )


@inlined
def _start_sigmoid(batch: Batch, group: int, total: Lanes) -> None:
    parts = view(batch.sigmoids, batch.vector) + group * SIGMOID_PARTS
    # Past saturation the output is exactly 1, as it already is at the limit.
    exponent = -where(total > _SATURATION, _SATURATION, total)
    parts[_EXPONENT] = exponent
    parts[_COARSE], parts[_REST] = exp_reduce(batch.math, exponent)


@inlined
def weighted_sum(batch: Batch, layer: Layer, group: int) -> Lanes:
    weights = view(layer.weights, batch.vector) + group * (layer.fan_in + 1)
    total = weights[0]
    for index in range(layer.fan_in):
        total += layer.inputs[index] * weights[index + 1]
    return total


@inlined
def start_units(batch: Batch, layer: Layer) -> None:
    """Add up each unit's weighted inputs, and start its sigmoid."""
    for group in range(layer.groups):
        _start_sigmoid(batch, group, weighted_sum(batch, layer, group))


@inlined
def finish_units(batch: Batch, layer: Layer) -> None:
    """Finish the sigmoids, which are the layer's outputs."""
    for group in range(layer.groups):
        parts = view(batch.sigmoids, batch.vector) + group * SIGMOID_PARTS
        exp = exp_finish(batch.math, parts[_EXPONENT], parts[_COARSE], parts[_REST])
        output = where(parts[_EXPONENT] > _SATURATION, 0.0, 1.0 / (1.0 + exp))
        view(layer.outputs, batch.vector)[group] = output


@inlined
def compare_with_targets(batch: Batch, layer: Layer, targets: View) -> None:
    """Set the deltas of the output layer."""
    for group in range(layer.groups):
        output = view(layer.outputs, batch.vector)[group]
        error = view(targets, batch.vector)[group] - output
        view(layer.deltas, batch.vector)[group] = error * (output * (1.0 - output))


@inlined
def compare_with_number(batch: Batch, layer: Layer, target: Lanes, scaling: View) -> Lanes:
    """Set and return the delta of a linear output unit, whose output is scaled to the class."""
    predicted = view(layer.outputs, batch.vector)[0] * scaling[RANGE] + scaling[BASE]
    delta = (target - predicted) / scaling[DIVISOR]
    view(layer.deltas, batch.vector)[0] = delta
    return delta


@inlined
def pass_deltas_back(batch: Batch, layer: Layer, before: Layer) -> None:
    """Set the deltas of the layer ``before``, one unit at a time."""
    for index in range(layer.fan_in):
        outgoing = layer.weights + (index + 1) * batch.group_size
        error = layer.deltas[0] * outgoing[0]
        for unit in range(1, layer.units):
            in_group = unit % batch.group_size
            group_start = (unit - in_group) * (layer.fan_in + 1)
            error += layer.deltas[unit] * outgoing[group_start + in_group]
        output = before.outputs[index]
        before.deltas[index] = error * (output * (1.0 - output))


@inlined
def _move(weights: View, changes: View, index: int, step: Lanes, momentum: float) -> Lanes:
    change = step + momentum * changes[index]
    changes[index] = change
    weight = weights[index] + change
    weights[index] = weight
    return weight


@inlined
def update_weights(
    batch: Batch, layer: Layer, rate: Lanes, momentum: float, next_inputs: View | None
) -> None:
    """Move a layer's weights. With ``next_inputs``, also do :func:`start_units` for those.

    That saves the first layer, which is the largest, a second pass over its weights.
    """
    for group in range(layer.groups):
        weights = view(layer.weights, batch.vector) + group * (layer.fan_in + 1)
        changes = view(layer.changes, batch.vector) + group * (layer.fan_in + 1)
        gradient = rate * view(layer.deltas, batch.vector)[group]
        total = _move(weights, changes, 0, gradient, momentum)
        for index in range(layer.fan_in):
            weight = _move(weights, changes, index + 1, gradient * layer.inputs[index], momentum)
            if next_inputs is not None:
                total += next_inputs[index] * weight
        if next_inputs is not None:
            _start_sigmoid(batch, group, total)
