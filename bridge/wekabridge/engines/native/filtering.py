"""Filters by themselves, as the WEKA engine's ``filtering`` runs them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from wekabridge.algorithms.catalogue import make_native
from wekabridge.algorithms.listing import filter_signature, listed
from wekabridge.errors import SpecError
from wekabridge.numerics.arithmetic import quietly
from wekabridge.numerics.java_math import MATH_CODES
from wekabridge.results.filter_parameters import Batch, FilterParameters
from wekabridge.specs import Math, Scheme, exact_math
from wekabridge.training import Table
from wekabridge.training.filters import Filter
from wekabridge_arff import DataError, Dataset


class NativeFiltering:
    def __init__(self, math: Math | None = None) -> None:
        self._math = MATH_CODES[exact_math(math)]

    def apply(
        self, batches: Sequence[Dataset], filters: Sequence[Scheme], use_class: bool
    ) -> list[Dataset]:
        """Fit each filter on the first batch, and pass every batch through it."""
        untrained = list(map(self._untrained, filters))
        tables, relation = [self._batch(batch, use_class) for batch in batches], batches[0].relation
        for scheme, each in zip(filters, untrained, strict=True):
            if use_class and tables[0].class_index is None:
                # An earlier filter removed it, and the Explorer then takes the last attribute.
                tables = [replace(table, class_index=len(table.attributes) - 1) for table in tables]
            with quietly():
                parameters, filtered = each.fit_apply(tables[0])
                tables = [filtered, *map(parameters.apply, tables[1:])]
            if not filtered.attributes:
                raise DataError(f"{scheme.short_name} leaves no attributes.")
            relation += filter_signature(listed(scheme))
        return [table.to_dataset(relation) for table in tables]

    def works_on_rows(self, scheme: Scheme) -> bool:
        return ".instance." in self._untrained(scheme).spec.class_name

    def fit(
        self, data: Dataset, scheme: Scheme, has_class: bool
    ) -> tuple[FilterParameters, Dataset]:
        """Return a fitted filter, and what it made of its training rows, without their class."""
        with quietly():
            parameters, filtered = self._untrained(scheme).fit_apply(self._batch(data, has_class))
        if has_class and filtered.class_index is None:
            raise SpecError(f"{scheme.short_name} would remove y, which follows X's last column.")
        return parameters, _without_class(filtered)

    def transform(self, parameters: FilterParameters, data: Dataset, has_class: bool) -> Dataset:
        with quietly():
            return _without_class(parameters.apply(self._batch(data, has_class)))

    def _untrained(self, scheme: Scheme) -> Filter[Any]:
        untrained: Filter[Any] = make_native(scheme, "filter", self._math)
        return untrained

    def _batch(self, data: Dataset, has_class: bool) -> Batch:
        """Return a copy of the rows, since a filter with nothing to do passes on what it gets."""
        table, class_index = Table(data, self._math), data.class_index if has_class else None
        values, weights = table.values.copy(), table.weights.copy()
        return Batch(data.attributes, values, weights, class_index, data.is_sparse)


def _without_class(batch: Batch) -> Dataset:
    if len(batch.attributes) == (batch.class_index is not None):
        raise DataError("The filter leaves no columns of X.")
    data = batch.to_dataset()
    return data if batch.class_index is None else data.keep(data.predictors)
