"""Long names, cut to fit a plot. The tables have them whole."""

import re
from collections.abc import Sequence
from itertools import takewhile

from wekabridge.report.text import printable

_WORD = re.compile(r"[\W_]*(?:[A-Z]?[a-z]+|[^\W_]+)[\W_]*|[\W_]+")


def shortened(name: str, length: int = 24) -> str:
    """Keep both ends of a long name."""
    name, half = printable(name), length // 2
    return name if len(name) <= length else f"{name[:half]}…{name[1 - half :]}"


def wrapped(name: str, width: int) -> str:
    """Break a name into lines between its words, which need no spaces to part them."""
    lines = [""]
    for word in _WORD.findall(name):
        if lines[-1] and len(lines[-1] + word.rstrip()) > width:
            lines.append("")
        lines[-1] += word
    return "\n".join(map(str.strip, lines))


def told_apart(names: Sequence[str], length: int = 24, *, numbered: bool = False) -> list[str]:
    """Shorten names that are shown together, keeping the words in which they differ.

    Names that would still read the same get their numbers, from 1, as all do if ``numbered``.
    """
    split = [_WORD.findall(printable(name)) for name in names]
    short = [shortened(_telling_words(words, split, length), length) for words in split]
    return [
        f"{number} = {name}" if numbered or short.count(name) > 1 else name
        for number, name in enumerate(short, 1)
    ]


def _shared_words(words: list[str], other: list[str]) -> int:
    pairs = zip(words, other, strict=False)
    return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))


def _telling_words(words: list[str], everyone: list[list[str]], length: int) -> str:
    """Keep each word at which another name parts from this one, and its neighbours if they fit."""
    if len("".join(words)) <= length:
        return "".join(words)
    telling = {_shared_words(words, other) for other in everyone} - {0, len(words)}
    if not telling:
        return "".join(words)
    kept = set(telling)

    def joined(places: set[int]) -> str:
        parts = (word if place in places else "\0" for place, word in enumerate(words))
        return re.sub(r"[ ,_-]*\0+", "…", "".join(parts))

    before = [place - 1 for place in sorted(telling)]
    for place in (*before, *range(len(words))):
        if len(joined(kept | {place})) <= length:
            kept.add(place)
        elif place not in before:
            break
    return joined(kept)
