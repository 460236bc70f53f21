"""Which rows WEKA trains and tests on, and in what order."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from wekabridge.errors import TrainingError
from wekabridge.numerics import Floats, Ints
from wekabridge.numerics.arithmetic import sum_in_order
from wekabridge.numerics.java_random import draw_doubles, generator, shuffle
from wekabridge.results import class_indices
from wekabridge.specs import GivenFolds, Mode, PercentageSplit, SuppliedTest
from wekabridge.training.sampling import alias_table, gather_classes
from wekabridge_arff import Dataset


class Partition(NamedTuple):
    train_rows: Ints
    test_rows: Ints


def partitions(data: Dataset, mode: Mode) -> list[Partition]:
    if isinstance(mode, SuppliedTest):
        return [Partition(np.arange(len(data)), np.arange(len(mode.data)))]
    if isinstance(mode, GivenFolds):
        # The kernels keep a rank beside each row's number, which needs all 64 bits.
        return [Partition(*(rows.astype(np.int64) for rows in part)) for part in mode.parts]
    if isinstance(mode, PercentageSplit):
        rows = np.arange(len(data))
        if not mode.preserve_order:
            shuffle(generator(mode.seed), rows)
        train_count = math.floor(len(data) * mode.percent / 100 + 0.5)
        return [Partition(rows[:train_count], rows[train_count:])]
    is_nominal = data.class_attribute.kind == "nominal"
    classes = class_indices(data.column(data.class_index)) if is_nominal else None
    return cross_validation(len(data), classes, mode.folds, generator(mode.seed))


def cross_validation(count: int, classes: Ints | None, folds: int, random: Ints) -> list[Partition]:
    """Return the folds of ``crossValidateModel``, advancing the generator as it does."""
    rows = dealt_into_folds(count, classes, folds, random)
    return [fold_of(rows, folds, fold, random) for fold in range(folds)]


def dealt_into_folds(count: int, classes: Ints | None, folds: int, random: Ints) -> Ints:
    """Return the rows shuffled and, if there are ``classes``, stratified."""
    rows = shuffle(random, np.arange(count))
    if classes is None:
        return rows
    gather_classes(rows, classes)
    return np.concatenate([rows[:0], *(rows[fold::folds] for fold in range(min(folds, count)))])


def fold_of(rows: Ints, folds: int, fold: int, random: Ints) -> Partition:
    """Return one fold of the dealt rows, and the others shuffled."""
    if folds > len(rows):
        raise TrainingError(f"{folds} folds need as many rows, and there are {len(rows)}.")
    size, larger = divmod(len(rows), folds)
    start = fold * size + min(fold, larger)
    stop = start + size + (fold < larger)
    return Partition(shuffle(random, np.concatenate([rows[:start], rows[stop:]])), rows[start:stop])


def bootstrap_by_weight(data: Dataset) -> Dataset:
    """Return what AttributeSelectedClassifier selects on: a sample drawn by unequal weights."""
    if (data.weights == data.weights[:1]).all():
        return data
    if (data.weights < 0).any():
        raise TrainingError("Selection cannot sample rows that have negative weights.")
    random = generator(1)
    draw_doubles(random, np.empty(10))
    return replace(data.take(draw_by_weight(data.weights, random)), weights=np.ones(len(data)))


def draw_by_weight(weights: Floats, random: Ints, draws: int | None = None) -> Ints:
    """Return the positions that ``Instances.resampleWithWeights`` draws, in the order drawn."""
    count = len(weights)
    shares, aliases = shares_and_aliases(weights)
    points = count * draw_doubles(random, np.empty(count if draws is None else draws))
    rows = points.astype(np.int64)
    return np.where(points < shares[rows] + rows, rows, aliases[rows])


def shares_and_aliases(weights: Floats) -> tuple[Floats, Ints]:
    """Return each row's chance of keeping a draw, and the row that gets it otherwise."""
    shares = len(weights) * (weights / sum_in_order(weights))
    light = np.flatnonzero(shares < 1)
    work = np.concatenate([light, np.flatnonzero(shares >= 1)[::-1]])
    return shares, alias_table(shares, work, len(light))
