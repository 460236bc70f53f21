"""JSON with exact doubles, and reading it with every type and shape checked."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, fields
from itertools import chain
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
    cells = array.astype(object)
    cells[np.isnan(array)], cells[array == np.inf], cells[array == -np.inf] = _NOT_FINITE
    return cells.tolist()


def dump(value: Any, indent: str = "") -> tuple[str, str]:
    """Return a value's text for a file, and its :func:`canonical` text.

    The first indents objects, and keeps each row of numbers or labels on one line. They are made
    together because spelling the numbers takes most of the time.
    """
    inner = indent + "  "
    if isinstance(value, dict) and value:
        parts = {key: dump(item, inner) for key, item in value.items()}
        lines = ",\n".join(f"{inner}{json.dumps(key)}: {parts[key][0]}" for key in parts)
        members = ",".join(f"{json.dumps(key)}:{parts[key][1]}" for key in sorted(parts))
        return f"{{\n{lines}\n{indent}}}", f"{{{members}}}"
    is_table = _holds(value, list) and not _holds(value[0], dict | list)
    if _holds(value, dict | list) and not is_table:
        texts, compact = zip(*(dump(item, inner) for item in value), strict=True)
        lines = f",\n{inner}".join(texts)
        return f"[\n{inner}{lines}\n{indent}]", f"[{','.join(compact)}]"
    # JSON escapes a tab inside a string, so every tab in this text stands for a comma.
    text = json.dumps(value, allow_nan=False, sort_keys=True, separators=("\t", ":"))
    spaced = text
    if is_table:
        rows = text[1:-1].replace("]\t[", f"],\n{inner}[")
        spaced = f"[\n{inner}{rows}\n{indent}]"
    return spaced.replace("\t", ", "), text.replace("\t", ",")


def _holds(value: Any, kind: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], kind)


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


def canonical(value: Any) -> str:
    """Return what a value says, whatever its spacing and the order of its keys."""
    return json.dumps(value, sort_keys=True, separators=(",", ":"))


def checksum(canonical_text: str) -> str:
    return hashlib.sha256(canonical_text.encode()).hexdigest()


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
        if not _are_numbers(values):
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
        lists = self._list(rows)
        if not lists:
            self.refuse("is empty")
        if set(map(type, lists)) == {list} and set(map(len, lists)) == {columns}:
            cells = list(chain.from_iterable(lists))
            if _are_numbers(cells):
                return np.array(cells, dtype=np.float64).reshape(len(lists), columns)
        # Only going row by row can say where the fault is.
        return np.array([row.vector(columns) for row in self.items()])

    def _list(self, count: int | None) -> list[Any]:
        values = self._as(list)
        if count not in (None, len(values)):
            self.refuse(f"has a length of {len(values)}, where {count} is needed")
        return values

    def _as(self, kind: type[Kind]) -> Kind:
        if not isinstance(self.value, kind):
            self.refuse(f"is {_KIND_NAMES[type(self.value)]}, where {_KIND_NAMES[kind]} is needed")
        return self.value


def _are_numbers(values: list[Any]) -> bool:
    if set(map(type, values)) == {float}:
        return True
    return all(value in _NOT_FINITE for value in values if type(value) is not float)


def stored_fields(value: Any) -> dict[str, Any]:
    """Return a dataclass's fields, but for those that take no part in comparisons."""
    return {each.name: getattr(value, each.name) for each in fields(value) if each.compare}
