"""Whole columns of dates. Fixed-width patterns such as yyyy-MM-dd are done in numpy."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from wekabridge_arff.dates.calendar import DAY, day_number
from wekabridge_arff.dates.pattern import UTC_SPELLINGS, compile_pattern
from wekabridge_arff.matrix import Doubles

Integers = NDArray[np.int64]

_WIDTHS = {"y": 4, "M": 2, "d": 2, "H": 2, "m": 2, "s": 2, "S": 3}
_DEFAULTS = {"y": 1970, "M": 1, "d": 1, "H": 0, "m": 0, "s": 0, "S": 0}
# numpy's calendar is Java's only after the Gregorian reform.
_FIRST, _END = day_number(1583, 1, 1) * DAY, day_number(10_000, 1, 1) * DAY


def parse_dates(pattern: str, texts: Sequence[str]) -> Doubles:
    """Return each text's instant, or NaN where it does not fit the pattern."""
    instants = np.full(len(texts), np.nan)
    if layout := _layout(pattern):
        fitting = np.flatnonzero(np.fromiter(map(len, texts), np.intp) == len(layout.template))
        joined = "".join(
            texts if len(fitting) == len(texts) else map(texts.__getitem__, fitting.tolist())
        )
        characters = np.frombuffer(joined.encode("ascii", "replace"), np.uint8)
        instants[fitting] = layout.parse(characters.reshape(-1, len(layout.template)))
    parse = lru_cache(maxsize=None)(compile_pattern(pattern).parse)
    for index in np.flatnonzero(np.isnan(instants)).tolist():
        instants[index] = parse(texts[index])
    return instants


def format_dates(pattern: str, instants: Doubles) -> list[str]:
    layout = _layout(pattern)
    if layout and _in_range(instants).all():
        characters = layout.format(instants.astype(np.int64))
        lines = np.column_stack([characters, np.full(len(instants), ord("\n"), np.uint8)])
        return lines.tobytes().decode().split("\n")[:-1]
    distinct, inverse = np.unique(instants, return_inverse=True)
    texts = [compile_pattern(pattern).format(int(instant)) for instant in distinct.tolist()]
    return [texts[index] for index in inverse.tolist()]


def spells_exactly(pattern: str, instants: Doubles) -> bool:
    """Whether every instant comes back the same after being written in the pattern."""
    layout = _layout(pattern)
    if layout and _in_range(instants).all():
        fields = _fields(instants.astype(np.int64))
        unwritten = _DEFAULTS.keys() - layout.starts.keys()
        return all((fields[letter] == _DEFAULTS[letter]).all() for letter in unwritten)
    distinct = np.unique(instants)
    return np.array_equal(parse_dates(pattern, format_dates(pattern, distinct)), distinct)


@dataclass(frozen=True)
class _Layout:
    template: bytes
    starts: dict[str, int]

    def parse(self, characters: NDArray[np.uint8]) -> Doubles:
        fields = {letter: np.full(len(characters), value) for letter, value in _DEFAULTS.items()}
        for letter, start in self.starts.items():
            digits = characters[:, start : start + _WIDTHS[letter]].astype(np.int64) - ord("0")
            fields[letter] = digits @ 10 ** np.arange(_WIDTHS[letter])[::-1]
        months = ((fields["y"] - 1970) * 12 + fields["M"] - 1).astype("M8[M]")
        days = months.astype("M8[D]").astype(np.int64) + fields["d"] - 1
        seconds = ((days * 24 + fields["H"]) * 60 + fields["m"]) * 60 + fields["s"]
        instants = seconds * 1000 + fields["S"]
        # A 30 February or a stray letter does not come back as it went in.
        valid = _in_range(instants) & (self.format(instants) == characters).all(axis=1)
        return np.where(valid, instants, np.nan)

    def format(self, instants: Integers) -> NDArray[np.uint8]:
        characters = np.tile(np.frombuffer(self.template, np.uint8), (len(instants), 1))
        fields = _fields(instants)
        for letter, start in self.starts.items():
            rest = fields[letter].astype(np.uint16)
            for place in reversed(range(start, start + _WIDTHS[letter])):
                tens = rest // 10
                characters[:, place] = rest - tens * 10 + ord("0")
                rest = tens
        return characters


@lru_cache(maxsize=256)
def _layout(pattern: str) -> _Layout | None:
    template, starts = "", {}
    for piece in compile_pattern(pattern).pieces:
        if isinstance(piece, str):
            if not (piece.isascii() and piece.isprintable()) or set(piece) & set("?0123456789"):
                return None
            template += piece
        elif piece.is_zone:
            template += UTC_SPELLINGS[piece.letter]
        elif _WIDTHS.get(piece.letter) == piece.width and piece.letter not in starts:
            starts[piece.letter] = len(template)
            template += "0" * piece.width
        else:
            return None
    return _Layout(template.encode(), starts) if starts else None


def _in_range(instants: Doubles | Integers) -> NDArray[np.bool_]:
    return (instants >= _FIRST) & (instants < _END)


def _fields(instants: Integers) -> dict[str, Integers]:
    days, time = np.divmod(instants, DAY)
    month_starts = days.astype("M8[D]").astype("M8[M]")
    months = month_starts.astype(np.int64)
    return {
        "y": months // 12 + 1970,
        "M": months % 12 + 1,
        "d": days - month_starts.astype("M8[D]").astype(np.int64) + 1,
        "H": time // 3_600_000,
        "m": time // 60_000 % 60,
        "s": time // 1000 % 60,
        "S": time % 1000,
    }
