"""Results as data frames, and as tables in a notebook. pandas loads only when one is asked for."""

from abc import ABC, abstractmethod
from html import escape
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pandas import DataFrame as DataFrame
else:
    DataFrame = Any


def frame(data: Any, **options: Any) -> "DataFrame":
    from pandas import DataFrame

    return DataFrame(data, **options)


class Tabular(ABC):
    @abstractmethod
    def to_frame(self) -> "DataFrame":
        """Return the result as a pandas data frame."""

    def _tables(self) -> dict[str, "DataFrame"]:
        """Return what a notebook shows, by caption."""
        return {type(self).__name__: self.to_frame()}

    def _repr_html_(self) -> str:
        return "".join(
            f"<p><b>{escape(caption)}</b></p>{table.to_html(max_rows=30, max_cols=30)}"
            for caption, table in self._tables().items()
        )
