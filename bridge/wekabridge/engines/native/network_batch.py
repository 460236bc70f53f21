"""Training a batch of same-shaped networks, epoch by epoch."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.engines.native.arithmetic import sum_in_order, sums_in_order
from wekabridge.engines.native.kernels import perceptron as kernels
from wekabridge.engines.native.kernels.lanes import aligned_zeros
from wekabridge.engines.native.kernels.perceptron import Encoding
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
        self._width = (0,) * width
        longest = max(len(network.train_rows) for network in networks)
        self._examples = aligned_zeros(longest + 1, self._sizes[0] + self._sizes[-1] + 1, width)
        self._state = aligned_zeros(4, len(networks[0].initial_weights), width)
        self._scratch = aligned_zeros(kernels.SCRATCH_PER_UNIT * self._sizes[1:].sum(), width)
        self._counts = np.zeros(width)
        for lane, network in enumerate(networks):
            self._state[0, :, lane] = network.initial_weights
            self._counts[lane] = len(network.train_rows)
            kernels.pack_examples(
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
        weights = self._state[0].T.copy()
        return [None if failed else weights[lane] for lane, failed in enumerate(self._diverged())]

    def _train_with_validation(self) -> list[Floats | None]:
        results: list[Floats | None] = [None] * len(self._networks)
        running = {lane: _EarlyStop(self._state.shape[1]) for lane in range(len(results))}
        epoch = 1
        while running:
            self._run(epoch, epoch + 1)
            epoch += 1
            diverged = self._diverged()
            running = {lane: stop for lane, stop in running.items() if not diverged[lane]}
            for lane, stop in list(running.items()):
                weights = self._state[0, :, lane].copy()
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
            self._width,
        )

    def _diverged(self) -> np.ndarray[tuple[int], np.dtype[np.bool]]:
        """An output that is NaN even once leaves its bias NaN for good."""
        stride = self._sizes[-2] + 1
        biases = self._state[0, -self._sizes[-1] * stride :: stride, : len(self._networks)]
        return np.asarray(np.isnan(biases).any(axis=0))

    def _validation_error(self, network: Untrained, weights: Floats) -> float:
        table, rows = self._table, network.validation_rows
        errors = np.empty((len(rows), table.class_count))
        kernels.compute_outputs(table.values, rows, network.encoding, weights, self._sizes, errors)
        errors[np.arange(len(rows)), table.classes[rows]] -= 1
        squared = sums_in_order(errors * errors, axis=1)
        return sum_in_order(squared / table.class_count * table.weights[rows])
