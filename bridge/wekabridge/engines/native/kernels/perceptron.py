"""Online back-propagation in SIMD lanes.

Training is sequential and no sum may be reordered. But networks are independent, and so are the
units of a layer, so every lane can do WEKA's operations in WEKA's order.

In memory a layer is padded to whole groups, with units that feed nothing. An example is its inputs,
its targets, then its learning rate.
"""

from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.engines.native.kernels.compile import inlined, kernel
from wekabridge.engines.native.kernels.encoding import Encoding, scaled_input
from wekabridge.engines.native.kernels.lanes import View, Width, splat, view, where
from wekabridge.engines.native.kernels.layers import (
    STAGES,
    finish_units,
    output_deltas,
    propagate,
    start_units,
    update_units,
)
from wekabridge.engines.native.kernels.tallies import normalize

#: The number of inputs, then of units in each layer. As a tuple, its loops are unrolled.
Sizes = tuple[int, ...]

#: A unit's working space: its output, its delta and its sigmoid's stages.
SCRATCH_PER_UNIT = 2 + STAGES
_ROWS_AT_ONCE = (0,) * 8


@inlined
def _groups(units: int, group_size: int) -> int:
    return (units + group_size - 1) // group_size


@inlined
def _padded_units(sizes: Sizes, group_size: int) -> int:
    count = 0
    for layer in range(1, len(sizes)):
        count += _groups(sizes[layer], group_size) * group_size
    return count


@inlined
def _finish_forward(
    weights: View, sizes: Sizes, outputs: View, stages: View, group_size: int, vector: Width
) -> None:
    """Compute every unit's output, once the first layer has been started."""
    for layer in range(1, len(sizes)):
        groups = _groups(sizes[layer], group_size)
        finish_units(stages, outputs, groups, vector)
        if layer + 1 < len(sizes):
            weights = weights + groups * group_size * (sizes[layer - 1] + 1)
            next_groups = _groups(sizes[layer + 1], group_size)
            start_units(weights, outputs, sizes[layer], next_groups, stages, vector)
            outputs = outputs + groups * group_size


@inlined
def _train_examples(
    weights: View,
    weight_count: int,
    example: View,
    count: int,
    sizes: Sizes,
    momentum: float,
    decay: int,
    outputs: View,
    group_size: int,
    vector: Width,
) -> None:
    inputs, classes, unit_count = sizes[0], sizes[-1], _padded_units(sizes, group_size)
    deltas, stages = outputs + unit_count, outputs + 2 * unit_count
    first_groups = _groups(sizes[1], group_size)
    start_units(weights, example, inputs, first_groups, stages, vector)
    for _ in range(count):
        following = example + (inputs + classes + 1)
        rate = example[inputs + classes]
        pace = (rate / decay if decay > 1 else rate), momentum
        _finish_forward(weights, sizes, outputs, stages, group_size, vector)
        groups = _groups(classes, group_size)
        unit, first_weight = unit_count - groups * group_size, weight_count
        output_deltas(example + inputs, outputs + unit, deltas + unit, groups, vector)
        for layer in range(len(sizes) - 1, 1, -1):
            fan_in, own_deltas = sizes[layer - 1], deltas + unit
            first_weight -= groups * group_size * (fan_in + 1)
            own = weights + first_weight
            unit -= _groups(fan_in, group_size) * group_size
            before = outputs + unit
            propagate(own, own_deltas, sizes[layer], before, fan_in, deltas + unit, group_size)
            update_units(own, own + weight_count, before, fan_in, own_deltas, groups, pace, vector)
            groups = _groups(fan_in, group_size)
        changes = weights + weight_count
        update_units(
            weights, changes, example, inputs, deltas, first_groups, pace, vector, following, stages
        )
        example = following


@kernel
def train(
    state: Floats,
    examples: Floats,
    counts: Floats,
    sizes: Sizes,
    epochs: tuple[int, int],
    momentum: float,
    decays: bool,
    scratch: Floats,
    width: Width,
    vector: Width,
) -> None:
    """Run ``width`` networks through a range of epochs, which count from 1.

    ``state`` is the weights, their last changes, and room for a copy of both. ``counts`` is each
    network's number of examples, and ``examples`` has a spare one at the end.
    """
    weight_count, longest = state.shape[1], len(examples) - 1
    live, group_size = view(state, width), len(vector) // len(width)
    saved = live + 2 * weight_count
    for epoch in range(*epochs):
        start = 0
        while start < longest:
            stop = longest
            for count in counts:
                stop = int(count) if start < count < stop else stop
            # Networks that have run out of examples train on padding and are then put back.
            kept = 2 * weight_count if start > 0 else 0
            for index in range(kept):
                saved[index] = live[index]
            _train_examples(
                live,
                weight_count,
                view(examples, width) + start * examples.shape[1],
                stop - start,
                sizes,
                momentum,
                epoch if decays else 1,
                view(scratch, width),
                group_size,
                vector,
            )
            running = view(counts, width)[0] > start
            for index in range(kept):
                live[index] = where(running, live[index], saved[index])
            start = stop


class Tested(NamedTuple):
    """Each network runs on its span of ``rows``, and writes from its row in ``starts`` on."""

    rows: Ints
    spans: Ints
    starts: Ints


@kernel
def compute_outputs(
    values: Floats, tested: Tested, encoding: Encoding, networks: Floats, sizes: Sizes, out: Floats
) -> None:
    """Run networks whose weights lie unit by unit, one at a time, with a row in each lane."""
    lanes, inputs, unit_count = len(_ROWS_AT_ONCE), sizes[0], _padded_units(sizes, 1)
    memory = np.zeros((inputs + unit_count * SCRATCH_PER_UNIT + networks.shape[1], lanes))
    example, first_output = view(memory, _ROWS_AT_ONCE), inputs + unit_count - sizes[-1]
    outputs = example + inputs
    stages, weights = outputs + unit_count, outputs + unit_count * SCRATCH_PER_UNIT
    for network in range(len(networks)):
        for index in range(networks.shape[1]):
            weights[index] = splat(networks[network, index], _ROWS_AT_ONCE)
        first, stop = tested.spans[network, 0], tested.spans[network, 1]
        for start in range(first, stop, lanes):
            used, place = min(lanes, stop - start), tested.starts[network] + start - first
            for lane in range(used):
                row = tested.rows[start + lane]
                for index in range(inputs):
                    memory[index, lane] = scaled_input(values, row, encoding, network, index)
            start_units(weights, example, inputs, sizes[1], stages, _ROWS_AT_ONCE)
            _finish_forward(weights, sizes, outputs, stages, 1, _ROWS_AT_ONCE)
            for lane in range(used):
                for label in range(sizes[-1]):
                    out[place + lane, label] = memory[first_output + label, lane]


@kernel
def compute_probabilities(
    values: Floats,
    tested: Tested,
    encoding: Encoding,
    networks: Floats,
    sizes: Sizes,
    priors: Floats,
    out: Floats,
) -> None:
    compute_outputs(values, tested, encoding, networks, sizes, out)
    for network, start in enumerate(tested.starts):
        count = tested.spans[network, 1] - tested.spans[network, 0]
        normalize(out[start : start + count], priors[network])
