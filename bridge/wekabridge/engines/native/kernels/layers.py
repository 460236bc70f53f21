"""The steps of back-propagation, for one layer.

Views step through a batch's networks side by side. Each step takes ``vector``, the width it
computes at. That is usually the batch's own, so a vector holds one unit of many networks. For a
lone network it is wider, and holds a *group* of neighbouring units.

A layer's weights lie group by group: the bias, then a weight for each input.
"""

from wekabridge.engines.native.kernels.compile import inlined
from wekabridge.engines.native.kernels.java_math import exp_correction, exp_reduce, exp_significand
from wekabridge.engines.native.kernels.lanes import Lanes, View, Width, add_to_exponent, view, where

#: Values that a unit keeps while its sigmoid is under way.
STAGES = 4
_EXPONENT, _POWER, _REST, _CORRECTION = range(STAGES)
_SATURATION = 45.0


@inlined
def _start_sigmoid(total: Lanes, stages: View) -> None:
    # Past saturation the output is exactly 1, as it already is at the limit.
    exponent = -where(total > _SATURATION, _SATURATION, total)
    stages[_EXPONENT] = exponent
    stages[_POWER], stages[_REST] = exp_reduce(exponent)


@inlined
def start_units(
    weights: View, inputs: View, fan_in: int, groups: int, stages: View, vector: Width
) -> None:
    for group in range(groups):
        own = view(weights, vector) + group * (fan_in + 1)
        total = own[0]
        for index in range(fan_in):
            total += inputs[index] * own[index + 1]
        _start_sigmoid(total, view(stages, vector) + group * STAGES)


@inlined
def _finish_sigmoid(stages: View, correction: Lanes) -> Lanes:
    significand = exp_significand(stages[_POWER], stages[_REST], correction)
    sigmoid = 1.0 / (1.0 + add_to_exponent(significand, stages[_POWER]))
    return where(stages[_EXPONENT] > _SATURATION, 0.0, sigmoid)


@inlined
def _correction(stages: View) -> Lanes:
    return exp_correction(stages[_EXPONENT], stages[_POWER], stages[_REST])


@inlined
def finish_units(stages: View, outputs: View, groups: int, vector: Width) -> None:
    first, results = view(stages, vector), view(outputs, vector)
    if groups == 1:
        # With nothing to overlap, a trip through memory would only add to the wait.
        results[0] = _finish_sigmoid(first, _correction(first))
        return
    for group in range(groups):
        own = first + group * STAGES
        own[_CORRECTION] = _correction(own)
    for group in range(groups):
        own = first + group * STAGES
        results[group] = _finish_sigmoid(own, own[_CORRECTION])


@inlined
def output_deltas(targets: View, outputs: View, deltas: View, groups: int, vector: Width) -> None:
    for group in range(groups):
        output = view(outputs, vector)[group]
        error = view(targets, vector)[group] - output
        view(deltas, vector)[group] = error * (output * (1.0 - output))


@inlined
def propagate(
    weights: View, deltas: View, units: int, inputs: View, fan_in: int, out: View, group_size: int
) -> None:
    """Pass a layer's deltas back to the units that feed it, one unit at a time."""
    for index in range(fan_in):
        outgoing = weights + (index + 1) * group_size
        error = deltas[0] * outgoing[0]
        for unit in range(1, units):
            place = unit % group_size
            error += deltas[unit] * outgoing[(unit - place) * (fan_in + 1) + place]
        output = inputs[index]
        out[index] = error * (output * (1.0 - output))


@inlined
def _move(weights: View, changes: View, index: int, step: Lanes, momentum: float) -> Lanes:
    change = step + momentum * changes[index]
    changes[index] = change
    weight = weights[index] + change
    weights[index] = weight
    return weight


@inlined
def update_units(
    weights: View,
    changes: View,
    inputs: View,
    fan_in: int,
    deltas: View,
    groups: int,
    pace: tuple[Lanes, float],
    vector: Width,
    next_inputs: View | None = None,
    stages: View | None = None,
) -> None:
    """Move a layer's weights, at a ``pace`` of learning rate and momentum.

    The first layer also starts its units on the next example, while the weights are at hand.
    """
    rate, momentum = pace
    for group in range(groups):
        own = view(weights, vector) + group * (fan_in + 1)
        own_changes = view(changes, vector) + group * (fan_in + 1)
        gradient = rate * view(deltas, vector)[group]
        total = _move(own, own_changes, 0, gradient, momentum)
        for index in range(fan_in):
            weight = _move(own, own_changes, index + 1, gradient * inputs[index], momentum)
            if next_inputs is not None:
                total += next_inputs[index] * weight
        if stages is not None:
            _start_sigmoid(total, view(stages, vector) + group * STAGES)
