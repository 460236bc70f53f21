"""LUCS-KDD .num files: a row a line, as the numbers of the items that it has."""

import re
from collections.abc import Mapping

import numpy as np

from wekabridge_arff.dataset import Attribute, Dataset
from wekabridge_arff.errors import DataError, InputError, LineError, shown
from wekabridge_arff.files import FilePath, read_text
from wekabridge_arff.options import FileOptions, ItemGroups
from wekabridge_arff.tables.table import Table

_EXAMPLE = "--items size=1,2 --items shape=3-6 --items class=7:benign,8:malignant"
_ITEMS = re.compile(r"\s*([0-9]{1,6})(?:-([0-9]{1,6})|:(.*?))?\s*")


def read_lucs(path: FilePath, options: FileOptions) -> Table:
    """Read each group of items as a nominal attribute, missing where a row has none of them."""
    text = read_text(path, options.get("encoding"))
    groups = _groups(options.get("items") or ())
    attributes = [Attribute(name, "nominal", tuple(items.values())) for name, items in groups]
    places: dict[str, tuple[int, int]] = {}
    for column, (name, items) in enumerate(groups):
        for code, item in enumerate(items):
            if places.setdefault(str(item), (column, code)) != (column, code):
                raise InputError(f"Item {item} is in two groups; the second is {shown(name)}.")
    rows = [(line, row.split()) for line, row in enumerate(text.split("\n"), 1) if row.strip()]
    values = np.full((len(rows), len(attributes)), np.nan)
    for cells, (line, row) in zip(values, rows, strict=True):
        for word in row:
            if word not in places:
                raise LineError(f"the item {shown(word)} is in none of the --items groups.", line)
            column, code = places[word]
            if cells[column] >= 0:
                cause = f"{word} is the row's second item from this group."
                raise LineError(cause, line, attributes[column].name)
            cells[column] = code
    return Table(Dataset(attributes, values), "declared", lambda row: rows[row][0])


def _groups(items: ItemGroups) -> list[tuple[str, Mapping[int, str]]]:
    if not items:
        raise DataError(f"A .num file does not say which items belong together. Add {_EXAMPLE}.")
    if not isinstance(items, Mapping):
        return [_parse_group(text) for text in ([items] if isinstance(items, str) else items)]
    return [
        (name, group if isinstance(group, Mapping) else {item: str(item) for item in group})
        for name, group in items.items()
    ]


def _parse_group(text: str) -> tuple[str, dict[int, str]]:
    name, _, listing = text.partition("=")
    labels: dict[int, str] = {}
    for part in listing.split(","):
        match = _ITEMS.fullmatch(part)
        items = range(int(match[1]), int(match[2] or match[1]) + 1) if match else ()
        if not (match and items and name.strip()):
            raise InputError(f"{shown(text)} is not a group of items, as in {_EXAMPLE}.")
        labels |= {item: match[3] or str(item) for item in items}
    return name.strip(), labels
