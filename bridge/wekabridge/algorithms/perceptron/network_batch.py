"""Training a batch of same-shaped networks, epoch by epoch."""

from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

import numpy as np

from wekabridge.algorithms.perceptron import kernels
from wekabridge.algorithms.perceptron.batches import LONE_GROUP
from wekabridge.algorithms.perceptron.encoding import pack_examples
from wekabridge.algorithms.perceptron.layers import DIVISOR, Sizes
from wekabridge.algorithms.perceptron.networks import Networks
from wekabridge.algorithms.perceptron.spec import MultilayerPerceptronSpec
from wekabridge.errors import TrainingError
from wekabridge.numerics import Flags, Floats, Ints
from wekabridge.numerics.arithmetic import sums_in_order
from wekabridge.numerics.lanes import aligned_zeros, width_of
from wekabridge.training import Table, Workers

# About a twentieth of a second between chances to stop.
_WEIGHT_UPDATES_PER_CALL = 2 * 10**8
_SMALLEST_LEARNING_RATE = 1e-6


def train_networks(
    table: Table, spec: MultilayerPerceptronSpec, networks: Networks, width: int, workers: Workers
) -> Floats:
    """Return each network's weights. One that diverges starts again at half the learning rate."""
    weights, diverged = _Batch(table, spec, networks, width, workers).train()
    # WEKA's epoch error is a weighted mean, which no weight at all makes NaN.
    diverged |= networks.total_weights == 0
    if diverged.any():
        if not spec.reset or spec.learning_rate <= _SMALLEST_LEARNING_RATE:
            raise TrainingError(
                "MultilayerPerceptron cannot train: its error is not a number at a learning rate "
                f"of {spec.learning_rate:g}. Look for infinite or huge values and zero weights."
            )
        slower = replace(spec, learning_rate=spec.learning_rate / 2)
        weights[diverged] = train_networks(table, slower, networks.take(diverged), width, workers)
    return weights


class _Batch:
    def __init__(
        self,
        table: Table,
        spec: MultilayerPerceptronSpec,
        networks: Networks,
        width: int,
        workers: Workers,
    ) -> None:
        self._table, self._spec, self._networks, self._workers = table, spec, networks, workers
        sizes, spans = networks.sizes, networks.train_spans
        group_size = LONE_GROUP if width == 1 else 1
        self._widths = width_of(width), width_of(width * group_size)
        self._places, weight_count, unit_count = _layout(sizes, group_size)
        self._scaling, self._weight_count = None, weight_count
        if table.is_regression:
            self._scaling, weight_count = _lane_scaling(networks, width), weight_count + group_size
        self._state = aligned_zeros(4, weight_count, width)
        self._state[0, self._places, : len(networks)] = networks.initial_weights.T
        self._scratch = aligned_zeros(kernels.SCRATCH_PER_UNIT * unit_count, width)
        self._counts = np.zeros(width)
        self._counts[: len(networks)] = spans[:, 1] - spans[:, 0]
        longest = int(self._counts.max())
        # The kernel reads one example ahead, and a whole group of targets at once.
        room = aligned_zeros(
            longest + group_size, sizes[0] + sizes[-1] + table.is_regression + 1, width
        )
        self._examples = room[: longest + 1]
        pack_examples(
            table.values,
            table.targets,
            table.weights,
            networks.rows,
            spans,
            networks.encoding,
            float(spec.learning_rate),
            table.is_regression,
            self._examples,
        )

    def train(self) -> tuple[Floats, Flags]:
        """Return each network's weights, and whether its error stopped being a number."""
        if self._spec.validation_percent:
            return self._train_with_validation()
        updates_per_epoch = self._state[0].size * len(self._examples)
        stride = max(1, _WEIGHT_UPDATES_PER_CALL // updates_per_epoch)
        for first in range(1, self._spec.epochs + 1, stride):
            weights, diverged = self._run(first, min(first + stride, self._spec.epochs + 1))
            if diverged.all():
                break
        return weights, diverged

    def _train_with_validation(self) -> tuple[Floats, Flags]:
        count = len(self._networks)
        best_weights = np.zeros_like(self._networks.initial_weights)
        best_errors, last_errors = np.full((2, count), np.inf)
        drift, running, failed = np.zeros(count), np.ones(count, bool), np.zeros(count, bool)
        # As in WEKA, validation ends one epoch short of -N.
        for epoch in range(1, max(2, self._spec.epochs)):
            weights, diverged = self._run(epoch, epoch + 1)
            failed |= running & diverged
            errors = self._validation_errors(weights)
            falls = errors < last_errors
            is_best = running & falls & (errors < best_errors)
            best_weights[is_best], best_errors[is_best] = weights[is_best], errors[is_best]
            drift, last_errors = np.where(is_best, 0, drift + ~falls), errors
            running &= ~diverged & (drift <= self._spec.validation_threshold)
            if not running.any():
                break
        return best_weights, failed

    def _run(self, first_epoch: int, end_epoch: int) -> tuple[Floats, Flags]:
        self._workers.check()
        sizes = self._networks.sizes
        spec, epochs = self._spec, (first_epoch, end_epoch)
        lesson = kernels.Lesson(
            self._examples, self._counts, float(spec.momentum), bool(spec.decay)
        )
        kernels.train(
            self._table.math,
            sizes,
            self._state,
            self._scratch,
            lesson,
            epochs,
            self._widths,
            self._scaling,
        )
        weights = self._state[0, self._places, : len(self._networks)].T.copy()
        if self._scaling is not None:
            return weights, np.isnan(self._state[0, self._weight_count, : len(weights)])
        # An output that is NaN even once leaves its bias NaN for good.
        output_biases = weights[:, -sizes[-1] * (sizes[-2] + 1) :: sizes[-2] + 1]
        return weights, np.asarray(np.isnan(output_biases).any(axis=1))

    def _validation_errors(self, weights: Floats) -> Floats:
        table, networks, spans = self._table, self._networks, self._networks.validation_spans
        positions = spans[:, :1] + np.arange((spans[:, 1] - spans[:, 0]).max())
        is_real = positions < spans[:, 1:]
        rows = networks.rows[np.where(is_real, positions, 0)]
        errors = np.zeros((rows.size, table.class_count))
        starts = np.arange(0, rows.size, rows.shape[1])
        tested = kernels.Tested(networks.rows, spans, starts)
        scaling = networks.class_scaling if table.is_regression else None
        kernels.compute_outputs(
            table.math,
            table.values,
            tested,
            networks.encoding,
            weights,
            networks.sizes,
            scaling,
            errors,
        )
        if self._scaling is None:
            errors[np.arange(rows.size), table.classes[rows.ravel()]] -= 1
        else:
            errors -= table.targets[rows.reshape(-1, 1)]
            errors /= self._scaling[DIVISOR, : len(rows)].repeat(rows.shape[1])[:, None]
        squared = sums_in_order(errors * errors, axis=1).reshape(rows.shape)
        weighted = squared / table.class_count * table.weights[rows]
        return sums_in_order(np.where(is_real, weighted, 0.0), axis=1)


def _lane_scaling(networks: Networks, width: int) -> Floats:
    """Return the slots that ``layers.py`` names. A constant class gives no error to learn from."""
    bases, ranges = networks.class_scaling.T
    slots = aligned_zeros(4, width)
    divisors = np.where(ranges == 0, np.inf, ranges)
    slots[:, : len(networks)] = bases, ranges, divisors, networks.total_weights
    return slots


@lru_cache(maxsize=8)
def _layout(sizes: Sizes, group_size: int) -> tuple[Ints, int, int]:
    """Return where the kernel keeps each weight, and its padded numbers of weights and units."""
    places, weight_count, unit_count = [], 0, 0
    for inputs, units in pairwise(sizes):
        padded = -(-units // group_size) * group_size
        grouped = np.arange(padded * (inputs + 1)).reshape(-1, inputs + 1, group_size)
        places.append(weight_count + grouped.swapaxes(1, 2).reshape(padded, -1)[:units].ravel())
        weight_count, unit_count = weight_count + grouped.size, unit_count + padded
    return np.concatenate(places), weight_count, unit_count
