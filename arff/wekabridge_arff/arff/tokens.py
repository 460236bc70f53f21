"""ARFF's words, quotes and numbers, as Java's StreamTokenizer and Double read them."""

import re
from collections.abc import Sequence

from wekabridge_arff.errors import LineError
from wekabridge_arff.files import check_decoded

MISSING = "?"
QUOTES = ("'", '"')
BRACES = ("{", "}")

WORD = r"""[^\x00-\x20,%'"{}]++"""
QUOTED = r"""'(?:[^'\\\n]++|\\.)*+'|"(?:[^"\\\n]++|\\.)*+\""""
# A comment or an unclosed quote takes the rest of the line.
_TOKEN = re.compile(rf"""{WORD}|{QUOTED}|[{{}}]|[%'"].*""")
_CLOSED = re.compile(QUOTED)
_ESCAPE = re.compile(r"\\([0-3][0-7]{0,2}|[4-7][0-7]?|.)")
_CONTROLS = dict(zip("abfnrtv", "\a\b\f\n\r\t\v", strict=True))

_BARE = re.compile(r"""[^\s\x00-\x20,%'"{}\\\x7f]+""")
_ESCAPED = str.maketrans(
    {chr(code): f"\\{code:03o}" for code in (*range(0x20), 0x7F)}
    | {"\n": r"\n", "\r": r"\r", "\t": r"\t", "\\": r"\\", "'": r"\'"}
)
_NEEDS_ESCAPE = re.compile(r"[\x00-\x1f\x7f\\']")


def tokenize(line: str, number: int) -> list[str]:
    """Split a line into words, quoted texts (still in their quotes) and braces."""
    if "'" not in line and '"' not in line and "%" not in line and _is_visible_ascii(line):
        return line.replace(",", " ").replace("{", " { ").replace("}", " } ").split()
    tokens: list[str] = _TOKEN.findall(line)
    if tokens and tokens[-1][0] == "%":
        tokens.pop()
    if not line.isascii():
        check_decoded("".join(tokens), number)
    if tokens and (mark := tokens[-1][0]) in QUOTES and not _CLOSED.fullmatch(tokens[-1]):
        raise LineError(
            f"a quote ({mark}) is never closed. "
            f"To keep one in a value, quote the value and write \\{mark}.",
            number,
        )
    return tokens


def unquote(token: str) -> str:
    """Return the text that a token stands for."""
    if token[0] not in QUOTES:
        return token
    return _ESCAPE.sub(_unescape, token[1:-1]) if "\\" in token else token[1:-1]


def quote(text: str) -> str:
    """Return a token that stands for ``text``."""
    if text != MISSING and _BARE.fullmatch(text):
        return text
    return f"'{text.translate(_ESCAPED)}'" if _NEEDS_ESCAPE.search(text) else f"'{text}'"


def quote_all(texts: Sequence[str]) -> list[str]:
    """Apply :func:`quote` to each text, with a short cut for when none needs quotes."""
    if _BARE.fullmatch("".join(texts)) and MISSING not in texts and "" not in texts:
        return list(texts)
    return list(map(quote, texts))


def quote_name(name: str) -> str:
    """Like :func:`quote`, but sparing escapes, which liac-arff does not undo in names."""
    if "'" in name and '"' not in name and not _NEEDS_ESCAPE.search(name.replace("'", "")):
        return f'"{name}"'
    return quote(name)


def _is_visible_ascii(line: str) -> bool:
    """Whether Python's idea of white space is the same as Java's for this line."""
    return line.isascii() and line.removesuffix("\n").isprintable()


def _unescape(match: re.Match[str]) -> str:
    code = match[1]
    return chr(int(code, 8)) if code[0] in "01234567" else _CONTROLS.get(code, code)
