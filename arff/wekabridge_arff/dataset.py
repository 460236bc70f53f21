"""A table in WEKA's encoding: one double per cell, described by a header."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from operator import attrgetter
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from wekabridge_arff import matrix
from wekabridge_arff.attribute import Attribute, Column, Kind, check_names
from wekabridge_arff.digest import digest
from wekabridge_arff.errors import CellError, DataError, InputError, shown, suggest
from wekabridge_arff.identifiers import identifier_notes
from wekabridge_arff.limits import MAX_ATTRIBUTES
from wekabridge_arff.matching import match
from wekabridge_arff.matrix import Doubles, Indices

__all__ = ["Attribute", "Column", "Dataset", "Kind"]


@dataclass(frozen=True, eq=False, init=False, repr=False)
class Dataset:
    """Rows, their weights and their header, like WEKA's Instances. Methods return new data sets.

    Parameters
    ----------
    attributes
        An :class:`Attribute` for each column.
    values
        A rows by attributes array of doubles, or a scipy sparse array. A label is its index, a
        date is milliseconds since 1970, and NaN is a missing value.
    weights
        Each row's weight; 1 by default.
    relation
        The name that follows @relation in an ARFF file.
    class_index
        The class's position, from 0; the last by default.
    source
        The name of the file that was read.
    passed_over
        A sentence for each part of that file that was left out. Neither this nor
        ``source`` is part of the ``digest``.

    Examples
    --------
    >>> import wekabridge as wb
    >>> header = [wb.Attribute("height"), wb.Attribute("glaze", "nominal", ["matte", "gloss"])]
    >>> data = wb.Dataset(header, [[12.5, 0], [float("nan"), 1]], relation="pots")
    >>> data.drop_missing()
    <Dataset 'pots': 1 rows, 2 attributes>
    >>> data.labels
    ('matte', 'gloss')
    """

    attributes: tuple[Attribute, ...]
    values: Any
    weights: Doubles
    relation: str
    class_index: int
    source: str | None = None
    passed_over: tuple[str, ...] = ()

    def __init__(
        self,
        attributes: Iterable[Attribute],
        values: Any,
        weights: ArrayLike | None = None,
        relation: str = "data",
        class_index: int = -1,
        source: str | None = None,
        passed_over: tuple[str, ...] = (),
    ) -> None:
        attributes = tuple(attributes)
        width = len(attributes)
        if width > MAX_ATTRIBUTES:
            raise DataError(f"{width:,} attributes are more than the limit of {MAX_ATTRIBUTES:,}.")
        check_names(attributes)
        values = matrix.to_csr(values) if matrix.is_sparse(values) else _doubles(values, "Values")
        if values.shape == (0,):
            values = values.reshape(0, width)
        if values.ndim != 2 or values.shape[1] != width:
            raise DataError(f"Expected {width} columns, got shape {values.shape}.")
        rows = values.shape[0]
        weights = np.ones(rows) if weights is None else _doubles(weights, "Weights")
        if weights.shape != (rows,):
            raise DataError(f"Expected {rows} weights, one a row, got shape {weights.shape}.")
        if np.isnan(weights).any():
            raise CellError("the weight is missing.", int(np.isnan(weights).argmax()))
        if not -width <= class_index < width:
            raise DataError(f"The class index {class_index} is outside the {width} attributes.")
        _check_codes(attributes, values)
        parts = attributes, values, weights, relation, int(class_index) % width, source, passed_over
        vars(self).update(zip(_FIELDS, parts, strict=True))

    @classmethod
    def unchecked(
        cls,
        attributes: tuple[Attribute, ...],
        values: Any,
        weights: Doubles,
        relation: str = "data",
        class_index: int = -1,
    ) -> Dataset:
        """Build a data set from parts that are known to fit, without looking at every cell."""
        data = object.__new__(cls)
        parts = attributes, values, weights, relation, class_index % len(attributes)
        vars(data).update(zip(_FIELDS, parts, strict=False))
        return data

    @classmethod
    def from_columns(cls, columns: Sequence[Column], relation: str = "data") -> Dataset:
        attributes = [attribute for attribute, _ in columns]
        check_names(attributes)
        values = np.empty((len(columns[0][1]), len(columns)))
        # Filling a run of rows at a time keeps them in the processor's cache.
        for rows in matrix.row_blocks(values, max(matrix.BLOCK_CELLS, 256 * len(columns))):
            values[rows] = np.array([cells[rows] for _, cells in columns]).T
        return cls(attributes, values, relation=relation)

    def __len__(self) -> int:
        return len(self.weights)

    def __repr__(self) -> str:
        return f"<Dataset {self.relation!r}: {len(self)} rows, {len(self.attributes)} attributes>"

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(map(attrgetter("name"), self.attributes))

    @property
    def class_attribute(self) -> Attribute:
        return self.attributes[self.class_index]

    @property
    def labels(self) -> tuple[str, ...]:
        """The class labels, in declared order."""
        return self.class_attribute.labels

    @cached_property
    def predictors(self) -> tuple[int, ...]:
        """The index of every attribute but the class."""
        return tuple(index for index in range(len(self.attributes)) if index != self.class_index)

    @property
    def is_sparse(self) -> bool:
        return matrix.is_sparse(self.values)

    @property
    def is_weighted(self) -> bool:
        return bool((self.weights != 1).any())

    @cached_property
    def digest(self) -> str:
        """A hash of the header, values, weights and class position, however they are stored."""
        return digest(self)

    @cached_property
    def notes(self) -> tuple[str, ...]:
        """What reading passed over, then a sentence for each predictor that looks like an ID."""
        return self.passed_over + identifier_notes(self)

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {name: index for index, name in enumerate(self.names)}

    def dense(self) -> Doubles:
        """Return the values as a plain array."""
        values: Doubles = self.values.toarray() if self.is_sparse else self.values
        return values

    def column(self, index: int) -> Doubles:
        return np.array(next(matrix.columns_of(self.values, [index])))

    def missing_counts(self) -> Indices:
        """Return the number of missing values of each attribute."""
        return matrix.count_missing(self.values, axis=0)

    def index_of(self, name: str) -> int:
        if name not in self._positions:
            raise DataError(
                f"There is no attribute named {name!r}.{suggest(str(name), self.names)}"
            )
        return self._positions[name]

    def take(self, rows: ArrayLike) -> Dataset:
        """Return the given rows, in the given order, or the rows where a mask is true."""
        rows = np.asarray(rows)
        rows = np.arange(len(self))[rows] if rows.dtype == bool else rows.astype(np.intp)
        return self.derive(values=self.values[rows], weights=self.weights[rows])

    def keep(self, columns: Sequence[int]) -> Dataset:
        """Return the given columns. The class stays the class if it is among them."""
        columns = [range(len(self.attributes))[column] for column in columns]
        attributes = tuple(self.attributes[column] for column in columns)
        check_names(attributes)
        if self.is_sparse:
            values = self.values[:, columns].sorted_indices()
        else:
            values = self.values.take(columns, axis=1)
        class_index = columns.index(self.class_index) if self.class_index in columns else -1
        return self.derive(attributes=attributes, values=values, class_index=class_index)

    def with_class(self, name: str) -> Dataset:
        return self.derive(class_index=self.index_of(name))

    def with_columns(self, columns: Mapping[int, Column]) -> Dataset:
        """Return these rows with the attributes and cells at some positions replaced."""
        if not columns:
            return self
        attributes = list(self.attributes)
        for index, (attribute, _) in columns.items():
            attributes[index] = attribute
        values = matrix.with_columns(self.values, {i: cells for i, (_, cells) in columns.items()})
        return replace(self, attributes=tuple(attributes), values=values)

    def without(self, *names: str) -> Dataset:
        dropped = {self.index_of(name) for name in names}
        if not dropped:
            return self
        return self.keep([index for index in range(len(self.attributes)) if index not in dropped])

    def drop_missing(self) -> Dataset:
        """Return the rows that have no missing value."""
        return self.take(matrix.count_missing(self.values, axis=1) == 0)

    def split_rows(self, percent: float, *, seed: int = 1) -> tuple[Indices, Indices]:
        """Return the row numbers of :meth:`split`'s two parts."""
        self._check_split(percent, seed)
        # RandomState's stream is frozen, so a seed means the same split in every numpy.
        order = np.random.RandomState(seed % 2**32).permutation(len(self))
        classes = np.nan_to_num(self.column(self.class_index)[order], nan=-1)
        trains = np.zeros(len(self), dtype=bool)
        grouped = np.argsort(classes, kind="stable")
        for members in np.split(grouped, np.flatnonzero(np.diff(classes[grouped])) + 1):
            trains[members[: math.floor(len(members) * percent / 100 + 0.5)]] = True
        if trains.all() or not trains.any():
            hint = " Give a percentage, such as 80, not a fraction." if percent < 1 else ""
            raise DataError(
                f"Taking {percent:g}% of each class from {len(self)} rows leaves "
                f"no {'test' if trains.any() else 'training'} rows.{hint}"
            )
        return order[trains], order[~trains]

    def split(self, percent: float, *, seed: int = 1) -> tuple[Dataset, Dataset]:
        """Shuffle, then give ``percent`` of each class to the first part, the rest to the other."""
        train, test = self.split_rows(percent, seed=seed)
        return self.take(train), self.take(test)

    def matched_to(self, header: Dataset, *, class_optional: bool = False) -> Dataset:
        """Return these rows under ``header``'s attributes, matching columns and labels by name.

        Other columns are left out. With ``class_optional``, an absent class is all missing.
        """
        return match(self, header, class_optional=class_optional)

    def _check_split(self, percent: float, seed: int) -> None:
        if not 0 < percent < 100:
            raise InputError(f"A split's percentage lies between 0 and 100, got {percent:g}.")
        if not isinstance(seed, int | np.integer) or not -(2**31) <= seed < 2**32:
            raise InputError(f"A seed is a whole number that fits 32 bits, got {seed!r}.")
        target = self.class_attribute
        if target.kind != "nominal":
            raise DataError(
                f"A stratified split needs a nominal class, and {shown(target.name)} is "
                f"{target.kind}. Make it nominal with --nominal, or choose another with --class."
            )

    def derive(self, **changes: Any) -> Dataset:
        """Return a copy with some fields changed. Like :meth:`unchecked`, it trusts them to fit."""
        data = object.__new__(type(self))
        vars(data).update({name: getattr(self, name) for name in _FIELDS}, **changes)
        vars(data)["class_index"] %= len(data.attributes)
        return data


_FIELDS = [field.name for field in fields(Dataset)]


def _doubles(values: Any, what: str) -> Doubles:
    try:
        return np.asarray(values, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise DataError(f"{what} must be an array of numbers: {error}.") from None


def _check_codes(attributes: tuple[Attribute, ...], values: Any) -> None:
    """Refuse a cell that is not the index of one of its attribute's labels or bags."""
    coded = np.flatnonzero([attribute.is_coded for attribute in attributes])
    if not len(coded):
        return
    sizes = np.array([len(attributes[index].labels or attributes[index].bags) for index in coded])
    for rows in matrix.row_blocks(values):
        block = values[rows][:, coded]
        if matrix.is_sparse(block):
            entries = block.tocoo()
            bad = _outside(entries.data, sizes[entries.col])
            found = list(zip(entries.row[bad], entries.col[bad], strict=True))
            for empty in np.flatnonzero(sizes == 0):
                omitted = np.flatnonzero(block[:, [empty]].toarray() == 0)
                found += [(row, empty) for row in omitted[:1]]
        else:
            bad = _outside(block, sizes)
            found = np.argwhere(bad)[:1].tolist() if bad.any() else []
        if found:
            row, column = found[0]
            raise CellError(
                f"{block[row, column]:g} is not the index of one of its {sizes[column]} values.",
                rows.start + row,
                attributes[coded[column]].name,
            )


def _outside(codes: Doubles, sizes: Indices) -> Any:
    return (codes < 0) | (codes >= sizes) | (codes > np.floor(codes))
