"""WEKA's option strings."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from wekabridge.errors import SpecError

_TOKEN = re.compile(r'\s*(?:"((?:[^"\\]|\\.)*)"|([^\s"]\S*))', re.DOTALL)
_UNESCAPED = {"\\": "\\", "'": "'", '"': '"', "%": "%", "t": "\t", "n": "\n", "r": "\r"}
_ESCAPES = str.maketrans({plain: "\\" + letter for letter, plain in _UNESCAPED.items()})


def split_options(text: str) -> tuple[str, ...]:
    """Split an option string as WEKA does: at spaces, except inside double quotes."""
    text = text.strip()
    words, position = [], 0
    while position < len(text):
        token = _TOKEN.match(text, position)
        if token is None:
            raise SpecError(f"A double quote is never closed in: {text}")
        quoted, bare = token.groups()
        words.append(bare or re.sub(r"\\(.)", lambda m: _UNESCAPED.get(m[1], m[0]), quoted))
        position = token.end()
    return tuple(words)


def join_options(words: Iterable[str]) -> str:
    """Return the string that :func:`split_options` turns back into ``words``."""
    return " ".join(
        word if re.fullmatch(r'[^\s"]+', word) else f'"{word.translate(_ESCAPES)}"'
        for word in words
    )


@dataclass(frozen=True)
class Scheme:
    """A WEKA class, by its full or short name, and its options."""

    name: str
    options: tuple[str, ...] = ()

    @classmethod
    def parse(cls, text: str) -> Self:
        words = split_options(text)
        if not words:
            raise SpecError("Expected a WEKA class name, such as NaiveBayes, but got nothing.")
        return cls(words[0], words[1:])

    @property
    def short_name(self) -> str:
        return self.name.rpartition(".")[2]

    def __str__(self) -> str:
        return join_options((self.name, *self.options))
