"""MultilayerPerceptron, trained many networks at a time."""

from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np

from wekabridge.algorithms.perceptron.batches import idle_lanes, plan_batches
from wekabridge.algorithms.perceptron.encoding import Encoding
from wekabridge.algorithms.perceptron.kernels import Tested, compute_outputs, compute_probabilities
from wekabridge.algorithms.perceptron.layers import Sizes
from wekabridge.algorithms.perceptron.network_batch import train_networks
from wekabridge.algorithms.perceptron.networks import (
    Networks,
    TrainingSets,
    encoded_inputs,
    layers_of,
    weight_count,
)
from wekabridge.algorithms.perceptron.parameters import MultilayerPerceptronParameters
from wekabridge.algorithms.perceptron.spec import MultilayerPerceptronSpec
from wekabridge.algorithms.zero_r.parameters import ZeroRParameters
from wekabridge.numerics import Floats, Ints
from wekabridge.results import Parameters
from wekabridge.training import Learner, Partition, Subset, Table, Task, Trial

#: Takes a trained batch: each network's number, the networks, and their weights.
_Receiver = Callable[[Ints, Networks, Floats], None]

# With this many rows, two runs mostly agree within the wrapper's default threshold.
_ROWS_THAT_SETTLE_IN_TWO_RUNS = 20_000


class MultilayerPerceptron(Learner[MultilayerPerceptronSpec]):
    """With no attributes it is ZeroR, as in WEKA."""

    reads_labels = False
    _fold_sets: TrainingSets | None = None

    def fit(self, tasks: Sequence[Task]) -> list[Parameters]:
        columns = tuple(sorted({column for task in tasks for column in task.columns}))
        row_sets, seeds = [task.rows for task in tasks], [task.seed for task in tasks]
        sets = TrainingSets(self.spec, self.table, columns, row_sets, seeds)
        fitted: list[Parameters] = [ZeroRParameters(priors) for priors in sets.priors]

        def keep(numbers: Ints, networks: Networks, weights: Floats) -> None:
            for lane, number in enumerate(numbers):
                fitted[number] = MultilayerPerceptronParameters(
                    nominal_to_binary=self.spec.nominal_to_binary,
                    bases=networks.encoding.bases[lane] if self.spec.normalize else None,
                    ranges=networks.encoding.ranges[lane] if self.spec.normalize else None,
                    layers=layers_of(weights[lane], networks.sizes),
                    priors=sets.priors[number],
                    class_scaling=networks.class_scaling[lane]
                    if self.table.is_regression
                    else None,
                )

        self._train(sets, [task.columns for task in tasks], np.arange(len(tasks))[:, None], keep)
        return fitted

    def cross_predict(
        self, trials: Sequence[Trial], validations: Sequence[Sequence[Partition]]
    ) -> list[Floats]:
        """Predict batch by batch, with no work in Python for a single network."""
        table, folds = self.table, [fold for run in validations for fold in run]
        if self._fold_sets is None or len(self._fold_sets.counts) < len(folds):
            row_sets = [fold.train_rows for fold in folds]
            self._fold_sets = TrainingSets(self.spec, table, table.predictors, row_sets)
        priors, sizes = self._fold_sets.priors, np.array([len(fold.test_rows) for fold in folds])
        spans = np.column_stack([np.cumsum(sizes) - sizes, np.cumsum(sizes)])
        rows = np.concatenate([fold.test_rows for fold in folds])
        chosen = np.arange(len(folds)).reshape(len(validations), -1)[[run for _, run in trials]]
        tested_sizes = sizes[chosen.ravel()]
        pooled = np.repeat(priors[chosen.ravel()], tested_sizes, axis=0)
        starts = np.cumsum(tested_sizes) - tested_sizes

        def predict(numbers: Ints, networks: Networks, weights: Floats) -> None:
            sets, encoding = chosen.ravel()[numbers], networks.encoding
            tested = Tested(rows, spans[sets], starts[numbers])
            of_class = networks.class_scaling if table.is_regression else priors[sets]
            _answer(table, tested, encoding, weights, networks.sizes, of_class, pooled)

        self._train(self._fold_sets, [subset for subset, _ in trials], chosen, predict)
        return list(pooled.reshape(len(trials), -1, table.class_count))

    def trials_ahead(self, trials: Sequence[Trial], available: int, folds: int) -> int:
        # A subset that needs a third run nearly always needs them all.
        if any(run >= 2 for _, run in trials):
            return available
        if len(self.table) > _ROWS_THAT_SETTLE_IN_TWO_RUNS:
            return 0
        return idle_lanes(len(trials) * folds, self.workers.count) // folds

    @staticmethod
    def predict(parameters: MultilayerPerceptronParameters, table: Table, task: Task) -> Floats:
        columns, labels = encoded_inputs(table, task.columns, parameters.nominal_to_binary)
        bases, ranges = (
            np.zeros(len(columns)) if scaling is None else scaling
            for scaling in (parameters.bases, parameters.ranges)
        )
        encoding = Encoding._make(np.array([part]) for part in (columns, labels, bases, ranges))
        sizes = (len(columns), *(len(layer) for layer in parameters.layers))
        weights = np.concatenate([layer.ravel() for layer in parameters.layers])[None]
        tested = Tested(task.rows, np.array([[0, len(task.rows)]]), np.zeros(1, np.int64))
        result = np.empty((len(task.rows), sizes[-1]))
        of_class = np.array(
            [parameters.class_scaling if table.is_regression else parameters.priors]
        )
        _answer(table, tested, encoding, weights, sizes, of_class, result)
        return result

    def _train(
        self, sets: TrainingSets, subsets: Sequence[Subset], chosen: Ints, receive: _Receiver
    ) -> None:
        """Train each subset on its row of ``chosen`` sets. Networks are numbered in that order."""
        inputs, by_count = [sets.inputs(subset) for subset in subsets], defaultdict(list)
        for index, used in enumerate(inputs):
            by_count[len(used)].append(index)
        by_count.pop(0, None)
        batches, each = [], chosen.shape[1]
        for count, members in sorted(by_count.items(), reverse=True):
            sizes = sets.sizes(count)
            numbers = np.add.outer(np.multiply(members, each), np.arange(each)).ravel()
            network_inputs = np.repeat([inputs[index] for index in members], each, axis=0)
            # Networks on the same rows go together, and so read them from memory once.
            order = np.argsort(chosen.ravel()[numbers], kind="stable")
            examples = int(sets.counts.max()) * (sizes[0] + sizes[-1] + 1)
            for width in plan_batches(
                len(order), weight_count(sizes), examples, self.workers.count
            ):
                taken, order = order[:width], order[width:]
                batches += [(numbers[taken], network_inputs[taken], width)] if len(taken) else []

        def train(batch: tuple[Ints, Ints, int]) -> None:
            numbers, network_inputs, width = batch
            networks = sets.networks(network_inputs, chosen.ravel()[numbers])
            weights = train_networks(self.table, self.spec, networks, width, self.workers)
            receive(numbers, networks, weights)

        self.workers.map(train, batches)


def _answer(
    table: Table,
    tested: Tested,
    encoding: Encoding,
    weights: Floats,
    sizes: Sizes,
    of_class: Floats,
    out: Floats,
) -> None:
    """``of_class`` has each network's priors, or its base and range of a numeric class."""
    compute = compute_outputs if table.is_regression else compute_probabilities
    compute(table.math, table.values, tested, encoding, weights, sizes, of_class, out)
