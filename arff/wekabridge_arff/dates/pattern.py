"""Java's SimpleDateFormat patterns, strict and in English, as WEKA applies them."""

import re
import time
from functools import cached_property, lru_cache
from typing import NamedTuple

from wekabridge_arff.dates.calendar import fields_at, instant_of
from wekabridge_arff.errors import DataError, shown

DEFAULT_PATTERN = "yyyy-MM-dd'T'HH:mm:ss"
UTC_SPELLINGS = {"z": "UTC", "Z": "+0000", "X": "Z"}

_LETTERS = "GyYMLwWDdFEuaHkKhmsSzZX"
_PIECE = re.compile(r"''|'((?:[^']|'')*+)'|([A-Za-z])\2*+|[^A-Za-z']++|'")
_NAMES = {
    "G": ("BC", "AD"),
    "a": ("AM", "PM"),
    "u": ("", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"),
    "M": (
        *("", "January", "February", "March", "April", "May", "June", "July"),
        *("August", "September", "October", "November", "December"),
    ),
}
_NUMBERS = {
    letter: {
        name[:size].lower(): number for number, name in enumerate(names) if name for size in (9, 3)
    }
    for letter, names in _NAMES.items()
}
_ZONE_HOURS = {
    "UTC": 0,
    "GMT": 0,
    "WET": 0,
    "BST": 1,
    "CET": 1,
    "CEST": 2,
    "EET": 2,
    "EEST": 3,
    "JST": 9,
    "EST": -5,
    "EDT": -4,
    "CST": -6,
    "CDT": -5,
    "MST": -7,
    "MDT": -6,
    "PST": -8,
    "PDT": -7,
}
_HOURS, _MINUTES = "(?:[01][0-9]|2[0-3])", "[0-5][0-9]"
_GENERAL_ZONE = (
    f"(?i:GMT[+-](?:{_HOURS}|[0-9]):{_MINUTES}|[+-]{_HOURS}{_MINUTES}|{'|'.join(_ZONE_HOURS)})"
)
_ISO_ZONES = [f"Z|[+-]{_HOURS}{minutes}" for minutes in ("", _MINUTES, f":{_MINUTES}")]
_OFFSET = re.compile(r"([+-])(\d\d?):?(\d\d)?$")


class Field(NamedTuple):
    """A run of one pattern letter."""

    letter: str
    width: int

    @property
    def key(self) -> str:
        """The calendar field that the letter stands for."""
        return {"L": "M", "E": "u"}.get(self.letter, self.letter)

    @property
    def is_name(self) -> bool:
        return self.letter in "GEa" or (self.key == "M" and self.width > 2)

    @property
    def is_zone(self) -> bool:
        return self.letter in "zZX"


class DatePattern:
    def __init__(self, pattern: str) -> None:
        self.pattern = pattern
        self.pieces = [_piece(match, pattern) for match in _PIECE.finditer(pattern)]
        self._fields = [piece for piece in self.pieces if isinstance(piece, Field)]

    @cached_property
    def _regex(self) -> re.Pattern[str]:
        following = [*self.pieces[1:], ""]
        parts = (
            re.escape(piece)
            if isinstance(piece, str)
            else f"[ \t]*+((?>{_field_regex(piece, abuts=_is_number(after))}))"
            for piece, after in zip(self.pieces, following, strict=False)
        )
        return re.compile("".join(parts) + r"\s*")

    def parse(self, text: str) -> int | None:
        """Return the instant that all of ``text`` spells, or None."""
        match = self._regex.fullmatch(text)
        if match is None or not text:
            return None
        fields, offset, short_year = {}, 0, None
        for field, found in zip(self._fields, match.groups(), strict=True):
            if field.is_zone:
                offset = _zone_offset(found)
            elif field.is_name:
                fields[field.key] = _NUMBERS[field.key][found.lower()]
            else:
                fields[field.key] = int(found)
                if field.letter in "yY" and field.width <= 2 and len(found) == 2:
                    short_year = field.letter
        instant = instant_of(fields) if short_year is None else _recent(fields, short_year)
        return None if instant is None else instant - offset

    def format(self, instant: int) -> str:
        fields = fields_at(instant)
        return "".join(
            piece if isinstance(piece, str) else _format_field(piece, fields)
            for piece in self.pieces
        )


@lru_cache(maxsize=256)
def compile_pattern(pattern: str) -> DatePattern:
    return DatePattern(pattern)


def _piece(match: re.Match[str], pattern: str) -> Field | str:
    text, quoted, letter = match[0], match[1], match[2]
    if text == "'":
        raise DataError(f"the date pattern {shown(pattern)} has an unclosed quote.")
    if letter is None:
        return (text if quoted is None else quoted).replace("''", "'")
    if letter not in _LETTERS or (letter == "X" and len(text) > 3):
        raise DataError(
            f"{shown(text)} means nothing in the date pattern {shown(pattern)}. "
            "Patterns are Java's, such as yyyy-MM-dd."
        )
    return Field(letter, len(text))


def _is_number(piece: Field | str) -> bool:
    return isinstance(piece, Field) and not piece.is_name and not piece.is_zone


def _field_regex(field: Field, *, abuts: bool) -> str:
    if field.is_zone:
        return _ISO_ZONES[field.width - 1] if field.letter == "X" else _GENERAL_ZONE
    if field.is_name:
        return f"(?ai:{'|'.join(_NUMBERS[field.key])})"
    # Java heeds a number's width only when another number follows at once.
    return f"[0-9]{{1,{field.width if abuts else max(field.width, 9)}}}"


def _zone_offset(text: str) -> int:
    offset = _OFFSET.search(text)
    if offset is None:
        return _ZONE_HOURS.get(text.upper(), 0) * 3_600_000
    minutes = int(offset[2]) * 60 + int(offset[3] or 0)
    return (-minutes if offset[1] == "-" else minutes) * 60_000


def _recent(fields: dict[str, int], letter: str) -> int | None:
    """Place a two-digit year in the century that began 80 years ago."""
    today = time.gmtime()
    first = today.tm_year - 80
    year = first + (fields[letter] - first) % 100
    if (year, fields.get("M", 1), fields.get("d", 1)) <= (first, today.tm_mon, today.tm_mday):
        year += 100
    return instant_of(fields | {letter: year})


def _format_field(field: Field, fields: dict[str, int]) -> str:
    if field.is_zone:
        return UTC_SPELLINGS[field.letter]
    number = fields[field.key]
    if field.is_name:
        return _NAMES[field.key][number][: None if field.width > 3 else 3]
    if field.letter in "yY" and field.width == 2:
        number %= 100
    return f"{number:0{field.width}d}"
