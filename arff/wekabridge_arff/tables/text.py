"""Text in a cell: what counts as missing, and how text is kept from becoming anything else."""

import re

MISSING = frozenset({"", "?", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null"})
GUARD = "'"

# A spreadsheet shows a lone sign or a signed number as it is.
_FORMULA = re.compile(
    r"(?![+-](?:(?:[0-9]++\.?[0-9]*+|\.[0-9]+)(?:[eE][+-]?[0-9]+)?)?\Z)[=+\-@\uff1d\uff0b\uff0d\uff20]"
)


def defuse(text: str) -> str:
    """Put an apostrophe before text that would be taken for a formula, a gap or padding.

    :func:`label_of` takes it off again.
    """
    return GUARD + text if _needs_guard(text) else text


def label_of(cell: str) -> str | None:
    """Return the text that a cell stands for, or None if it is missing."""
    if cell.startswith(GUARD) and _needs_guard(cell):
        return cell[1:]
    cell = cell.strip()
    return None if cell in MISSING else cell


def _needs_guard(text: str) -> bool:
    # Text that already looks guarded gets one more apostrophe, so that removing one is exact.
    text = text.lstrip(GUARD)
    is_padded = text != text.strip() or text.startswith("\ufeff")
    return is_padded or text in MISSING or _FORMULA.match(text) is not None
