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
