"""A filter fitted on the training rows, and then a classifier on what it passes on."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from wekabridge.algorithms.catalogue import native_spec, owner, predict
from wekabridge.algorithms.filtered_classifier.parameters import (
    FilteredClassifierParameters,
    Recipe,
    with_same_class,
)
from wekabridge.algorithms.filtered_classifier.spec import FilteredClassifierSpec
from wekabridge.errors import TrainingError, UnsupportedError
from wekabridge.numerics import Floats, Ints
from wekabridge.numerics.java_random import draw_int, generator
from wekabridge.results import Parameters
from wekabridge.results.filter_parameters import Batch, FilterParameters
from wekabridge.specs import reduced
from wekabridge.training import Learner, Subset, Table, Task, Workers
from wekabridge.training.filters import Filter
from wekabridge.training.folds import draw_by_weight
from wekabridge.training.seeding import data_seeded

#: Tasks are filtered this many cells at a time, since each may get a table of its own.
_CELLS_AT_ONCE = 2**25


class _Filtered(NamedTuple):
    """A task after the filter. Its ``rows`` index ``batch``, which other tasks may share."""

    class_position: int
    filter: FilterParameters
    batch: Batch
    rows: Ints
    filter_seed: int | None
    seed: int | None = None


class FilteredClassifier(Learner[FilteredClassifierSpec]):
    def __init__(self, spec: FilteredClassifierSpec, table: Table, workers: Workers) -> None:
        super().__init__(spec, table, workers)
        self._filter_spec = native_spec(spec.filter, "filter")
        self._inner_spec = native_spec(spec.classifier, "classifier")
        self._filter_type: type[Filter[Any]] = owner(self._filter_spec).native
        self._inner_type: type[Learner[Any]] = owner(self._inner_spec).native

    def check(self, columns: Subset) -> None:
        """The filter and the classifier each check what they are given."""
        if any(attribute.weight != 1 for attribute in self.table.attributes):
            raise UnsupportedError(
                "The native FilteredClassifier does not implement attribute weights."
            )

    def fit(self, tasks: Sequence[Task]) -> list[Parameters]:
        largest = max((len(task.rows) * len(task.columns) for task in tasks), default=0)
        step = max(self.workers.count, _CELLS_AT_ONCE // (largest + 1))
        return [
            fitted
            for start in range(0, len(tasks), step)
            for fitted in self._fit_together(tasks[start : start + step])
        ]

    @staticmethod
    def predict(parameters: FilteredClassifierParameters, table: Table, task: Task) -> Floats:
        columns, header = list(task.columns), parameters.header
        columns.insert(parameters.class_position, table.data.class_index)
        values = table.values.take(task.rows, axis=0).take(columns, axis=1)
        values[:, parameters.class_position] = np.nan
        values = parameters.filter.convert([table.attributes[column] for column in columns], values)
        filtered = Table(header.derive(values=values, weights=table.weights[task.rows]), table.math)
        return predict(parameters.inner, filtered, Task(header.predictors, np.arange(len(values))))

    def _fit_together(self, tasks: Sequence[Task]) -> list[Parameters]:
        """Filter each task, and train at once on all whose filtered headers fit each other."""
        subsets = () if self._filter_type.reads_rows else {task.columns for task in tasks}
        shared = {
            columns: self._filter(Batch.of(reduced(self.table.data, columns)), self._filter_spec)
            for columns in subsets
        }
        filtered = self.workers.map(
            lambda task: self._prepare(task, shared.get(task.columns)), tasks, len(tasks[0].rows)
        )
        groups: dict[Hashable, list[int]] = defaultdict(list)
        for number, each in enumerate(filtered):
            groups[self._layout(each.batch)].append(number)
        trained = self.workers.map(
            lambda numbers: self._train([filtered[number] for number in numbers], len(groups) == 1),
            list(groups.values()),
        )
        by_number = {
            number: parameters
            for numbers, group in zip(groups.values(), trained, strict=True)
            for number, parameters in zip(numbers, group, strict=True)
        }
        return [by_number[number] for number in range(len(tasks))]

    def _prepare(self, task: Task, shared: _Filtered | None) -> _Filtered:
        """Filter a task's rows. WEKA draws samples and seeds from one generator, in this order."""
        spec, inner = self._filter_spec, self._inner_spec
        if shared is not None and inner.takes_row_weights and not inner.takes_seed:
            return shared._replace(rows=task.rows)
        data = self.table.part(task)
        seed = self.spec.seed if task.seed is None else task.seed
        random = data_seeded(data, np.arange(len(data)), seed) if len(data) else generator(seed)
        if shared is not None:
            filtered = shared._replace(rows=task.rows)
        else:
            batch = Batch.of(data)
            if not spec.takes_row_weights:
                batch = _sampled_by_weight(batch, random)
            if spec.takes_seed:
                spec = replace(spec, seed=draw_int(random, 0))
            filtered = self._filter(batch, spec)
        if not inner.takes_row_weights:
            batch = _sampled_by_weight(filtered.batch.take(filtered.rows), random)
            filtered = filtered._replace(batch=batch, rows=np.arange(len(batch.weights)))
        return filtered._replace(seed=draw_int(random, 0) if inner.takes_seed else None)

    def _filter(self, batch: Batch, spec: Any) -> _Filtered:
        assert batch.class_index is not None
        parameters, filtered = self._filter_type(spec, self.table.math).fit_apply(batch)
        with_same_class(filtered, self.table.data.class_attribute, spec.short_name())
        rows, seed = np.arange(len(filtered.weights)), spec.seed if spec.takes_seed else None
        return _Filtered(batch.class_index, parameters, filtered, rows, seed)

    def _layout(self, batch: Batch) -> Hashable:
        """Return what two tables must have in common for the classifier to take them as one."""
        if self._inner_type.reads_labels:
            return batch.class_index, batch.attributes
        return batch.class_index, tuple((each.kind, len(each.labels)) for each in batch.attributes)

    def _train(self, group: Sequence[_Filtered], shows_progress: bool) -> list[Parameters]:
        batches = list(dict.fromkeys(each.batch for each in group))
        sizes = [len(batch.weights) for batch in batches]
        starts = dict(zip(batches, np.cumsum(sizes) - sizes, strict=True))
        table = Table(_stacked(batches).to_dataset(self.table.data.relation), self.table.math)
        inner = self._inner_type(self._inner_spec, table, self.workers)
        if shows_progress:
            inner.progress = self.progress
        inner.check(table.predictors)
        tasks = [
            Task(table.predictors, each.rows + starts[each.batch], each.seed) for each in group
        ]
        for task in tasks:
            inner.check_rows(task.rows)
        return list(map(self._parameters, group, inner.fit(tasks)))

    def _parameters(self, filtered: _Filtered, inner: Parameters) -> Parameters:
        header = filtered.batch.take(np.empty(0, dtype=np.int64)).to_dataset()
        recipe = Recipe(self.spec.filter, filtered.filter_seed, self.spec.classifier, filtered.seed)
        return FilteredClassifierParameters(
            filtered.class_position, filtered.filter, inner, header, recipe
        )


def _stacked(batches: Sequence[Batch]) -> Batch:
    if len(batches) == 1:
        return batches[0]
    values = np.concatenate([batch.values for batch in batches])
    weights = np.concatenate([batch.weights for batch in batches])
    return replace(batches[0], values=values, weights=weights)


def _sampled_by_weight(batch: Batch, random: Ints) -> Batch:
    """Return rows of unequal weight as a sample whose weights are all 1."""
    if (batch.weights == batch.weights[:1]).all():
        return batch
    if (batch.weights < 0).any():
        raise TrainingError("FilteredClassifier cannot sample rows that have negative weights.")
    drawn = batch.take(draw_by_weight(batch.weights, random))
    return replace(drawn, weights=np.ones(len(drawn.weights)))
