"""One column's name and type."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields
from itertools import repeat
from operator import attrgetter
from typing import TYPE_CHECKING, Literal, get_args

from wekabridge_arff.dates.pattern import DEFAULT_PATTERN, compile_pattern
from wekabridge_arff.errors import DataError, DeclarationError, shown
from wekabridge_arff.limits import MAX_NESTING
from wekabridge_arff.matrix import Doubles

if TYPE_CHECKING:
    from wekabridge_arff.dataset import Dataset

Kind = Literal["numeric", "nominal", "string", "date", "relational"]
OPEN_KINDS = ("string", "relational")
_KINDS = get_args(Kind)
_CONVERTED = (("labels", tuple), ("attributes", tuple), ("bags", tuple), ("weight", float))


@dataclass(frozen=True)
class Attribute:
    """One column's name and type.

    Parameters
    ----------
    name
        The column's name.
    kind
        "numeric", "nominal", "string", "date" or "relational".
    labels
        A nominal attribute's labels, or a string attribute's texts. A cell is an index into them.
    date_format
        A date attribute's pattern, as Java writes it; ISO 8601 by default. A cell is milliseconds
        since 1970 in UTC.
    attributes
        The inner attributes of a relational attribute.
    bags
        A relational attribute's data sets. A cell is an index into them.
    weight
        The attribute's weight, as ARFF declares it.

    Examples
    --------
    >>> import wekabridge as wb
    >>> wb.Attribute("height").kind
    'numeric'
    >>> wb.Attribute("glaze", "nominal", ["matte", "gloss"]).labels
    ('matte', 'gloss')
    """

    name: str
    kind: Kind = "numeric"
    labels: tuple[str, ...] = ()
    date_format: str | None = None
    attributes: tuple[Attribute, ...] = ()
    bags: tuple[Dataset, ...] = field(default=(), repr=False)
    weight: float = 1.0

    def __post_init__(self) -> None:
        if not isinstance(self.name, str):
            raise DataError(f"An attribute's name must be text, got {self.name!r}.")
        for name, kind in _CONVERTED:
            if type(value := getattr(self, name)) is not kind:
                object.__setattr__(self, name, kind(value))
        if self.kind == "date" and self.date_format is None:
            object.__setattr__(self, "date_format", DEFAULT_PATTERN)
        try:
            self._check()
        except DataError as error:
            raise DeclarationError(str(error), attribute=self.name) from None

    @property
    def has_labels(self) -> bool:
        return self.kind in ("nominal", "string")

    @property
    def is_coded(self) -> bool:
        """Whether a cell is an index into ``labels`` or ``bags``."""
        return self.kind not in ("numeric", "date")

    @property
    def is_open(self) -> bool:
        """Whether the values that cells index come from the rows, not from the header."""
        return self.kind in OPEN_KINDS

    @property
    def declaration(self) -> tuple[object, ...]:
        """What an ARFF header says of this attribute."""
        labels = tuple(map(str, self.labels)) if self.kind == "nominal" else ()
        inner = tuple(attribute.declaration for attribute in self.attributes)
        return str(self.name), self.kind, labels, self.date_format, inner, self.weight

    def _check(self) -> None:
        if self.kind not in _KINDS:
            raise DataError(f"the kind is one of {', '.join(_KINDS)}, got {self.kind!r}.")
        if self.labels:
            self._check_labels()
        if self.date_format is not None:
            if self.kind != "date":
                raise DataError(f"a {self.kind} attribute has no date format.")
            compile_pattern(self.date_format)
        if self.kind == "relational":
            self._check_bags()
        elif self.attributes or self.bags:
            raise DataError(f"a {self.kind} attribute has no inner attributes or bags.")

    def _check_labels(self) -> None:
        if not self.has_labels:
            raise DataError(f"a {self.kind} attribute has no labels.")
        if not all(issubclass(kind, str) for kind in set(map(type, self.labels))):
            raise DataError("labels must be text.")
        if self.kind == "nominal" and (label := first_repeat(self.labels)) is not None:
            raise DataError(f"the label {shown(label)} is declared twice.")

    def _check_bags(self) -> None:
        check_names(self.attributes)
        if _depth([self]) > MAX_NESTING:
            raise DataError(f"relational attributes nest over {MAX_NESTING} deep, the limit.")
        declared = [attribute.declaration for attribute in self.attributes]
        for bag in self.bags:
            same = bag.attributes is self.attributes
            if not same and [attribute.declaration for attribute in bag.attributes] != declared:
                raise DataError("a bag's attributes differ from the declared ones.")


Column = tuple[Attribute, Doubles]


def renamed(attributes: Sequence[Attribute], names: Sequence[str]) -> tuple[Attribute, ...]:
    """Return copies under other names, ten times as quickly as ``replace``, which checks each."""
    copies = tuple(map(object.__new__, repeat(Attribute, len(names))))
    for each in fields(Attribute):
        values = names if each.name == "name" else list(map(attrgetter(each.name), attributes))
        # A field that is not set reads as its default.
        if values.count(each.default) != len(values):
            deque(map(object.__setattr__, copies, repeat(each.name), values), maxlen=0)
    return copies


def first_repeat(texts: Sequence[str]) -> str | None:
    if len(set(texts)) == len(texts):
        return None
    return next(text for text, count in Counter(texts).items() if count > 1)


def check_names(attributes: Sequence[Attribute]) -> None:
    if not attributes:
        raise DataError("At least one attribute is needed.")
    if (name := first_repeat([attribute.name for attribute in attributes])) is not None:
        raise DataError(f"Two attributes are named {shown(name)}.")


def _depth(attributes: Iterable[Attribute]) -> int:
    return max((1 + _depth(each.attributes) for each in attributes if each.attributes), default=0)
