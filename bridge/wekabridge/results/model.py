"""A trained pipeline, and what it has learned."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from wekabridge.numerics import Floats
from wekabridge.results.json_values import Field, stored_fields
from wekabridge.results.provenance import Provenance
from wekabridge.results.selection import Selection
from wekabridge_arff import Attribute, Dataset
from wekabridge_arff.matrix import column_ranges, columns_with_fractions

if TYPE_CHECKING:
    from wekabridge.results.evaluation import Tested


class Parameters(ABC):
    """What a classifier has learned, as a dataclass that is enough to repeat its predictions.

    Both engines fill it: the native one by training, the WEKA one by reading WEKA's objects.
    Attributes come in the order that the classifier reads them, and classes in declared order.
    """

    @property
    def predicts_in_order(self) -> bool:
        """Whether a row's prediction depends on the rows before it in the same call."""
        return False

    def text(self, header: Dataset) -> str | None:
        """Return what WEKA prints of it. ``header`` has its attributes, and then the class."""
        return None

    def path(self, header: Dataset, values: Sequence[float]) -> list[str] | None:
        """Return the tests that a case passes, if this is a tree. ``values`` follow ``header``."""
        return None

    def to_json(self) -> dict[str, Any]:
        """Return what to store. The catalogue turns its arrays and parts into JSON."""
        return stored_fields(self)

    @classmethod
    @abstractmethod
    def from_json(cls, field: Field, attributes: Sequence[Attribute], target: Attribute) -> Self:
        """The kernels check no bounds, so this holds every shape to the attributes."""


@dataclass(frozen=True, eq=False)
class Validation:
    """How a model's configuration did in cross-validation. ``confusion`` is actual by predicted."""

    mode: str
    confusion: Floats


@dataclass(frozen=True, eq=False)
class Model:
    """A trained classifier, with any filters and selection. Printing it shows WEKA's text of it.

    Attributes
    ----------
    header
        The training data without its rows.
    selected
        The positions in ``header`` of the attributes that the model reads.
    parameters
        What it has learned, or None for a classifier that the native engine lacks.
    provenance
        How it was made: the engine, math, versions, options and a hash of the data.
    selection
        The :class:`Selection` that training made, if it made one.
    serialized
        The content of its ``.model`` file, if it comes from the WEKA engine.
    ranges, whole_numbers
        The least and greatest training value of each numeric or date attribute, by name, where
        they are known; and the names of those that had no fractions.
    validation
        The ``mode`` and ``confusion`` of a cross-validation, which :meth:`with_validation` adds.
    time_zones
        By name, the zone in which WEKA read a date attribute's text, where that is not UTC.
    make_text
        Makes ``text``. That can take far longer than training, so it waits until needed.
    jars
        The plug-ins, and any other release of WEKA, that ``serialized`` was made or read with.
    """

    header: Dataset
    selected: tuple[int, ...]
    parameters: Parameters | None = field(repr=False)
    provenance: Provenance = field(repr=False)
    selection: Selection | None = field(default=None, repr=False)
    serialized: bytes | None = field(default=None, repr=False)
    ranges: dict[str, tuple[float, float]] = field(default_factory=dict, repr=False)
    validation: Validation | None = field(default=None, repr=False)
    whole_numbers: frozenset[str] = field(default=frozenset(), repr=False)
    time_zones: dict[str, str] = field(default_factory=dict, repr=False)
    make_text: Callable[[], str] | None = field(default=None, repr=False)
    jars: tuple[Path, ...] = field(default=(), repr=False)

    @property
    def input_header(self) -> Dataset:
        """The attributes that the model reads, in its own order, and then the class."""
        return self.header.keep([*self.selected, self.header.class_index])

    @cached_property
    def text(self) -> str | None:
        """What WEKA prints of the model, such as a tree or coefficients, where that is known."""
        if self.make_text is not None:
            return self.make_text()
        return None if self.parameters is None else self.parameters.text(self.input_header)

    def __str__(self) -> str:
        return self.text or repr(self)

    def with_ranges(self, data: Dataset) -> "Model":
        """Return the model with the ranges of ``data``, which it was trained on."""
        if all(attribute.has_labels for attribute in data.attributes):
            return self
        lows, highs = (extremes.tolist() for extremes in column_ranges(data.values))
        ranges = {
            attribute.name: (low, high)
            for attribute, low, high in zip(data.attributes, lows, highs, strict=True)
            if attribute.kind in ("numeric", "date") and low <= high
        }
        fractional = columns_with_fractions(data.values)
        whole = frozenset(name for name in ranges if not fractional[data.index_of(name)])
        return replace(self, ranges=ranges, whole_numbers=whole)

    def with_validation(self, evaluation: "Tested") -> "Model":
        """Return the model with an evaluation's results, if it was a cross-validation."""
        confusion = getattr(evaluation, "confusion", None)
        if len(evaluation.folds) < 2 or confusion is None:
            return self
        mode = evaluation.provenance.options["mode"]
        return replace(self, validation=Validation(mode, confusion))
