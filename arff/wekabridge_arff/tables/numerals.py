"""Numbers as people write them, with a decimal point or comma and grouped thousands."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import islice, zip_longest

import numpy as np

from wekabridge_arff.matrix import Doubles
from wekabridge_arff.numbers import are_decimals, is_plain
from wekabridge_arff.options import DecimalMark
from wekabridge_arff.tables.text import MISSING

# Among numbers these can only be gaps, though each could be a label among words.
_GAPS = {text.lower() for text in MISSING} | {"none", "missing", "n.a.", "-", "--", "."}
_GAPS |= {"\N{EN DASH}", "\N{EM DASH}"}
_GROUPING = " '\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{RIGHT SINGLE QUOTATION MARK}"
_MINUS = "\N{MINUS SIGN}"
_QUANTITY = re.compile(r"[+-]?([$€£¥]?)\s?[+-]?[0-9][0-9.,]*+\s?((?:[^\W\d]|[$€£¥%°/])*+[23]?)")
_AMOUNTS_PER_UNIT = 3
_TELLING_COLUMNS = 1000
_OTHER_MARK = {".": ",", ",": "."}
_NUMERAL = {
    mark: re.compile(
        rf"[+\-{_MINUS}]?(?:inf|infinity|(?=[{mark}]?[0-9])"
        rf"(?:[1-9][0-9]{{0,2}}(?:[{other}{_GROUPING}][0-9]{{3}})+|[0-9]*+)"
        rf"(?:[{mark}][0-9]*+)?(?:e[+-]?[0-9]+)?)",
        re.IGNORECASE | re.ASCII,
    )
    for mark, other in _OTHER_MARK.items()
}
_TO_PYTHON = {
    mark: str.maketrans(mark + _MINUS, ".-", other + _GROUPING)
    for mark, other in _OTHER_MARK.items()
}


def is_gap(text: str) -> bool:
    return text.strip().lower() in _GAPS


def is_numeral(text: str) -> bool:
    return any(numeral.fullmatch(text.strip()) for numeral in _NUMERAL.values())


def are_numerals(cells: Iterable[str]) -> bool:
    """Whether every cell is a number or a gap."""
    texts = set(cells) - MISSING
    return are_decimals(texts) or all(is_gap(text) or is_numeral(text) for text in texts)


def have_units(texts: Sequence[str]) -> bool:
    """Whether the texts are amounts such as $5 or 55.5 kg, and not codes such as 1st or 2B."""
    units = set()
    for text in texts:
        if (quantity := _QUANTITY.fullmatch(text)) is None:
            return False
        units.add(quantity[1] + quantity[2])
    return any(units) and len(texts) > _AMOUNTS_PER_UNIT * len(units)


def parse_numerals(texts: Sequence[str], mark: DecimalMark) -> Doubles:
    """Return the number that each stripped text spells, or NaN."""
    if mark == "." and is_plain("".join(texts)):
        try:
            return np.fromiter(map(float, texts), np.float64, len(texts))
        except ValueError:
            pass
    fits, table = _NUMERAL[mark].fullmatch, _TO_PYTHON[mark]
    return np.array([float(text.translate(table)) if fits(text) else np.nan for text in texts])


def loses_digits(texts: Sequence[str], numbers: Doubles) -> bool:
    """Whether a whole number, such as a long ID, has more digits than a double holds."""
    return any(
        texts[index].lstrip("+-").isdecimal() and Decimal(texts[index]) != Decimal(numbers[index])
        for index in np.flatnonzero(np.abs(numbers) >= 2**53).tolist()
    )


def decimal_mark(rows: Iterable[Sequence[str]], separator: str) -> DecimalMark | None:
    """Return the decimal mark that a sample of the rows shows, if it shows one."""
    certain: set[DecimalMark] = set()
    doubtful = ""
    for cells in islice(zip_longest(*rows, fillvalue=""), _TELLING_COLUMNS):
        texts = [cell.strip() for cell in set(cells) if ("," in cell or "." in cell)]
        texts = [text for text in texts if not is_gap(text)]
        if not texts:
            continue
        marks: list[DecimalMark] = [".", ","]
        marks = [mark for mark in marks if all(map(_NUMERAL[mark].fullmatch, texts))]
        if len(marks) == 1:
            certain.update(marks)
        elif marks:
            doubtful += "".join(texts)
    # Where 1,234 could be either, the separator tells the locale that saved the file.
    if separator == "," and "." in doubtful:
        certain.add(".")
    if separator == ";" and "," in doubtful and not certain:
        certain.add(",")
    return certain.pop() if len(certain) == 1 else None
