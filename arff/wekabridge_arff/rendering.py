"""Cells to lines of text, in bulk. The ARFF and CSV writers differ only in how they spell them."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wekabridge_arff.arrow import POOL, Array, from_numpy, from_texts, text_scalar
from wekabridge_arff.matrix import Doubles, Indices

DateSpeller = Callable[[Doubles], list[str]]


class CellSpeller:
    """Spells cells of any columns at once, so that wide and sparse data cost no more per cell.

    ``words`` holds the finished text of each value of each coded column, and None for the others.
    """

    def __init__(
        self, words: Sequence[Sequence[str] | None], dates: Mapping[int, DateSpeller], missing: str
    ) -> None:
        vocabulary = [missing, "Infinity", "-Infinity"]
        self._starts = np.full(len(words), np.nan)
        for column, texts in enumerate(words):
            if texts is not None:
                self._starts[column] = len(vocabulary)
                vocabulary += texts
        self._vocabulary = from_texts(vocabulary)
        self._dates = dates

    def spell(self, columns: Indices, cells: Doubles) -> Array:
        """Return the text of each cell, row by row. ``columns`` broadcasts against ``cells``."""
        codes = (self._starts[columns] + cells).ravel()
        flat = cells.ravel()
        is_number = np.isnan(codes)
        special = np.flatnonzero(~np.isfinite(flat))
        codes[special] = (flat[special] > 0) + 2 * (flat[special] < 0)
        is_number[special] = False
        is_word = ~is_number
        groups = [np.flatnonzero(is_word)]
        texts = [_take(self._vocabulary, codes[groups[0]].astype(np.int64))]
        for column, spell_dates in self._dates.items():
            groups.append(np.flatnonzero(is_number.reshape(cells.shape) & (columns == column)))
            texts.append(from_texts(spell_dates(flat[groups[-1]])))
            is_number[groups[-1]] = False
        for group, spelled in _spell_numbers(flat, np.flatnonzero(is_number)):
            groups.append(group)
            texts.append(spelled)
        order = np.empty(len(flat), np.int64)
        order[np.concatenate(groups)] = np.arange(len(flat))
        return _take(pa.concat_arrays(texts, POOL), order)


def _take(texts: Array, places: Indices) -> Array:
    return pc.take(texts, from_numpy(places), memory_pool=POOL)


def _spell_numbers(cells: Doubles, places: Indices) -> list[tuple[Indices, Array]]:
    """Spell finite doubles in the fewest digits that give them back."""
    numbers = cells[places]
    integers = np.clip(numbers, -1e15, 1e15).astype(np.int64)
    # Whole numbers are much quicker as integers. Comparing bits leaves -0 to the doubles.
    is_whole = integers.astype(np.float64).view(np.int64) == numbers.view(np.int64)
    whole, other = np.flatnonzero(is_whole), np.flatnonzero(~is_whole)
    return [
        (places[whole], to_text(integers[whole])),
        (places[other], to_text(numbers[other])),
    ]


def to_text(numbers: Doubles | Indices) -> Array:
    return pc.cast(from_numpy(numbers), pa.large_string(), memory_pool=POOL)


def join_rows(cells: Array, row_starts: Indices, separator: str) -> Array:
    rows = pa.LargeListArray.from_arrays(from_numpy(row_starts.astype(np.int64)), cells)
    return pc.binary_join(rows, text_scalar(separator), memory_pool=POOL)


def join_each(*parts: Array | str) -> Array:
    """Concatenate arrays of text element by element. A plain string goes into every element."""
    arguments = [text_scalar(part) if isinstance(part, str) else part for part in (*parts, "")]
    return pc.binary_join_element_wise(*arguments, memory_pool=POOL)
