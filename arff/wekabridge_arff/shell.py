"""Commands as text to type, in which a user's names stay text."""

import os
import shlex
from collections.abc import Iterable


def typed(*words: str) -> str:
    """Return words as this machine's shell needs them, which on Windows is cmd.exe."""
    return for_cmd(words) if os.name == "nt" else shlex.join(words)


def for_cmd(words: Iterable[str]) -> str:
    import mslex

    return mslex.join(list(words))
