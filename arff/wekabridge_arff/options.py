"""What a user can say about a file that the file does not say itself."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Literal, TypedDict

Names = str | Iterable[str] | None
DecimalMark = Literal[".", ","]
ItemGroups = Mapping[str, Sequence[int] | Mapping[int, str]] | Sequence[str]


class FileOptions(TypedDict, total=False):
    """How a file is laid out. A format passes over the options that do not concern it."""

    header: bool | None
    encoding: str | None
    decimal: DecimalMark | None
    sheet: str | None
    items: ItemGroups | None


class ColumnOptions(TypedDict, total=False):
    """What the columns mean."""

    class_name: str | None
    #: Asked only if the class is numbers: "nominal" or "numeric" if only one will do, else None.
    class_kind: Callable[[], str | None] | None
    ignore: Names
    nominal: Names
    numeric: Names
    string: Names


class ReadOptions(FileOptions, ColumnOptions, total=False):
    """The keywords of :func:`wekabridge_arff.read`."""


def names_in(names: Names) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else () if names is None else tuple(names)


def check_keywords(given: Iterable[str], options: type) -> None:
    """Refuse a mistyped keyword, which ``**options`` would swallow."""
    for keyword in given:
        if keyword not in options.__annotations__:
            known = ", ".join(options.__annotations__)
            raise TypeError(f"Unexpected keyword {keyword!r}. Choose from {known}.")
