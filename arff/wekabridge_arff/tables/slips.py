"""Noticing one label typed in two ways, which would silently count as two."""

import unicodedata

from wekabridge_arff.dataset import Column
from wekabridge_arff.errors import shown
from wekabridge_arff.matching import bad_label

# Shorter labels, such as the genotypes Aa and aa, are codes in which case matters.
_SHORTEST_WORD = 3
# A column with more is names or free text, where lookalikes are to be expected.
_MOST_LABELS = 100


def refuse_lookalikes(column: Column) -> Column:
    """Refuse labels that differ only in case, spacing, Unicode form or a final full stop."""
    attribute = column[0]
    first_spelling: dict[str, str] = {}
    for index, label in enumerate(
        attribute.labels if len(attribute.labels) <= _MOST_LABELS else ()
    ):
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
