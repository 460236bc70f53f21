"""The part of an ARFF file before its rows."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from wekabridge_arff.arff.tokens import BRACES, QUOTED, WORD, quote, quote_name, tokenize, unquote
from wekabridge_arff.attribute import Attribute, renamed
from wekabridge_arff.errors import DataError, DeclarationError, LineError, shown
from wekabridge_arff.files import check_decoded
from wekabridge_arff.limits import MAX_ATTRIBUTES, MAX_NESTING
from wekabridge_arff.numbers import format_number, parse_java_double

_NAME_AND_TYPE = re.compile(rf"\n[ \t]*+(?ai:@attribute)[ \t]++({WORD}|{QUOTED})(.*+)")
_COMMENTS = re.compile(r"(?:\n[ \t]*+(?:%.*+)?+)*+")


@dataclass(frozen=True)
class Header:
    relation: str
    attributes: tuple[Attribute, ...]
    data_line: int
    after_data: str
    """What follows @data on its line, which WEKA reads as a row."""


def read_header(lines: Iterable[str]) -> Header:
    """Consume ``lines``, which keep their line ends, up to and including the @data line."""
    lines = iter(lines)
    gathered = _declarations(lines)
    return _read_each_type_once(gathered) or _HeaderReader(chain(gathered, lines)).read()


def _declarations(lines: Iterator[str]) -> list[str]:
    """Gather the leading lines unparsed, so that too many attributes are refused at once."""
    gathered, count = [], 0
    for line in lines:
        gathered.append(line)
        if line.startswith("@attr") or (start := _start(line)) == "@attr":
            count += 1
            if count > MAX_ATTRIBUTES:
                cause = f"there are more than {MAX_ATTRIBUTES:,} attributes, the limit."
                raise LineError(cause, len(gathered))
        elif start and not start.startswith(("%", "@rela", "@end")):
            break
    return gathered


def _start(line: str) -> str:
    return line.lstrip("\ufeff \t,\n")[:5].lower()


def _read_each_type_once(lines: list[str]) -> Header | None:
    """Read a header that repeats a few types, as wide ones do, or return None if in any doubt.

    A short header, with one attribute of each type, is parsed in its place.
    """
    pieces = _NAME_AND_TYPE.split("".join(lines))
    tokens, types, between = pieces[1::3], pieces[2::3], "".join(pieces[3:-1:3])
    distinct = dict.fromkeys(types)
    if len(distinct) == len(types) or not _COMMENTS.fullmatch(between):
        return None
    declared = "".join(f"\n@attribute {number} {text}" for number, text in enumerate(distinct))
    try:
        check_decoded("".join(tokens), 1)
        short = _HeaderReader((pieces[0] + declared + pieces[-1]).split("\n")).read()
    except LineError:
        return None
    names = list(map(unquote, tokens))
    is_flat = all(attribute.kind != "relational" for attribute in short.attributes)
    if not is_flat or len(short.attributes) != len(distinct) or len(set(names)) != len(names):
        return None
    by_type = dict(zip(distinct, short.attributes, strict=True))
    attributes = renamed(list(map(by_type.__getitem__, types)), names)
    return replace(short, attributes=attributes, data_line=len(lines))


class _HeaderReader:
    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = iter(lines)
        self._line = 0

    def read(self) -> Header:
        keyword, rest = self._next("@relation")
        if keyword != "@relation":
            raise self._error(f"expected @relation, found {shown(keyword)}. Is this an ARFF file?")
        if len(rest) != 1 or rest[0] in BRACES:
            raise self._error("@relation takes one name. Quote a name that has spaces or commas.")
        relation = unquote(rest[0])
        attributes, rest = self._attributes("@data", depth=0)
        return Header(relation, attributes, self._line, " ".join(rest))

    def _error(self, cause: str, attribute: str | None = None) -> LineError:
        return LineError(cause, max(self._line, 1), attribute)

    def _next(self, expected: str) -> tuple[str, list[str]]:
        for text in self._lines:
            self._line += 1
            tokens = tokenize(text.removeprefix("\ufeff"), self._line)
            if tokens:
                return unquote(tokens[0]).lower(), tokens[1:]
        raise self._error(f"the file ends before {expected}.")

    def _attributes(self, closing: str, depth: int) -> tuple[tuple[Attribute, ...], list[str]]:
        attributes: dict[str, Attribute] = {}
        keyword, rest = self._next(closing)
        while keyword == "@attribute":
            attribute = self._attribute(rest, depth)
            if attributes.setdefault(attribute.name, attribute) is not attribute:
                raise self._error("the name is declared twice.", attribute.name)
            keyword, rest = self._next(closing)
        if keyword != closing:
            raise self._error(f"expected @attribute or {closing}, found {shown(keyword)}.")
        if not attributes:
            raise self._error(f"no attribute is declared before {closing}.")
        return tuple(attributes.values()), rest

    def _attribute(self, tokens: list[str], depth: int) -> Attribute:
        if not tokens or tokens[0] in BRACES:
            raise self._error("@attribute needs a name and a type.")
        name = unquote(tokens[0])
        if len(tokens) == 1:
            raise self._error("the line ends before the attribute's type.", name)
        if unquote(tokens[1]).lower() == "relational":
            return self._relational(name, tokens[2:], depth + 1)
        try:
            return _flat_attribute(name, unquote(tokens[1]), tokens[2:])
        except DataError as error:
            cause = error.cause if isinstance(error, DeclarationError) else str(error)
            raise self._error(cause, name) from None

    def _relational(self, name: str, rest: list[str], depth: int) -> Attribute:
        if depth > MAX_NESTING:
            raise self._error(f"relational attributes nest over {MAX_NESTING} deep, the limit.")
        try:
            weight = _weight(rest)
        except DataError as error:
            raise self._error(str(error), name) from None
        attributes, closed = self._attributes("@end", depth)
        if [unquote(token).lower() for token in closed] != [name.lower()]:
            raise self._error(f"expected @end {quote(name)}.", name)
        return Attribute(name, "relational", attributes=attributes, weight=weight)


def _flat_attribute(name: str, kind: str, rest: list[str]) -> Attribute:
    match kind.lower():
        case "numeric" | "real" | "integer":
            return Attribute(name, weight=_weight(rest))
        case "string":
            return Attribute(name, "string", weight=_weight(rest))
        case "date":
            pattern = unquote(rest.pop(0)) if rest and rest[0] not in BRACES else None
            return Attribute(name, "date", date_format=pattern, weight=_weight(rest))
        case "{":
            end = rest.index("}") if "}" in rest else None
            if end is None or "{" in rest[:end]:
                raise DataError("the list of labels is not closed with }.")
            labels = tuple(map(unquote, rest[:end]))
            return Attribute(name, "nominal", labels, weight=_weight(rest[end + 1 :]))
    raise DataError(
        f"{shown(kind)} is not a type. Use numeric, string, date, relational or {{labels}}, "
        "and quote a name that has spaces."
    )


def _weight(rest: list[str]) -> float:
    # WEKA skips anything else after a type, such as the range in "real [0,1]".
    return parse_weight(rest[:3]) if rest[:1] == ["{"] else 1.0


def parse_weight(tokens: Sequence[str]) -> float:
    """Read the three tokens of ``{2.5}``."""
    try:
        opening, number, closing = tokens
        weight = parse_java_double(unquote(number))
    except ValueError:
        opening = closing = ""
    if (opening, closing) != BRACES:
        raise DataError(f"expected a weight such as {{2.5}}, found {shown(' '.join(tokens))}.")
    return 1.0 if math.isnan(weight) else weight


def format_header(relation: str, attributes: Sequence[Attribute]) -> str:
    return "\n".join(
        [f"@relation {quote_name(relation)}", "", *_declare(attributes), "", "@data", ""]
    )


def _declare(attributes: Sequence[Attribute]) -> Iterator[str]:
    for attribute in attributes:
        kind: str = attribute.kind
        if kind == "nominal":
            kind = "{" + ",".join(map(quote, attribute.labels)) + "}"
        elif attribute.date_format is not None:
            kind += " " + quote(attribute.date_format)
        weight = "" if attribute.weight == 1 else f" {{{format_number(attribute.weight)}}}"
        yield f"@attribute {quote_name(attribute.name)} {kind}{weight}"
        if attribute.kind == "relational":
            yield from _declare(attribute.attributes)
            yield f"@end {quote_name(attribute.name)}"
