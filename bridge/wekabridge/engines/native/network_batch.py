"""Training a batch of same-shaped networks, epoch by epoch."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.engines.native.arithmetic import sum_in_order, sums_in_order
from wekabridge.engines.native.batches import LONE_GROUP
from wekabridge.engines.native.kernels import perceptron as kernels
from wekabridge.engines.native.kernels.encoding import Encoding, pack_examples
from wekabridge.engines.native.kernels.lanes import aligned_zeros
from wekabridge.engines.native.table import Table
from wekabridge.engines.native.workers import Workers
from wekabridge.specs import PerceptronSpec

# About a twentieth of a second between chances to stop.
_WEIGHT_UPDATES_PER_CALL = 10**8


@dataclass(frozen=True)
class Untrained:
    """A network and its rows, ready to train."""

    sizes: tuple[int, ...]
    encoding: Encoding
    initial_weights: Floats
    train_rows: Ints
    validation_rows: Ints


class _EarlyStop:
    """Follows one network's validation error, and keeps its best weights."""

    def __init__(self, weight_count: int) -> None:
        self.best_weights: Floats = np.zeros(weight_count)
        self.drift = 0
        self._best_error = self._last_error = np.inf

    def observe(self, error: float, weights: Floats) -> None:
        if not error < self._last_error:
            self.drift += 1
        elif error < self._best_error:
            self._best_error, self.best_weights, self.drift = error, weights, 0
        self._last_error = error


class NetworkBatch:
    def __init__(
        self,
        table: Table,
        spec: PerceptronSpec,
        networks: Sequence[Untrained],
        width: int,
        workers: Workers,
    ) -> None:
        self._table, self._spec, self._networks, self._workers = table, spec, networks, workers
        self._sizes = np.array(networks[0].sizes)
        group_size = LONE_GROUP if width == 1 else 1
        self._widths = (0,) * width, (0,) * (width * group_size)
        self._places, weight_count, unit_count = _layout(networks[0].sizes, group_size)
        longest = max(len(network.train_rows) for network in networks)
        example_size = self._sizes[0] + self._sizes[-1] + 1
        # The kernel reads one example ahead, and a whole group of targets at once.
        self._examples = aligned_zeros(longest + group_size, example_size, width)[: longest + 1]
        self._state = aligned_zeros(4, weight_count, width)
        self._scratch = aligned_zeros(kernels.SCRATCH_PER_UNIT * unit_count, width)
        self._counts = np.zeros(width)
        for lane, network in enumerate(networks):
            self._state[0, self._places, lane] = network.initial_weights
            self._counts[lane] = len(network.train_rows)
            pack_examples(
                table.values,
                table.classes,
                table.weights,
                network.train_rows,
                network.encoding,
                float(spec.learning_rate),
                self._examples,
                lane,
            )

    def train(self) -> list[Floats | None]:
        """Return each network's weights, or None where its error stopped being a number."""
        if self._spec.validation_percent:
            return self._train_with_validation()
        updates_per_epoch = self._state[0].size * len(self._examples)
        stride = max(1, _WEIGHT_UPDATES_PER_CALL // updates_per_epoch)
        for first in range(1, self._spec.epochs + 1, stride):
            self._run(first, min(first + stride, self._spec.epochs + 1))
            if self._diverged().all():
                break
        weights = self._state[0, self._places].T.copy()
        return [None if failed else weights[lane] for lane, failed in enumerate(self._diverged())]

    def _train_with_validation(self) -> list[Floats | None]:
        results: list[Floats | None] = [None] * len(self._networks)
        running = {lane: _EarlyStop(len(self._places)) for lane in range(len(results))}
        epoch = 1
        while running:
            self._run(epoch, epoch + 1)
            epoch += 1
            diverged = self._diverged()
            running = {lane: stop for lane, stop in running.items() if not diverged[lane]}
            for lane, stop in list(running.items()):
                weights = self._state[0, self._places, lane]
                stop.observe(self._validation_error(self._networks[lane], weights), weights)
                # As in WEKA, validation ends one epoch short of -N.
                if stop.drift > self._spec.validation_threshold or epoch >= self._spec.epochs:
                    results[lane] = running.pop(lane).best_weights
        return results

    def _run(self, first_epoch: int, end_epoch: int) -> None:
        self._workers.check()
        kernels.train(
            self._state,
            self._examples,
            self._counts,
            self._sizes,
            (first_epoch, end_epoch),
            float(self._spec.momentum),
            bool(self._spec.decay),
            self._scratch,
            *self._widths,
        )

    def _diverged(self) -> np.ndarray[tuple[int], np.dtype[np.bool]]:
        """An output that is NaN even once leaves its bias NaN for good."""
        stride = self._sizes[-2] + 1
        places = self._places[-self._sizes[-1] * stride :: stride]
        biases = self._state[0, places, : len(self._networks)]
        return np.asarray(np.isnan(biases).any(axis=0))

    def _validation_error(self, network: Untrained, weights: Floats) -> float:
        table, rows = self._table, network.validation_rows
        errors = np.empty((len(rows), table.class_count))
        kernels.compute_outputs(table.values, rows, network.encoding, weights, self._sizes, errors)
        errors[np.arange(len(rows)), table.classes[rows]] -= 1
        squared = sums_in_order(errors * errors, axis=1)
        return sum_in_order(squared / table.class_count * table.weights[rows])


@lru_cache(maxsize=8)
def _layout(sizes: tuple[int, ...], group_size: int) -> tuple[Ints, int, int]:
    """Return where the kernel keeps each weight, and its padded numbers of weights and units."""
    places, weight_count, unit_count = [], 0, 0
    for inputs, units in pairwise(sizes):
        padded = -(-units // group_size) * group_size
        grouped = np.arange(padded * (inputs + 1)).reshape(-1, inputs + 1, group_size)
        places.append(weight_count + grouped.swapaxes(1, 2).reshape(padded, -1)[:units].ravel())
        weight_count, unit_count = weight_count + grouped.size, unit_count + padded
    return np.concatenate(places), weight_count, unit_count
