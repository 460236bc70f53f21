"""JSON with exact doubles, and reading it with every type and shape checked."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any, NoReturn, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from wekabridge.numerics import Floats, Ints
from wekabridge_arff import DataError
from wekabridge_arff.errors import shown

Kind = TypeVar("Kind")

_NOT_FINITE = ("NaN", "Infinity", "-Infinity")
_KIND_NAMES = {
    dict: "an object",
    list: "a list",
    str: "text",
    bool: "true or false",
    float: "a number",
    type(None): "null",
}


def doubles(values: ArrayLike) -> Any:
    """Return a number or nested lists, with a word for each value that JSON has no number for."""
    array = np.asarray(values, dtype=np.float64)
    if np.isfinite(array).all():
        return array.tolist()
    return [doubles(part) for part in array] if array.ndim else json.dumps(float(array))


def dump(value: Any, indent: str = "") -> str:
    """Indent objects, and keep each row of numbers or labels on one line."""
    inner = indent + "  "
    if isinstance(value, dict) and value:
        lines = [f"{inner}{json.dumps(key)}: {dump(item, inner)}" for key, item in value.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, list) and value and isinstance(value[0], dict | list):
        return "[\n" + ",\n".join(inner + dump(item, inner) for item in value) + f"\n{indent}]"
    return json.dumps(value, allow_nan=False)


def parse(content: bytes) -> Any:
    """Read every number as a double, since other tools rewrite 1.0 as 1."""
    try:
        return json.loads(content, parse_int=float)
    except json.JSONDecodeError as error:
        raise DataError(
            f"it is cut off, damaged or not JSON (line {error.lineno}: {error.msg})."
        ) from None
    except (UnicodeError, RecursionError):
        raise DataError("it is damaged or not JSON.") from None


def checksum(value: Any) -> str:
    """Hash what a value says, whatever its spacing and the order of its keys."""
    text = json.dumps(value, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()


@dataclass(frozen=True)
class Field:
    """A value from :func:`parse`, and its place for error messages."""

    value: Any
    place: str = ""

    def refuse(self, cause: str) -> NoReturn:
        raise DataError(f"the model is damaged: {self.place or 'it'} {cause}.")

    def __getitem__(self, key: str) -> "Field":
        if key not in self._as(dict):
            self.refuse(f"has no {key!r}")
        return Field(self.value[key], f"{self.place}.{key}".removeprefix("."))

    def optional(self, key: str) -> "Field | None":
        """Return a member, or None if it is null."""
        return None if self[key].value is None else self[key]

    def items(self, count: int | None = None) -> list["Field"]:
        return [
            Field(item, f"{self.place}[{index}]") for index, item in enumerate(self._list(count))
        ]

    def flag(self) -> bool:
        return self._as(bool)

    def text(self) -> str:
        text = self._as(str)
        if text.encode(errors="replace").decode() != text:
            self.refuse("is not valid Unicode")
        return text

    def texts(self) -> tuple[str, ...]:
        return tuple(item.text() for item in self.items())

    def texts_by_name(self) -> dict[str, str]:
        return {key: self[key].text() for key in self._as(dict)}

    def one_of(self, choices: Sequence[str]) -> Any:
        if self.text() not in choices:
            self.refuse(f"is {shown(self.value)}, and must be {' or '.join(map(repr, choices))}")
        return self.value

    def number(self) -> float:
        return float(self.value) if self.value in _NOT_FINITE else self._as(float)

    def vector(self, length: int | None = None) -> Floats:
        values = self._list(length)
        if set(map(type, values)) != {float}:
            values = [item.number() for item in self.items()]
        return np.array(values, dtype=np.float64)

    def indices(self, bound: int, length: int | None = None) -> Ints:
        values = self.vector(length)
        if not ((values >= 0) & (values < bound) & (values == np.floor(values))).all():
            self.refuse(f"must hold whole numbers from 0 to {bound - 1}")
        return values.astype(np.int64)

    def ascending(self, length: int | None = None) -> Floats:
        values = self.vector(length)
        if (values[1:] < values[:-1]).any():
            self.refuse("must be in ascending order")
        return values

    def matrix(self, rows: int | None, columns: int) -> Floats:
        vectors = [row.vector(columns) for row in self.items(rows)]
        if not vectors:
            self.refuse("is empty")
        return np.array(vectors)

    def _list(self, count: int | None) -> list[Any]:
        values = self._as(list)
        if count not in (None, len(values)):
            self.refuse(f"has a length of {len(values)}, where {count} is needed")
        return values

    def _as(self, kind: type[Kind]) -> Kind:
        if not isinstance(self.value, kind):
            self.refuse(f"is {_KIND_NAMES[type(self.value)]}, where {_KIND_NAMES[kind]} is needed")
        return self.value


def stored_fields(value: Any) -> dict[str, Any]:
    """Return a dataclass's fields, but for those that take no part in comparisons."""
    return {each.name: getattr(value, each.name) for each in fields(value) if each.compare}
