"""WEKA's option strings."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Protocol, Self, TypeAlias

from wekabridge.errors import SpecError

_TOKEN = re.compile(r'\s*(?:"((?:[^"\\]|\\.)*)"|([^\s"]\S*))', re.DOTALL)
_UNESCAPED = {"\\": "\\", "'": "'", '"': '"', "%": "%", "t": "\t", "n": "\n", "r": "\r"}
_ESCAPES = str.maketrans({plain: "\\" + letter for letter, plain in _UNESCAPED.items()})
_CLASS_NAME = re.compile(r"\.?(\w+\.)*[A-Z]\w*")
#: Options whose value is the user's own text, however much it looks like a class.
_TEXT_OPTIONS = ("-IRClass",)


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
    """A WEKA class, by its full or short name, and its options.

    Schemes form a tree. An option's value may spell another scheme, and the options after ``--``
    belong to the :meth:`base` that ``-W`` names, or ``-B`` in a wrapper.
    """

    name: str
    options: tuple[str, ...] = ()

    @classmethod
    def parse(cls, text: str) -> Self:
        words = split_options(text)
        if not words:
            raise SpecError("Expected a WEKA class name, such as NaiveBayes, but got nothing.")
        return cls(words[0], words[1:])

    @classmethod
    def of(cls, spec: "SchemeLike") -> "Scheme":
        """Take an option string, or a python-weka-wrapper3 object that can give its own."""
        if isinstance(spec, Scheme):
            return spec
        text = spec.to_commandline() if hasattr(spec, "to_commandline") else spec
        if not isinstance(text, str):
            raise SpecError(f'Expected an option string, such as "J48 -C 0.1", got {spec!r}.')
        return cls.parse(text)

    @property
    def short_name(self) -> str:
        return self.name.rpartition(".")[2]

    @property
    def own_options(self) -> tuple[str, ...]:
        return self.options[: self.options.index("--")] if "--" in self.options else self.options

    @property
    def passed_on(self) -> tuple[str, ...]:
        return self.options[len(self.own_options) + 1 :]

    def value_of(self, flag: str, default: str = "") -> str:
        """Return the word after one of the scheme's own options."""
        return next((word for own, word in pairwise(self.own_options) if own == flag), default)

    def base(self, flag: str = "-W", default: str = "") -> "Scheme":
        """Return the scheme that ``flag`` names, with the options that are passed on to it."""
        named = Scheme.parse(self.value_of(flag, default))
        return Scheme(named.name, named.options + self.passed_on)

    def around(self, base: "Scheme", flag: str = "-W") -> "Scheme":
        """Return this scheme with a :meth:`base`."""
        passed_on = ("--", *base.options) if base.options else ()
        return Scheme(self.name, (*self.own_options, flag, base.name, *passed_on))

    def children(self) -> Iterator["Scheme"]:
        """Yield each scheme that an option's value seems to spell."""
        base_flag = "-W" if spelled_scheme("-W", self.value_of("-W")) else "-B"
        for flag, value in pairwise(self.own_options):
            if child := spelled_scheme(flag, value):
                yield Scheme(child.name, child.options + self.passed_on * (flag == base_flag))

    def nested(self) -> Iterator["Scheme"]:
        """Yield this scheme, and then those inside it at any depth."""
        yield self
        for child in self.children():
            yield from child.nested()

    def __str__(self) -> str:
        return join_options((self.name, *self.options))


class _HasCommandLine(Protocol):
    def to_commandline(self) -> str: ...


SchemeLike: TypeAlias = str | Scheme | _HasCommandLine


def spelled_scheme(flag: str, value: str) -> Scheme | None:
    """Return an option's value as a scheme, if it starts with what could be a class's name."""
    if flag.startswith("-") and flag not in _TEXT_OPTIONS:
        with suppress(SpecError):
            scheme = Scheme.parse(value)
            return scheme if _CLASS_NAME.fullmatch(scheme.name) else None
    return None


def files_read(text: str) -> list[Path]:
    """Return the files that an option string reads, at any depth."""
    return [
        Path(word)
        for scheme in Scheme.parse(text).nested()
        for word in scheme.own_options
        if os.path.isfile(word)  # noqa: PTH113 (Path.is_file raises at a long word)
    ]
