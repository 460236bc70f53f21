"""MultilayerPerceptron: setting networks up as WEKA does, and training them in batches."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice, pairwise

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.engines.native.batches import idle_lanes, plan_batches
from wekabridge.engines.native.kernels.encoding import Encoding, fit_scaling
from wekabridge.engines.native.kernels.java_random import draw_doubles, generator, shuffle
from wekabridge.engines.native.kernels.perceptron import compute_outputs
from wekabridge.engines.native.kernels.tallies import normalize
from wekabridge.engines.native.learner import Learner, Trial
from wekabridge.engines.native.network_batch import NetworkBatch, Untrained
from wekabridge.engines.native.table import Subset, Table, Task
from wekabridge.engines.native.workers import Workers
from wekabridge.engines.native.zero_r import ZeroR, priors
from wekabridge.errors import SpecError, TrainingError
from wekabridge.parameters import Parameters, PerceptronParameters, ZeroRParameters
from wekabridge.specs import PerceptronSpec

MOST_WEIGHTS = 10**7
_SMALLEST_LEARNING_RATE = 1e-6


class Perceptron(Learner[PerceptronSpec]):
    name = "MultilayerPerceptron"
    kinds = ("numeric", "nominal", "date")

    def __init__(self, spec: PerceptronSpec, table: Table, workers: Workers) -> None:
        super().__init__(spec, table, workers)
        # Neither depends on the values, so a search needs only a few of each.
        self._start = lru_cache(maxsize=64)(self._shuffle_and_draw)
        self._shape = lru_cache(maxsize=64)(self._layout)

    def fit(self, tasks: Sequence[Task]) -> list[Parameters]:
        tasks = [Task(task.columns, self.table.labelled(task.rows)) for task in tasks]
        if any(len(task.rows) == 0 for task in tasks):
            raise TrainingError(f"{self.name} needs at least one training row with a class.")
        trained = iter(self._train([task for task in tasks if task.columns], self.spec))
        return [
            next(trained) if task.columns else ZeroRParameters(priors(self.table, task.rows))
            for task in tasks
        ]

    def trials_ahead(self, trials: Sequence[Trial], available: int, folds: int) -> int:
        # A subset that needs a third run nearly always needs them all.
        if any(run >= 2 for _, run in trials):
            return available
        return idle_lanes(len(trials) * folds, self.workers.count) // folds

    def _train(self, tasks: Sequence[Task], spec: PerceptronSpec) -> list[Parameters]:
        """Train every task, and those that diverge again at half the learning rate."""
        by_shape = defaultdict(list)
        for index, task in enumerate(tasks):
            by_shape[self._shape(task.columns)[0]].append(index)
        batches: list[tuple[list[int], int]] = []
        for sizes in sorted(by_shape, key=_weight_count, reverse=True):
            members = by_shape[sizes]
            longest = max(len(tasks[index].rows) for index in members)
            examples = longest * (sizes[0] + sizes[-1] + 1)
            plan = plan_batches(len(members), _weight_count(sizes), examples, self.workers.count)
            queue = iter(members)
            batches += [(taken, width) for width in plan if (taken := list(islice(queue, width)))]

        def train(batch: tuple[list[int], int]) -> dict[int, Parameters | None]:
            members, width = batch
            fitted = self._train_batch([tasks[index] for index in members], spec, width)
            return dict(zip(members, fitted, strict=True))

        results = {
            index: fitted
            for batch in self.workers.map(train, batches)
            for index, fitted in batch.items()
            if fitted is not None
        }
        if diverged := [index for index in range(len(tasks)) if index not in results]:
            if not spec.reset or spec.learning_rate <= _SMALLEST_LEARNING_RATE:
                raise TrainingError(
                    f"{self.name} cannot train: its error is not a number at a learning rate of "
                    f"{spec.learning_rate:g}. Look for infinite or huge values and zero weights."
                )
            slower = replace(spec, learning_rate=spec.learning_rate / 2)
            retrained = self._train([tasks[index] for index in diverged], slower)
            results.update(zip(diverged, retrained, strict=True))
        return [results[index] for index in range(len(tasks))]

    def _train_batch(
        self, tasks: Sequence[Task], spec: PerceptronSpec, width: int
    ) -> list[Parameters | None]:
        networks = [self._set_up(task) for task in tasks]
        trained = NetworkBatch(self.table, spec, networks, width, self.workers).train()
        return [
            None
            # WEKA's epoch error is a weighted mean, which no weight at all makes NaN.
            if weights is None or not self.table.weights[network.train_rows].any()
            else PerceptronParameters(
                nominal_to_binary=spec.nominal_to_binary,
                bases=network.encoding.bases if spec.normalize else None,
                ranges=network.encoding.ranges if spec.normalize else None,
                layers=_layers(weights, network.sizes),
                priors=priors(self.table, task.rows),
            )
            for task, network, weights in zip(tasks, networks, trained, strict=True)
        ]

    def _set_up(self, task: Task) -> Untrained:
        sizes, columns, labels = self._shape(task.columns)
        order, weights = self._start(len(task.rows), sizes)
        rows = task.rows[order]
        encoding = Encoding(columns, labels, np.zeros(sizes[0]), np.zeros(sizes[0]))
        if self.spec.normalize:
            fit_scaling(self.table.values, rows, encoding)
        percent = self.spec.validation_percent
        held_out = max(1, int(percent / 100 * len(rows))) if percent else 0
        return Untrained(
            sizes, encoding, weights, rows[min(held_out, len(rows) - 1) :], rows[:held_out]
        )

    def _layout(self, subset: Subset) -> tuple[tuple[int, ...], Ints, Ints]:
        columns, labels = _inputs(self.table, subset, self.spec.nominal_to_binary)
        inputs, classes = len(columns), self.table.class_count
        named = {"a": (inputs + classes) // 2, "i": inputs, "o": classes, "t": inputs + classes}
        words = [word.strip() for word in self.spec.hidden_layers.split(",")]
        hidden = [named.get(word) or int(word) for word in words if word != "0"]
        sizes = (inputs, *hidden, classes)
        if _weight_count(sizes) > MOST_WEIGHTS:
            raise SpecError(
                f"A network with layers of {sizes} has over {MOST_WEIGHTS:,} weights. Use a "
                "smaller -H, or leave out nominal attributes with very many labels, such as IDs."
            )
        return sizes, columns, labels

    def _shuffle_and_draw(self, row_count: int, sizes: tuple[int, ...]) -> tuple[Ints, Floats]:
        """Return the order of the rows and the initial weights, which one generator draws."""
        random = generator(self.spec.seed)
        order = shuffle(random, np.arange(row_count))
        weights = np.empty(_weight_count(sizes))
        *hidden, output = _layers(weights, sizes)
        destinations = [output[:, :1]]
        if hidden:
            destinations += [hidden[0][:, :1], *hidden[1:], hidden[0][:, 1:].T]
        for destination in (*destinations, output[:, 1:].T):
            draws = draw_doubles(random, np.empty(destination.size))
            destination[...] = draws.reshape(destination.shape) * 0.1 - 0.05
        return order, weights

    @staticmethod
    def predict(
        parameters: PerceptronParameters | ZeroRParameters, table: Table, task: Task
    ) -> Floats:
        if isinstance(parameters, ZeroRParameters):
            return ZeroR.predict(parameters, table, task)
        columns, labels = _inputs(table, task.columns, parameters.nominal_to_binary)
        if parameters.bases is None or parameters.ranges is None:
            encoding = Encoding(columns, labels, np.zeros(len(columns)), np.zeros(len(columns)))
        else:
            encoding = Encoding(columns, labels, parameters.bases, parameters.ranges)
        sizes = (len(columns), *(len(layer) for layer in parameters.layers))
        weights = np.concatenate([layer.ravel() for layer in parameters.layers])
        outputs = np.empty((len(task.rows), sizes[-1]))
        compute_outputs(table.values, task.rows, encoding, weights, np.array(sizes), outputs)
        normalize(outputs, parameters.priors)
        return outputs


def _inputs(table: Table, subset: Subset, nominal_to_binary: bool) -> tuple[Ints, Ints]:
    """Return the column of each input, and the label that it indicates or -1."""
    columns: list[int] = []
    labels: list[int] = []
    for column in subset:
        count = table.label_count(column)
        indicated = range(count) if nominal_to_binary and count > 2 else [-1]
        columns += [column] * len(indicated)
        labels += indicated
    return np.array(columns, dtype=np.int64), np.array(labels, dtype=np.int64)


def _weight_count(sizes: tuple[int, ...]) -> int:
    return sum((inputs + 1) * units for inputs, units in pairwise(sizes))


def _layers(weights: Floats, sizes: tuple[int, ...]) -> tuple[Floats, ...]:
    """Return views of a network's flat weights, one for each layer."""
    layers, start = [], 0
    for inputs, units in pairwise(sizes):
        layers.append(weights[start : start + units * (inputs + 1)].reshape(units, inputs + 1))
        start += layers[-1].size
    return tuple(layers)
