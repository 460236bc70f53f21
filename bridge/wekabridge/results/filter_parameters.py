"""What a filter has learned, and the rows that it acts on."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Self

import numpy as np

from wekabridge.errors import TrainingError
from wekabridge.numerics import Floats, Ints
from wekabridge.results.json_values import Field
from wekabridge_arff import Attribute, Dataset
from wekabridge_arff.attribute import first_repeat

NUMBERS = ("numeric", "date")


@dataclass(frozen=True, eq=False)
class Batch:
    """Rows on their way through filters. Unlike a Dataset, they need no class and no columns.

    ``values`` is always dense. ``is_sparse`` says whether WEKA would hold the rows sparsely.
    """

    attributes: tuple[Attribute, ...]
    values: Floats
    weights: Floats
    class_index: int | None = None
    is_sparse: bool = False

    @classmethod
    def of(cls, data: Dataset) -> Self:
        values, weights = (
            np.require(array, np.float64, ["C", "W", "A"]) for array in (data.dense(), data.weights)
        )
        return cls(data.attributes, values, weights, data.class_index, data.is_sparse)

    def to_dataset(self, relation: str = "data") -> Dataset:
        """Return the rows, with the last attribute as the class if they have none."""
        values = self.values
        if self.is_sparse:
            from scipy.sparse import csr_array

            values = csr_array(values)
        class_index = -1 if self.class_index is None else self.class_index
        return Dataset.unchecked(self.attributes, values, self.weights, relation, class_index)

    def take(self, rows: Ints) -> Self:
        return replace(self, values=self.values.take(rows, axis=0), weights=self.weights[rows])

    def columns_of(self, kinds: Sequence[str], *, class_too: bool = False) -> Ints:
        """Return the positions of the attributes of some kinds."""
        skipped = None if class_too else self.class_index
        found = [i for i, each in enumerate(self.attributes) if each.kind in kinds and i != skipped]
        return np.array(found, dtype=np.int64)


class FilterParameters(ABC):
    """What a filter has learned, as a dataclass that is enough to filter more rows.

    Columns are counted among all those that the filter was given, the class included.
    """

    #: Its ``type`` in a JSON model, which is the name of the folder that defines it.
    tag: ClassVar[str]

    @classmethod
    @abstractmethod
    def from_json(cls, field: Field, attributes: Sequence[Attribute]) -> Self:
        """Hold every shape and index to the attributes."""

    @abstractmethod
    def convert(self, attributes: Sequence[Attribute], values: Floats) -> Floats:
        """Return the filtered values, and leave ``values`` as they are."""

    def outputs(self, attributes: Sequence[Attribute]) -> list[tuple[int, Attribute]]:
        """Return each attribute that comes out, after the column that it is made from."""
        return list(enumerate(attributes))

    def apply(self, batch: Batch) -> Batch:
        outputs = self.outputs(batch.attributes)
        attributes = tuple(attribute for _, attribute in outputs)
        if (name := first_repeat([attribute.name for attribute in attributes])) is not None:
            raise TrainingError(f"Filtering would give two attributes the name {name!r}.")
        places = {source: place for place, (source, _) in enumerate(outputs)}
        return replace(
            batch,
            attributes=attributes,
            values=self.convert(batch.attributes, batch.values),
            class_index=None if batch.class_index is None else places.get(batch.class_index),
        )


def columns_from_json(field: Field, attributes: Sequence[Attribute], kinds: Sequence[str]) -> Ints:
    """Read the ascending positions of some attributes, which must be of the given kinds."""
    columns = field.indices(len(attributes))
    if (np.diff(columns) <= 0).any() or any(attributes[i].kind not in kinds for i in columns):
        field.refuse(f"must list {' or '.join(kinds)} attributes in ascending order")
    return columns


def with_replacements(
    attributes: Sequence[Attribute], made: Mapping[int, Sequence[Attribute]]
) -> list[tuple[int, Attribute]]:
    """Return the ``outputs`` of a filter that has made new attributes of some columns."""
    return [
        (column, each)
        for column, attribute in enumerate(attributes)
        for each in made.get(column, [attribute])
    ]


def widened(values: Floats, counts: Ints) -> tuple[Floats, list[int]]:
    """Return a copy with each column so many times over, and where each one's copies start."""
    return np.repeat(values, counts, axis=1), (np.cumsum(counts) - counts).tolist()


def checked_scaling(
    attributes: Sequence[Attribute], values: Floats, scaled: Floats, verb: str
) -> Floats:
    """Return ``scaled``, unless a known value has become NaN in it, which WEKA refuses."""
    if np.isnan(scaled).any() and (lost := np.isnan(scaled) & ~np.isnan(values)).any():
        name = attributes[int(lost.any(axis=0).argmax())].name
        raise TrainingError(f"WEKA cannot {verb} {name!r}: its values are infinite or too large.")
    return scaled
