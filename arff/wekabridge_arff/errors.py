"""Errors that the user can fix."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """Bad input or usage. The message is complete without a traceback."""


class DataError(InputError):
    """A file or data set that cannot be used as given."""


def suggest(word: str, known: Iterable[str]) -> str:
    """Return a sentence offering the known names nearest to ``word``, with a leading space."""
    by_folded = {name.casefold(): name for name in known}
    nearest = get_close_matches(word.casefold(), by_folded, n=3)
    if nearest:
        return f" Did you mean {' or '.join(by_folded[name] for name in nearest)}?"
    if 0 < len(by_folded) <= 20:
        return f" Choose from {', '.join(by_folded.values())}."
    return ""


class CellError(DataError):
    """A bad cell, before its place in the file is known. ``position`` counts within its column."""

    def __init__(self, cause: str, position: int = 0) -> None:
        super().__init__(cause)
        self.position = position


class LineError(DataError):
    """A fault on one line, before the file's name is known."""

    def __init__(self, cause: str, line: int, attribute: str | None = None) -> None:
        super().__init__(cause, line, attribute)
        self.cause, self.line, self.attribute = cause, line, attribute

    def __str__(self) -> str:
        about = "" if self.attribute is None else f", attribute {shown(self.attribute)}"
        return f"line {self.line}{about}: {self.cause}"


def shown(text: str) -> str:
    """Quote users' text for a message, shortened if it is long."""
    return repr(text if len(text) <= 60 else text[:57] + "...")
