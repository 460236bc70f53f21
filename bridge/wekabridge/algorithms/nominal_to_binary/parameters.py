from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from wekabridge.numerics import Floats, Ints
from wekabridge.results.filter_parameters import (
    FilterParameters,
    columns_from_json,
    widened,
    with_replacements,
)
from wekabridge.results.json_values import Field
from wekabridge_arff import Attribute


@dataclass(frozen=True, eq=False)
class NominalToBinaryParameters(FilterParameters):
    """How the nominal ``columns`` become indicators.

    Without ``rankings`` there is one for each label, or a single one for up to two labels unless
    ``split_pairs``. With them, there is one for each rank but the first, which says whether a
    label ranks at least that high. ``keep_nominal`` gives indicators the labels f and t.
    """

    tag = "nominal_to_binary"

    columns: Ints
    keep_nominal: bool
    split_pairs: bool
    rankings: tuple[Ints, ...] | None = None

    @classmethod
    def from_json(cls, field: Field, attributes: Sequence[Attribute]) -> Self:
        columns, rankings = columns_from_json(field["columns"], attributes, ["nominal"]), None
        if stored := field.optional("rankings"):
            rankings = tuple(
                _ranking_from_json(each, len(attributes[column].labels))
                for column, each in zip(columns, stored.items(len(columns)), strict=True)
            )
        return cls(columns, field["keep_nominal"].flag(), field["split_pairs"].flag(), rankings)

    def outputs(self, attributes: Sequence[Attribute]) -> list[tuple[int, Attribute]]:
        made = {
            column: self._indicators(attributes[column], groups)
            for column, groups in self._groups(attributes).items()
        }
        return with_replacements(attributes, made)

    def convert(self, attributes: Sequence[Attribute], values: Floats) -> Floats:
        groups = self._groups(attributes)
        if not groups:
            return values
        counts = np.ones(len(attributes), dtype=np.int64)
        counts[list(groups)] = list(map(len, groups.values()))
        converted, starts = widened(values, counts)
        for column, labels_by_indicator in groups.items():
            label_count = len(attributes[column].labels)
            codes = np.zeros((label_count + 1, counts[column]))
            codes[-1] = np.nan
            for indicator, labels in enumerate(labels_by_indicator):
                codes[labels, indicator] = 1.0
            # fmin sends a missing value to the last row of the codes.
            cells = np.fmin(values[:, column], label_count).astype(np.int64)
            converted[:, starts[column] : starts[column] + counts[column]] = codes.take(cells, 0)
        return converted

    def _groups(self, attributes: Sequence[Attribute]) -> dict[int, list[list[int]]]:
        """Return, for each column that changes, the labels that set each of its indicators."""
        groups = {}
        for position, column in enumerate(self.columns.tolist()):
            labels = range(len(attributes[column].labels))
            if self.rankings is not None:
                groups[column] = [self.rankings[position][rank:].tolist() for rank in labels[1:]]
            elif len(labels) > 2 or self.split_pairs:
                groups[column] = [[label] for label in labels]
            elif not self.keep_nominal:
                groups[column] = [list(labels[1:])]
        return groups

    def _indicators(self, attribute: Attribute, groups: list[list[int]]) -> list[Attribute]:
        names = [
            f"{attribute.name}={','.join(attribute.labels[label] for label in labels)}"
            if labels
            else attribute.name
            for labels in groups
        ]
        if self.keep_nominal:
            return [
                Attribute(name, "nominal", ("f", "t"), weight=attribute.weight) for name in names
            ]
        return [Attribute(name, weight=attribute.weight) for name in names]


def _ranking_from_json(field: Field, label_count: int) -> Ints:
    ranking = field.indices(label_count, label_count)
    if len(set(ranking.tolist())) < label_count:
        field.refuse("lists a label twice")
    return ranking
