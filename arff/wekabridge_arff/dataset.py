"""A table in WEKA's encoding: one double per cell, described by a header."""

from __future__ import annotations

import hashlib
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wekabridge_arff.errors import DataError, suggest

Kind = Literal["numeric", "nominal", "string", "date", "relational"]


@dataclass(frozen=True)
class Attribute:
    """One column's name and type.

    A nominal or string cell is an index into ``labels``, a relational cell an index into
    ``bags``, and a date cell milliseconds since 1970 in UTC. NaN is a missing value.
    """

    name: str
    kind: Kind = "numeric"
    labels: tuple[str, ...] = ()
    date_format: str | None = None
    attributes: tuple[Attribute, ...] = ()
    bags: tuple[Dataset, ...] = field(default=(), repr=False)
    weight: float = 1.0


@dataclass(frozen=True, eq=False, init=False, repr=False)
class Dataset:
    """Rows, their weights and their header. Methods return new data sets.

    ``values`` is a rows by attributes array of doubles, or a scipy CSR array for sparse data.
    The class is the last attribute unless ``class_index`` says otherwise.
    """

    attributes: tuple[Attribute, ...]
    values: Any
    weights: NDArray[np.float64]
    relation: str
    class_index: int

    def __init__(
        self,
        attributes: Iterable[Attribute],
        values: Any,
        weights: ArrayLike | None = None,
        relation: str = "data",
        class_index: int = -1,
    ) -> None:
        attributes = tuple(attributes)
        if not hasattr(values, "tocsr"):
            values = np.asarray(values, dtype=np.float64)
        if values.ndim != 2 or values.shape[1] != len(attributes):
            raise DataError(f"Expected {len(attributes)} columns, got shape {values.shape}.")
        weights = np.ones(values.shape[0]) if weights is None else np.asarray(weights, np.float64)
        vars(self).update(
            attributes=attributes,
            values=values,
            weights=weights,
            relation=relation,
            class_index=class_index % len(attributes),
        )

    def __len__(self) -> int:
        return len(self.weights)

    def __repr__(self) -> str:
        return f"<Dataset {self.relation!r}: {len(self)} rows, {len(self.attributes)} attributes>"

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(attribute.name for attribute in self.attributes)

    @property
    def class_attribute(self) -> Attribute:
        return self.attributes[self.class_index]

    @property
    def labels(self) -> tuple[str, ...]:
        """The class labels, in declared order."""
        return self.class_attribute.labels

    @property
    def predictors(self) -> tuple[int, ...]:
        """The index of every attribute but the class."""
        return tuple(index for index in range(len(self.attributes)) if index != self.class_index)

    @property
    def is_sparse(self) -> bool:
        return not isinstance(self.values, np.ndarray)

    @cached_property
    def digest(self) -> str:
        """A hash of the header, values, weights and class position."""
        values = self.dense()
        digest = hashlib.sha256(repr((self.attributes, self.class_index)).encode())
        digest.update(np.ascontiguousarray(np.where(np.isnan(values), np.nan, values)).data)
        digest.update(np.ascontiguousarray(self.weights).data)
        return digest.hexdigest()

    def dense(self) -> NDArray[np.float64]:
        """Return the values as a plain array."""
        values: NDArray[np.float64] = self.values.toarray() if self.is_sparse else self.values
        return values

    def column(self, index: int) -> NDArray[np.float64]:
        return self.keep([index]).dense()[:, 0]

    def index_of(self, name: str) -> int:
        if name not in self.names:
            raise DataError(f"There is no attribute named {name!r}.{suggest(name, self.names)}")
        return self.names.index(name)

    def take(self, rows: ArrayLike) -> Dataset:
        """Return the given rows, in the given order."""
        rows = np.asarray(rows, dtype=np.intp)
        return replace(self, values=self.values[rows], weights=self.weights[rows])

    def keep(self, columns: Sequence[int]) -> Dataset:
        """Return the given columns. The class stays the class if it is among them."""
        columns = list(columns)
        return replace(
            self,
            attributes=tuple(self.attributes[column] for column in columns),
            values=self.values[:, columns],
            class_index=columns.index(self.class_index) if self.class_index in columns else -1,
        )

    def with_class(self, name: str) -> Dataset:
        return replace(self, class_index=self.index_of(name))

    def without(self, *names: str) -> Dataset:
        dropped = {self.index_of(name) for name in names}
        return self.keep([index for index in range(len(self.attributes)) if index not in dropped])

    def drop_missing(self) -> Dataset:
        """Return the rows that have no missing value."""
        return self.take(np.flatnonzero(~np.isnan(self.dense()).any(axis=1)))

    def split_rows(
        self, percent: float, *, seed: int = 1
    ) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """Return the row numbers of :meth:`split`'s two parts."""
        # RandomState's stream is frozen, so a seed means the same split in every numpy.
        order = np.random.RandomState(seed).permutation(len(self))
        classes = np.nan_to_num(self.column(self.class_index)[order], nan=-1)
        trains = np.zeros(len(self), dtype=bool)
        for label in np.unique(classes):
            members = np.flatnonzero(classes == label)
            trains[members[: math.floor(len(members) * percent / 100 + 0.5)]] = True
        return order[trains], order[~trains]

    def split(self, percent: float, *, seed: int = 1) -> tuple[Dataset, Dataset]:
        """Shuffle, then give ``percent`` of each class to the first part, the rest to the other."""
        train, test = self.split_rows(percent, seed=seed)
        return self.take(train), self.take(test)

    def matched_to(self, header: Dataset) -> Dataset:
        """Return these rows under ``header``'s attributes, matching columns and labels by name."""
        if self.attributes != header.attributes:
            raise DataError("The test data's attributes differ from the training data's.")
        return replace(self, class_index=header.class_index)
