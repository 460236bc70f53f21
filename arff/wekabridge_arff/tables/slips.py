"""Noticing cells that would silently become a label of their own, or lose theirs."""

import re
import unicodedata
from collections.abc import Callable

from wekabridge_arff.dataset import Column
from wekabridge_arff.errors import shown
from wekabridge_arff.matching import bad_label
from wekabridge_arff.tables.numerals import is_gap, is_numeral
from wekabridge_arff.tables.text import MISSING

# Shorter labels, such as the genotypes Aa and aa, are codes in which case matters.
_SHORTEST_WORD = 3
# A column with more is names or free text, where lookalikes are to be expected.
_MOST_LABELS = 100
_FORMULA_ERRORS = {"#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#SPILL!", "#CALC!"}
_CODE = re.compile(r"(?!YES)[A-Z]{2,5}")


def refuse_formula_errors(column: Column) -> None:
    for index, label in enumerate(column[0].labels):
        if label in _FORMULA_ERRORS:
            raise bad_label(column, index, "is a formula's error. Correct it or empty the cell.")


def may_name_na(column: Column, is_quoted: Callable[[str], bool] | None, *, is_class: bool) -> bool:
    """Whether NA could be a label: of a class of words, or among codes such as EU and AS."""
    if "NA" not in map(str.strip, column[0].labels):
        return False
    labels = set(map(str.strip, column[0].labels)) - MISSING - {"TRUE", "FALSE"}
    words = [label for label in labels if not is_numeral(label) and not is_gap(label)]
    # R quotes every label, and leaves a missing value bare.
    if not words or (is_quoted and not is_quoted("NA") and all(map(is_quoted, sorted(words)[:5]))):
        return False
    return is_class or all(map(_CODE.fullmatch, words))


def refuse_lookalikes(column: Column) -> Column:
    """Refuse labels that differ only in case, spacing, width or a final full stop."""
    attribute = column[0]
    first_spelling: dict[str, str] = {}
    labels = attribute.labels if len(attribute.labels) <= _MOST_LABELS else ()
    for index, label in enumerate(labels):
        key = " ".join(unicodedata.normalize("NFKC", label).casefold().removesuffix(".").split())
        is_word = sum(map(str.isalpha, key)) >= _SHORTEST_WORD
        if is_word and (earlier := first_spelling.setdefault(key, label)) != label:
            raise bad_label(
                column,
                index,
                f"looks like another spelling of {shown(earlier)}. Spell them alike, "
                f"or keep both with --nominal {shown(attribute.name)}.",
            )
    return column
