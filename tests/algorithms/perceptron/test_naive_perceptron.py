"""What the perceptron's kernels compute, said slowly: one network, and one number at a time."""

import numpy as np
import pytest

from samples.awkward import lanewise
from samples.orchard import assert_same_bits
from wekabridge.algorithms.perceptron.network_batch import train_networks
from wekabridge.algorithms.perceptron.networks import TrainingSets, layers_of
from wekabridge.algorithms.perceptron.spec import MultilayerPerceptronSpec
from wekabridge.numerics import java_math
from wekabridge.training import Table, Workers
from wekabridge_arff import Attribute, Dataset

RATE, MOMENTUM, EPOCHS = 0.3, 0.2, 3


def sigmoid(total):
    if abs(total) > 45:
        return float(total > 0)
    return 1 / (1 + lanewise(java_math.exp, "x86", np.array([-total]))[0])


def added(first, terms):
    for term in terms:
        first += term
    return first


def train_naively(layers, examples):
    """A layer is a list of units, and a unit is its bias and then a weight for each input."""
    changes = [[[0.0] * len(unit) for unit in layer] for layer in layers]
    for inputs, targets in examples * EPOCHS:
        values = [inputs]
        for layer in layers:
            totals = [added(unit[0], np.multiply(values[-1], unit[1:])) for unit in layer]
            values.append([sigmoid(total) for total in totals])
        errors = np.subtract(targets, values[-1])
        for depth in reversed(range(len(layers))):
            layer, outputs = layers[depth], np.array(values[depth + 1])
            deltas = errors * (outputs * (1 - outputs))
            # The layer before takes its errors from these weights, before they move.
            errors = [added(0.0, deltas * outgoing) for outgoing in np.array(layer).T[1:]]
            for unit, last, delta in zip(layer, changes[depth], deltas, strict=True):
                for index, value in enumerate([1.0, *values[depth]]):
                    last[index] = RATE * delta * value + MOMENTUM * last[index]
                    unit[index] += last[index]
    return layers


@pytest.mark.parametrize(("hidden", "width"), [("9", 1), ("3,2", 1), ("3", 8), ("0", 8)])
def test_every_lane_trains_as_a_naive_perceptron_does(hidden, width):
    random = np.random.default_rng(0)
    values = np.column_stack([random.normal(size=(12, 2)), random.integers(0, 3, 12)])
    header = [Attribute("x"), Attribute("y"), Attribute("class", "nominal", ("a", "b", "c"))]
    table = Table(Dataset(header, values), java_math.X86)
    spec = MultilayerPerceptronSpec(hidden_layers=hidden, epochs=EPOCHS, normalize=False)
    # The networks have different numbers of examples, so some lanes run out early.
    row_sets = [np.arange(lane, 12) for lane in range(min(width, 5))]
    sets = TrainingSets(spec, table, (0, 1), row_sets)
    networks = sets.networks(np.array([[0, 1]] * len(row_sets)), np.arange(len(row_sets)))

    trained = train_networks(table, spec, networks, width, Workers(1))

    for lane, (start, stop) in enumerate(networks.train_spans):
        rows = networks.rows[start:stop]
        examples = [(list(values[row, :2]), np.eye(3)[table.classes[row]]) for row in rows]
        first = [
            each.tolist() for each in layers_of(networks.initial_weights[lane], networks.sizes)
        ]
        expected = np.concatenate([np.ravel(layer) for layer in train_naively(first, examples)])
        assert_same_bits(trained[lane], expected)
