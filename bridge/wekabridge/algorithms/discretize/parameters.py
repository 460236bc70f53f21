from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np

from wekabridge.algorithms.stored_numbers import whole_number
from wekabridge.errors import TrainingError, UnsupportedError
from wekabridge.numerics import Floats, Ints
from wekabridge.numerics.java_text import fixed
from wekabridge.results.filter_parameters import (
    NUMBERS,
    FilterParameters,
    columns_from_json,
    widened,
    with_replacements,
)
from wekabridge.results.json_values import Field
from wekabridge_arff import Attribute
from wekabridge_arff.attribute import first_repeat

MOST_DECIMALS = 50


@dataclass(frozen=True, eq=False)
class DiscretizeParameters(FilterParameters):
    """The ``cuts`` of each of the ``columns``. A value goes below the first cut not less than it.

    ``make_binary`` gives an attribute for each cut. Bins are named by ``bin_numbers``, or else by
    their ends, to ``precision`` decimals.
    """

    tag = "discretize"

    columns: Ints
    cuts: tuple[Floats, ...]
    make_binary: bool
    bin_numbers: bool
    precision: int

    @classmethod
    def from_json(cls, field: Field, attributes: Sequence[Attribute]) -> Self:
        columns = columns_from_json(field["columns"], attributes, NUMBERS)
        cuts = tuple(each.vector() for each in field["cuts"].items(len(columns)))
        flags = field["make_binary"].flag(), field["bin_numbers"].flag()
        return cls(columns, cuts, *flags, whole_number(field["precision"], MOST_DECIMALS))

    def outputs(self, attributes: Sequence[Attribute]) -> list[tuple[int, Attribute]]:
        made = {
            column: self._binned(attributes[column], cuts.tolist())
            for column, cuts in zip(self.columns.tolist(), self.cuts, strict=True)
        }
        return with_replacements(attributes, made)

    def convert(self, attributes: Sequence[Attribute], values: Floats) -> Floats:
        counts = np.ones(len(attributes), dtype=np.int64)
        if self.make_binary:
            counts[self.columns] = [len(cuts) or 1 for cuts in self.cuts]
        converted, starts = widened(values, counts)
        for column, cuts in zip(self.columns.tolist(), self.cuts, strict=True):
            cells = values[:, column, None].copy()
            bins = ~(cells <= cuts) if self.make_binary and len(cuts) else _bins(cells, cuts)
            places = slice(starts[column], starts[column] + counts[column])
            converted[:, places] = np.where(np.isnan(cells), np.nan, bins)
        return converted

    def _binned(self, attribute: Attribute, cuts: list[float]) -> list[Attribute]:
        parts = {attribute.name: cuts}
        if self.make_binary and cuts:
            parts = {f"{attribute.name}_{number}": [cut] for number, cut in enumerate(cuts, 1)}
        return [
            Attribute(name, "nominal", self._labels(name, part), weight=attribute.weight)
            for name, part in parts.items()
        ]

    def _labels(self, name: str, cuts: list[float]) -> tuple[str, ...]:
        if cuts and not self.bin_numbers and self.precision > MOST_DECIMALS:
            raise UnsupportedError(f"The native Discretize takes -precision up to {MOST_DECIMALS}.")
        labels = bin_labels(cuts, self.bin_numbers, self.precision)
        if (label := first_repeat(labels)) is not None:
            raise TrainingError(
                f"Discretize would give two bins of {name!r} the name {label}. Raise -precision "
                f"from {self.precision}, or number the bins with -Y."
            )
        return labels


def bin_labels(cuts: list[float], numbered: bool, decimals: int = 6) -> tuple[str, ...]:
    """The quotes are part of WEKA's labels."""
    if not cuts:
        return ("'All'",)
    if numbered:
        return tuple(f"'B{number + 1}of{len(cuts) + 1}'" for number in range(len(cuts) + 1))
    ends = ["-inf", *(fixed(cut, decimals) for cut in cuts)]
    return (*(f"'({low}-{high}]'" for low, high in pairwise(ends)), f"'({ends[-1]}-inf)'")


def _bins(cells: Floats, cuts: Floats) -> Ints:
    # Infinite values give cuts of NaN, below which no value lies.
    rising = np.fmax.accumulate(cuts)
    passed = np.count_nonzero(np.isnan(rising))
    return passed + np.searchsorted(rising[passed:], cells)
