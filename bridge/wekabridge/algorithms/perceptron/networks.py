"""Setting networks up as WEKA does: their inputs, shapes, row orders and first weights."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import pairwise, zip_longest
from typing import NamedTuple, Self

import numpy as np

from wekabridge.algorithms.perceptron.encoding import Encoding, find_extremes
from wekabridge.algorithms.perceptron.layers import Sizes
from wekabridge.algorithms.perceptron.spec import MultilayerPerceptronSpec
from wekabridge.algorithms.zero_r.native import zero_r
from wekabridge.errors import SpecError, TrainingError
from wekabridge.numerics import Flags, Floats, Ints
from wekabridge.numerics.arithmetic import sum_in_order
from wekabridge.numerics.java_random import draw_doubles, generator, shuffle
from wekabridge.training import Subset, Table

MOST_WEIGHTS = 10**7


@dataclass(frozen=True)
class Networks:
    """Untrained networks of one shape. Every array but ``rows`` has a row for each.

    ``class_scaling`` has the base and range of a numeric class.
    """

    sizes: Sizes
    rows: Ints
    encoding: Encoding
    train_spans: Ints
    validation_spans: Ints
    initial_weights: Floats
    total_weights: Floats
    class_scaling: Floats

    def __len__(self) -> int:
        return len(self.train_spans)

    def take(self, chosen: Flags) -> Self:
        arrays = (
            "train_spans",
            "validation_spans",
            "initial_weights",
            "total_weights",
            "class_scaling",
        )
        parts = {name: getattr(self, name)[chosen] for name in arrays}
        return replace(
            self, encoding=Encoding._make(part[chosen] for part in self.encoding), **parts
        )


class _Start(NamedTuple):
    """All that decides the order of a network's rows and its first weights."""

    seed: int
    row_count: int


class TrainingSets:
    """Sets of training rows, with all that does not depend on a network's attributes."""

    def __init__(
        self,
        spec: MultilayerPerceptronSpec,
        table: Table,
        columns: Subset,
        row_sets: Sequence[Ints],
        seeds: Sequence[int | None] = (),
    ) -> None:
        self._spec, self._class_count = spec, table.class_count
        self._columns, self._labels = encoded_inputs(table, columns, spec.nominal_to_binary)
        self._inputs: dict[int, list[int]] = {}
        for index, column in enumerate(self._columns.tolist()):
            self._inputs.setdefault(column, []).append(index)
        self._shuffle = cache(self._shuffled)
        self._first_weights = lru_cache(maxsize=64)(self._draw_weights)
        self.sizes = cache(self._sizes)

        labelled = [table.labelled(rows) for rows in row_sets]
        self.counts = np.array([len(rows) for rows in labelled])
        if not self.counts.all():
            raise TrainingError("MultilayerPerceptron needs a training row that has a class.")
        self.priors = np.array([zero_r(table, rows).priors for rows in labelled])
        # WEKA's perceptron keeps its own seed when it is given a negative one.
        self._starts = [
            _Start(spec.seed if seed is None or seed < 0 else seed, len(rows))
            for seed, rows in zip_longest(seeds, labelled)
        ]
        shuffled = [
            rows[self._shuffle(start)[0]]
            for rows, start in zip(labelled, self._starts, strict=True)
        ]
        self._rows = np.concatenate(shuffled)
        self._bases, self._ranges = np.zeros((2, len(shuffled), len(self._columns)))
        if spec.normalize:
            self._bases, self._ranges = _scaling(table, shuffled, self._columns, self._labels)
        self._class_scaling = np.tile([0.0, 1.0], (len(shuffled), 1))
        if table.is_regression and spec.normalize_class:
            target = encoded_inputs(table, (table.data.class_index,), False)
            self._class_scaling = np.hstack(_scaling(table, shuffled, *target))

        stops = np.cumsum(self.counts)
        starts, percent = stops - self.counts, spec.validation_percent
        held_out = (percent / 100 * self.counts).astype(np.int64).clip(min=percent > 0)
        self._validation_spans = np.column_stack([starts, starts + held_out])
        self._train_spans = np.column_stack([np.minimum(starts + held_out, stops - 1), stops])
        self._total_weights = np.array(
            [
                sum_in_order(table.weights[self._rows[start:stop]])
                for start, stop in self._train_spans
            ]
        )

    def inputs(self, subset: Subset) -> list[int]:
        return [index for column in subset for index in self._inputs[column]]

    def networks(self, inputs: Ints, sets: Ints) -> Networks:
        """Return a network for each row of ``inputs``, on the set of that number."""
        sizes, places = self.sizes(inputs.shape[1]), (sets[:, None], inputs)
        first_weights = [self._first_weights(self._starts[each], sizes) for each in sets.tolist()]
        return Networks(
            sizes,
            self._rows,
            Encoding(
                self._columns[inputs],
                self._labels[inputs],
                self._bases[places],
                self._ranges[places],
            ),
            self._train_spans[sets],
            self._validation_spans[sets],
            np.array(first_weights),
            self._total_weights[sets],
            self._class_scaling[sets],
        )

    def _sizes(self, inputs: int) -> Sizes:
        classes = self._class_count
        named = {"a": (inputs + classes) // 2, "i": inputs, "o": classes, "t": inputs + classes}
        words = [word.strip() for word in self._spec.hidden_layers.split(",")]
        sizes = (inputs, *(named.get(word) or int(word) for word in words if word != "0"), classes)
        if weight_count(sizes) > MOST_WEIGHTS:
            raise SpecError(
                f"A network with layers of {sizes} has over {MOST_WEIGHTS:,} weights. Use a "
                "smaller -H, or leave out nominal attributes with very many labels, such as IDs."
            )
        return sizes

    def _shuffled(self, start: _Start) -> tuple[Ints, Ints]:
        """Return the order of the rows, and the generator that goes on to draw the weights."""
        random = generator(start.seed)
        return shuffle(random, np.arange(start.row_count)), random

    def _draw_weights(self, start: _Start, sizes: Sizes) -> Floats:
        random, weights = self._shuffle(start)[1].copy(), np.empty(weight_count(sizes))
        *hidden, output = layers_of(weights, sizes)
        destinations = [output[:, :1]]
        if hidden:
            destinations += [hidden[0][:, :1], *hidden[1:], hidden[0][:, 1:].T]
        for destination in (*destinations, output[:, 1:].T):
            draws = draw_doubles(random, np.empty(destination.size))
            destination[...] = draws.reshape(destination.shape) * 0.1 - 0.05
        return weights


def _scaling(
    table: Table, row_sets: Sequence[Ints], columns: Ints, labels: Ints
) -> tuple[Floats, Floats]:
    """Return the bases and ranges that bring each set's values to between -1 and 1."""
    lows, highs = np.zeros((2, len(row_sets), len(columns)))
    for rows, low, high in zip(row_sets, lows, highs, strict=True):
        find_extremes(table.values, rows, columns, labels, low, high)
    return (highs + lows) / 2, (highs - lows) / 2


def encoded_inputs(table: Table, subset: Subset, nominal_to_binary: bool) -> tuple[Ints, Ints]:
    """Return the column of each input, and the label that it indicates or -1."""
    columns: list[int] = []
    labels: list[int] = []
    for column in subset:
        count = table.label_count(column)
        indicated = range(count) if nominal_to_binary and count > 2 else [-1]
        columns += [column] * len(indicated)
        labels += indicated
    return np.array(columns, dtype=np.int64), np.array(labels, dtype=np.int64)


def weight_count(sizes: Sizes) -> int:
    return sum((inputs + 1) * units for inputs, units in pairwise(sizes))


def layers_of(weights: Floats, sizes: Sizes) -> tuple[Floats, ...]:
    """Return views of a network's flat weights, one for each layer."""
    layers, start = [], 0
    for inputs, units in pairwise(sizes):
        layers.append(weights[start : start + units * (inputs + 1)].reshape(units, inputs + 1))
        start += layers[-1].size
    return tuple(layers)
