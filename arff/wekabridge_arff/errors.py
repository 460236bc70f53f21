"""Errors that the user can fix."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches


class InputError(ValueError):
    """Bad input or usage. The message is complete without a traceback."""


class DataError(InputError):
    """A file or data set that cannot be used as given."""


class DataWarning(UserWarning):
    """Reading passed over a part of a file, such as a title or another sheet."""


def suggest(word: str, known: Iterable[str]) -> str:
    """Return a sentence offering the known names nearest to ``word``, with a leading space."""
    by_folded = {name.casefold(): name for name in known}
    nearest = get_close_matches(word.casefold(), by_folded, n=3)
    if nearest:
        return f" Did you mean {' or '.join(by_folded[name] for name in nearest)}?"
    if 0 < len(by_folded) <= 20:
        return f" Choose from {', '.join(by_folded.values())}."
    return ""


class PlacedError(DataError):
    """A fault at a known place. Readers add the file's name."""

    def __init__(self, cause: str, position: int = 0, attribute: str | None = None) -> None:
        super().__init__(cause, position, attribute)
        self.cause, self.position, self.attribute = cause, int(position), attribute

    def _at(self, place: str) -> str:
        about = "" if self.attribute is None else f", attribute {shown(self.attribute)}"
        return f"{place}{about}: {self.cause}"


class CellError(PlacedError):
    """A bad cell. ``position`` is its row, from 0."""

    def __str__(self) -> str:
        return self._at(f"row {self.position + 1}")

    def on_line(self, line: int) -> "LineError":
        return LineError(self.cause, line, self.attribute)


class LineError(PlacedError):
    """A fault in a text file. ``position`` is its line, from 1."""

    def __str__(self) -> str:
        return self._at(f"line {self.position}")


class DeclarationError(PlacedError):
    """An attribute that cannot be declared as given."""

    def __str__(self) -> str:
        return f"Attribute {shown(self.attribute or '')}: {self.cause}"


def shown(text: str) -> str:
    """Quote users' text for a message, shortened if it is long."""
    return repr(text if len(text) <= 60 else text[:57] + "...")


def listed(texts: Sequence[str], limit: int = 8) -> str:
    """Quote the first few of ``texts`` for a message."""
    more = f" and {len(texts) - limit:,} more" if len(texts) > limit else ""
    return ", ".join(map(shown, texts[:limit])) + more
