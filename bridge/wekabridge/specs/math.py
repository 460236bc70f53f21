"""Which ``exp`` and ``log`` a run computes with. They differ in the last bit."""

import platform
from typing import Literal, TypeAlias, get_args

from wekabridge.errors import SpecError

#: "x86" is the stock JVM's on Intel and AMD processors, and "portable" is its math elsewhere.
ExactMath: TypeAlias = Literal["x86", "portable"]
Math: TypeAlias = Literal["platform", "x86", "portable"]


def exact_math(math: Math | None) -> ExactMath:
    """Settle "platform", the default, which is whatever the stock JVM uses on this machine."""
    if math not in (None, *get_args(Math)):
        raise SpecError(f"math is 'platform', 'x86' or 'portable', got {math!r}.")
    if math is None or math == "platform":
        return "x86" if platform.machine().lower() in ("x86_64", "amd64") else "portable"
    return math
