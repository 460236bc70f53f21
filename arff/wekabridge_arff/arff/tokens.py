"""ARFF's words, quotes and numbers, as Java's StreamTokenizer and Double read them."""

import re

from wekabridge_arff.errors import LineError
from wekabridge_arff.files import check_decoded

MISSING = "?"
QUOTES = ("'", '"')
BRACES = ("{", "}")

WORD = r"""[^\x00-\x20,%'"{}]++"""
QUOTED = r"""'(?:[^'\\\n]++|\\.)*+'|"(?:[^"\\\n]++|\\.)*+\""""
_TOKEN = re.compile(rf"""{WORD}|{QUOTED}|[{{}}'"]|%.*""")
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
    tokens: list[str] = _TOKEN.findall(line)
    if "%" in line and tokens[-1][0] == "%":
        tokens.pop()
    if not line.isascii():
        check_decoded("".join(tokens), number)
    for mark in QUOTES:
        if mark in line and mark in tokens:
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


def _unescape(match: re.Match[str]) -> str:
    code = match[1]
    return chr(int(code, 8)) if code[0] in "01234567" else _CONTROLS.get(code, code)
