"""A file's contents, before the user's options are applied."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

from wekabridge_arff.dataset import Dataset
from wekabridge_arff.errors import CellError
from wekabridge_arff.options import DecimalMark

Picker = Callable[[Sequence[str]], Collection[str]]
"""Picks some of a table's names."""

WEIGHT_COLUMN = "{weight}"
"""The name under which row weights travel in tables, after ARFF's own notation."""


@dataclass(frozen=True)
class Table:
    """``typing`` says how far the types of ``data`` are settled.

    They are all "declared" in ARFF. In a "typed" table, such as a frame, the class may still be
    numeric. In a "text" table each string attribute holds cells just as they were written.
    ``unnamed`` has the names that were made up, and ``is_quoted`` tells if a text had quotes.
    """

    data: Dataset
    typing: Literal["declared", "typed", "text"]
    line_of: Callable[[int], int] | None = None
    decimal: DecimalMark | None = None
    unnamed: frozenset[str] = frozenset()
    is_quoted: Callable[[str], bool] | None = None

    @property
    def has_names(self) -> bool:
        return not self.unnamed.issuperset(self.data.names)

    @contextmanager
    def locating(self) -> Iterator[None]:
        """Turn the row of a bad cell into its line in the file."""
        try:
            yield
        except CellError as error:
            if self.line_of is None:
                raise
            raise error.on_line(self.line_of(error.position)) from None
