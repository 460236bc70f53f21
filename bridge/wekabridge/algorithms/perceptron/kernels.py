"""Online back-propagation in SIMD lanes.

Training is sequential and no sum may be reordered. But networks are independent, and so are the
units of a layer, so every lane can do WEKA's operations in WEKA's order.

``layers.py`` has a picture of the weights. Examples follow one another, in slots like theirs::

    | input 0 | input 1 | ... | target 0 | target 1 | ... | learning rate | next example ...

For a numeric class the targets are the number and then the row's weight, and the kernels are
compiled again with a ``scaling`` that is not None. Its output unit is linear.
"""

from typing import NamedTuple

import numpy as np

from wekabridge.algorithms.perceptron.encoding import Encoding, scaled_input
from wekabridge.algorithms.perceptron.layers import (
    BASE,
    RANGE,
    SIGMOID_PARTS,
    TOTAL_WEIGHT,
    Batch,
    Sizes,
    compare_with_number,
    compare_with_targets,
    finish_units,
    layer_of,
    padded_units,
    pass_deltas_back,
    start_units,
    update_weights,
    weighted_sum,
)
from wekabridge.numerics import Floats, Ints
from wekabridge.numerics.compile import inlined, kernel
from wekabridge.numerics.java_math import MathCode
from wekabridge.numerics.lanes import EIGHT, View, Width, splat, view, where
from wekabridge.training.tallies import normalize

#: A unit's working space: its output, its delta and the parts of its sigmoid.
SCRATCH_PER_UNIT = 2 + SIGMOID_PARTS


@inlined
def _unit_count(sizes: Sizes, group_size: int) -> int:
    count = 0
    for number in range(1, len(sizes)):
        count += padded_units(sizes[number], group_size)
    return count


@inlined
def _batch(
    math: MathCode, sizes: Sizes, state: Floats, scratch: Floats, width: Width, vector: Width
) -> Batch:
    group_size, weights, outputs = (
        len(vector) // len(width),
        view(state, width),
        view(scratch, width),
    )
    units = _unit_count(sizes, group_size)
    changes, deltas, sigmoids = weights + state.shape[1], outputs + units, outputs + 2 * units
    return Batch(math, sizes, group_size, vector, weights, changes, outputs, deltas, sigmoids)


@inlined
def _finish_forward(batch: Batch, example: View, scaling: Floats | None) -> None:
    """Compute every unit's output, once the first layer has been started."""
    for number in range(1, len(batch.sizes)):
        layer = layer_of(batch, number, example)
        if scaling is not None:  # noqa: SIM102 (numba drops this branch only if it stands alone)
            if number == len(batch.sizes) - 1:
                view(layer.outputs, batch.vector)[0] = weighted_sum(batch, layer, 0)
                break
        if number > 1:
            start_units(batch, layer)
        finish_units(batch, layer)


@inlined
def _squared_error(batch: Batch) -> View:
    """A numeric class's running error lies in one more group, after the last weight."""
    return view(batch.changes + -batch.group_size, batch.vector)


@inlined
def _train_examples(
    batch: Batch,
    example: View,
    count: int,
    pace: tuple[float, int],
    scaling: Floats | None,
    width: Width,
) -> None:
    input_count, last, (momentum, decay) = batch.sizes[0], len(batch.sizes) - 1, pace
    target_count = batch.sizes[-1] if scaling is None else 2
    start_units(batch, layer_of(batch, 1, example))
    for _ in range(count):
        targets, following = example + input_count, example + (input_count + target_count + 1)
        rate = targets[target_count] / decay if decay > 1 else targets[target_count]
        _finish_forward(batch, example, scaling)
        output_layer = layer_of(batch, last, example)
        if scaling is None:
            compare_with_targets(batch, output_layer, targets)
        else:
            delta = compare_with_number(batch, output_layer, targets[0], view(scaling, width))
            _squared_error(batch)[0] += delta * delta * targets[1]
        for number in range(last, 1, -1):
            layer = layer_of(batch, number, example)
            pass_deltas_back(batch, layer, layer_of(batch, number - 1, example))
            update_weights(batch, layer, rate, momentum, None)
        update_weights(batch, layer_of(batch, 1, example), rate, momentum, following)
        example = following


class Lesson(NamedTuple):
    """What a batch trains on. ``counts`` is each network's number of examples."""

    examples: Floats
    counts: Floats
    momentum: float
    decays: bool


@kernel
def train(
    math: MathCode,
    sizes: Sizes,
    state: Floats,
    scratch: Floats,
    lesson: Lesson,
    epochs: tuple[int, int],
    widths: tuple[Width, Width],
    scaling: Floats | None,
) -> None:
    """Run a batch through a range of epochs, which count from 1.

    ``state`` is the weights, their last changes, and room for a copy of both. ``widths`` is that
    of a slot and of a group. The examples end with a spare one, since the kernel reads ahead.
    """
    width, vector = widths
    batch, examples = _batch(math, sizes, state, scratch, width, vector), lesson.examples
    live, saved, longest = view(state, width), view(state[2:], width), len(examples) - 1
    for epoch in range(*epochs):
        start = 0
        while start < longest:
            stop = longest
            for count in lesson.counts:
                stop = int(count) if start < count < stop else stop
            # Networks that have run out of examples train on padding and are then put back.
            kept = 2 * state.shape[1] if start > 0 else 0
            for index in range(kept):
                saved[index] = live[index]
            first, decay = (
                view(examples, width) + start * examples.shape[1],
                epoch if lesson.decays else 1,
            )
            _train_examples(batch, first, stop - start, (lesson.momentum, decay), scaling, width)
            running = view(lesson.counts, width)[0] > start
            for index in range(kept):
                live[index] = where(running, live[index], saved[index])
            start = stop
        if scaling is not None:
            # This leaves 0 for the next epoch, or NaN for good if the error is not finite.
            error = _squared_error(batch)
            error[0] = error[0] / view(scaling, width)[TOTAL_WEIGHT] * 0.0


class Tested(NamedTuple):
    """Each network runs on its span of ``rows``, and writes from its row in ``starts`` on."""

    rows: Ints
    spans: Ints
    starts: Ints


@kernel
def compute_outputs(
    math: MathCode,
    values: Floats,
    tested: Tested,
    encoding: Encoding,
    networks: Floats,
    sizes: Sizes,
    scaling: Floats | None,
    out: Floats,
) -> None:
    """Run networks whose weights lie unit by unit, one at a time, with a row in each lane.

    ``scaling`` has each network's base and range of a numeric class.
    """
    lanes, unit_count = len(EIGHT), _unit_count(sizes, 1)
    inputs, state = np.zeros((sizes[0], lanes)), np.zeros((1, networks.shape[1], lanes))
    scratch, example = np.zeros((unit_count * SCRATCH_PER_UNIT, lanes)), view(inputs, EIGHT)
    columns, labels, bases, ranges = encoding
    for network in range(len(networks)):
        batch = _batch(math, sizes, state, scratch, EIGHT, EIGHT)
        for index in range(networks.shape[1]):
            batch.weights[index] = splat(networks[network, index], EIGHT)
        first, stop = tested.spans[network, 0], tested.spans[network, 1]
        for start in range(first, stop, lanes):
            used, place = min(lanes, stop - start), tested.starts[network] + start - first
            for index in range(sizes[0]):
                column, label = np.uint64(columns[network, index]), labels[network, index]
                base, spread = bases[network, index], ranges[network, index]
                for lane in range(used):
                    value = values[np.uint64(tested.rows[start + lane]), column]
                    inputs[index, lane] = scaled_input(value, label, base, spread)
            start_units(batch, layer_of(batch, 1, example))
            _finish_forward(batch, example, scaling)
            for lane in range(used):
                for label in range(sizes[-1]):
                    out[place + lane, label] = scratch[unit_count - sizes[-1] + label, lane]
                if scaling is not None:
                    scaled = out[place + lane, 0] * scaling[network, RANGE]
                    out[place + lane, 0] = scaled + scaling[network, BASE]


@kernel
def compute_probabilities(
    math: MathCode,
    values: Floats,
    tested: Tested,
    encoding: Encoding,
    networks: Floats,
    sizes: Sizes,
    priors: Floats,
    out: Floats,
) -> None:
    compute_outputs(math, values, tested, encoding, networks, sizes, None, out)
    for network, start in enumerate(tested.starts):
        count = tested.spans[network, 1] - tested.spans[network, 0]
        normalize(out[start : start + count], priors[network])
