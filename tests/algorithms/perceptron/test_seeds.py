import numpy as np

import wekabridge as wb
from samples.orchard import assert_same_bits, orchard
from wekabridge.algorithms.perceptron.native import MultilayerPerceptron
from wekabridge.algorithms.perceptron.spec import MultilayerPerceptronSpec
from wekabridge.numerics.java_math import PORTABLE
from wekabridge.training import Table, Task, Workers


def test_a_task_gives_its_own_seed_unless_that_is_negative():
    data = orchard(30)
    spec = MultilayerPerceptronSpec(epochs=3, seed=5)
    tasks = [Task(data.predictors, np.arange(30), seed) for seed in (None, 0, 2**31 - 1, -7)]

    fitted = MultilayerPerceptron(spec, Table(data, PORTABLE), Workers(1)).fit(tasks)

    for network, seed in zip(fitted, (5, 0, 2**31 - 1, 5), strict=True):
        wekas = wb.fit(data, classifier=f"MultilayerPerceptron -N 3 -S {seed}", math="portable")
        for layer, expected in zip(network.layers, wekas.parameters.layers, strict=True):
            assert_same_bits(layer, expected)
