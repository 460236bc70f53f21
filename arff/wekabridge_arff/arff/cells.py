"""Tokens to doubles, a column at a time."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import count

import numpy as np

from wekabridge_arff.arff.tokens import MISSING, unquote
from wekabridge_arff.attribute import OPEN_KINDS
from wekabridge_arff.dataset import Attribute, Dataset
from wekabridge_arff.dates.bulk import parse_dates
from wekabridge_arff.errors import CellError, LineError, listed, shown
from wekabridge_arff.matrix import Doubles, Indices
from wekabridge_arff.numbers import is_plain, parse_java_double

BagReader = Callable[[str, tuple[Attribute, ...]], Dataset]

_MISSING_AS_NAN = {MISSING: "nan"}


def decode_numbers(tokens: Sequence[str]) -> Doubles:
    if is_plain(joined := "".join(tokens)):
        texts = map(_MISSING_AS_NAN.get, tokens, tokens) if MISSING in joined else tokens
        try:
            return np.fromiter(map(float, texts), np.float64, len(tokens))
        except ValueError:
            pass  # Java has more spellings, and the slow way finds the culprit.
    return np.array([_number(token, position) for position, token in enumerate(tokens)])


def _number(token: str, position: int) -> float:
    try:
        return np.nan if token == MISSING else parse_java_double(unquote(token))
    except ValueError:
        raise CellError(f"{shown(unquote(token))} is not a number.", position) from None


class Decoder:
    """Decodes the tokens of attributes like this one, and gathers any strings or bags."""

    def __init__(self, attribute: Attribute, read_bag: BagReader) -> None:
        self.attribute = attribute
        self._read_bag = read_bag
        self._bags: list[Dataset] = []

    @cached_property
    def _codes(self) -> dict[str, int]:
        return {label: code for code, label in enumerate(self.attribute.labels)}

    def decode(self, tokens: Sequence[str]) -> Doubles:
        """Raise a :class:`CellError` with the position of the first bad token."""
        match self.attribute.kind:
            case "numeric":
                return decode_numbers(tokens)
            case "nominal":
                return self._nominal(tokens)
            case "string":
                return self._strings(tokens)
            case "date":
                return self._dates(tokens)
        return np.array([self._bag(token, position) for position, token in enumerate(tokens)])

    def finished(self) -> Attribute:
        if self.attribute.kind == "string":
            return replace(self.attribute, labels=tuple(self._codes))
        return replace(self.attribute, bags=tuple(self._bags)) if self._bags else self.attribute

    def _nominal(self, tokens: Sequence[str]) -> Doubles:
        codes: dict[str, float] = {}
        for token in dict.fromkeys(tokens):
            code = np.nan if token == MISSING else self._codes.get(unquote(token))
            if code is None:
                declared = listed(self.attribute.labels) or "none"
                cause = f"{shown(unquote(token))} is not among the declared labels ({declared})."
                raise CellError(cause, tokens.index(token))
            codes[token] = code
        return np.fromiter(map(codes.__getitem__, tokens), np.float64, len(tokens))

    def _strings(self, tokens: Sequence[str]) -> Doubles:
        codes = self._codes
        return np.array(
            [
                np.nan if token == MISSING else codes.setdefault(unquote(token), len(codes))
                for token in tokens
            ],
            np.float64,
        )

    def _dates(self, tokens: Sequence[str]) -> Doubles:
        pattern = str(self.attribute.date_format)
        instants = parse_dates(pattern, list(map(unquote, tokens)))
        for position in np.flatnonzero(np.isnan(instants)).tolist():
            if tokens[position] != MISSING:
                text = shown(unquote(tokens[position]))
                hint = " Y is the week's year; the calendar year is y." if "Y" in pattern else ""
                raise CellError(f"{text} is not a date of the form {pattern}.{hint}", position)
        return instants

    def _bag(self, token: str, position: int) -> float:
        if token == MISSING:
            return np.nan
        try:
            self._bags.append(self._read_bag(unquote(token), self.attribute.attributes))
        except LineError as error:
            raise CellError(f"in its bag, {error}", position) from None
        return len(self._bags) - 1.0


class Decoders:
    """One decoder for each group of columns that decode alike, which makes wide data quick.

    A string or relational column is a group by itself. ``group_of`` has each column's group.
    """

    def __init__(self, attributes: tuple[Attribute, ...], read_bag: BagReader) -> None:
        self.attributes = attributes
        likenesses = [
            each.labels
            if each.kind == "nominal"
            else at
            if each.kind in OPEN_KINDS
            else each.date_format
            for at, each in enumerate(attributes)
        ]
        self._last_columns = dict(zip(likenesses, count()))
        groups = dict(zip(self._last_columns, count()))
        self.group_of: Indices = np.fromiter(map(groups.get, likenesses), np.intp)
        self.by_group = [Decoder(attributes[at], read_bag) for at in self._last_columns.values()]

    def finished(self) -> tuple[Attribute, ...]:
        """Return the attributes, with the strings and bags that were read."""
        attributes = list(self.attributes)
        for column, decoder in zip(self._last_columns.values(), self.by_group, strict=True):
            attributes[column] = decoder.finished()
        return tuple(attributes)
