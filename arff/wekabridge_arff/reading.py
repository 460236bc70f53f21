"""Reading a data set from a file of any format."""

import os
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Unpack

from wekabridge_arff.attribute import renamed
from wekabridge_arff.dataset import Attribute, Dataset
from wekabridge_arff.errors import DataError, DataWarning, shown
from wekabridge_arff.files import FilePath, naming
from wekabridge_arff.formats import load
from wekabridge_arff.limits import MAX_CLASS_LABELS
from wekabridge_arff.options import FileOptions, ReadOptions, check_keywords
from wekabridge_arff.recode import columns, texts_of
from wekabridge_arff.tables.columns import ColumnChoices
from wekabridge_arff.tables.flat import lift_weights
from wekabridge_arff.tables.inference import as_labels, interpret
from wekabridge_arff.tables.margins import without_footer, without_row_numbers
from wekabridge_arff.tables.table import WEIGHT_COLUMN, Table
from wekabridge_arff.tables.text import MISSING


def read(path: FilePath, **options: Unpack[ReadOptions]) -> Dataset:
    """Read ARFF, CSV, TSV, Excel, Parquet or a LUCS-KDD .num file, as the name tells.

    Parameters
    ----------
    path
        The file. A text file's name may end in .gz.
    class_name
        The class column; the last by default. In a table, a class of a few distinct numbers is
        nominal.
    class_kind
        For programs that know what their classifier needs: a function that is asked if the class
        is numbers, and returns "nominal", "numeric" or None for either.
    ignore
        Columns to leave out, by name or by WEKA's ranges, such as "first-last" or "2,5-7".
    nominal, numeric, string
        Columns to read as labels, as numbers or as free text, by name or range.
    header
        False if a table's first row is data; the columns are then att1, att2 and so on.
        By default that row is the names, and is refused if it looks like data. True insists.
    encoding
        The text's encoding; UTF-8 by default.
    decimal
        "." or ",", for a table in which 1,234 could mean either.
    sheet
        A workbook's sheet; the first visible one that is not empty by default.
    items
        A .num file's attributes: ``{"size": [1, 2], "class": {3: "benign", 4: "malignant"}}``.

    Examples
    --------
    >>> import wekabridge as wb
    >>> from pathlib import Path
    >>> _ = Path("pots.csv").write_text("id,height,glaze\\n1,12.5,matte\\n2,,gloss\\n")
    >>> data = wb.read("pots.csv", ignore="id")
    >>> data.names, data.labels
    (('height', 'glaze'), ('matte', 'gloss'))
    """
    check_keywords(options, ReadOptions)
    choices = ColumnChoices(options)
    with naming(path):
        table = load(path, options, choices.verbatim, choices.ignored, choices.free_text)
        with table.locating():
            data = choices.apply(table)
        if data.class_attribute.kind == "nominal" and len(data.labels) > MAX_CLASS_LABELS:
            raise DataError(
                f"The class {shown(data.class_attribute.name)} has {len(data.labels):,} labels, "
                f"over the limit of {MAX_CLASS_LABELS:,}. Choose another with --class, "
                "or read this one as free text with --string."
            )
    return _from_file(data, path)


def read_cells(
    path: FilePath, **options: Unpack[FileOptions]
) -> tuple[tuple[str, ...], list[tuple[int, list[str | None]]]]:
    """Return a small table's names, and each row's line and texts, with None for a gap."""
    check_keywords(options, FileOptions)
    with naming(path):
        table = load(path, options, verbatim=set)
        table = without_row_numbers(without_footer(table, table.data.names), ())
        is_raw = table.typing == "text"
        texts = [texts_of(as_labels(each) if is_raw else each) for each in columns(table.data)]
        line_of = table.line_of or (lambda row: row + 1)
        rows = enumerate(zip(*texts, strict=True))
        return table.data.names, [(line_of(row), list(cells)) for row, cells in rows]


@dataclass(frozen=True)
class Matched:
    """A file's rows under another data set's header."""

    data: Dataset
    extras: dict[str, list[str]]
    """The file's other columns, such as IDs, with each cell's text. A missing one is empty."""
    has_class: bool


def read_like(
    path: FilePath, like: Dataset, *, class_optional: bool = False, **options: Unpack[FileOptions]
) -> Matched:
    """Read a test file, or new cases, under the header of the training data.

    Columns are matched by name, in any order, and cells are read as the header's types. The
    result has the ``data``, the text of any other columns as ``extras``, and ``has_class``.

    Parameters
    ----------
    path
        The file, in any format that :func:`read` takes.
    like
        The data set whose attributes the result is to have.
    class_optional
        Accept a file without the class column. The class is then all missing.
    header, encoding, decimal, sheet, items
        As in :func:`read`. With ``header=False``, columns are matched by position.

    Examples
    --------
    >>> import wekabridge as wb
    >>> from pathlib import Path
    >>> train = wb.from_arrays([[12.5], [9]], ["matte", "gloss"], names=["height"])
    >>> _ = Path("new.csv").write_text("class,id,height\\ngloss,007,10\\n")
    >>> matched = wb.read_like("new.csv", train)
    >>> matched.data.values.tolist(), matched.extras
    ([[10.0, 1.0]], {'id': ['007']})
    """
    check_keywords(options, FileOptions)
    numeric = {attribute.name for attribute in like.attributes if attribute.kind == "numeric"}

    def verbatim(names: Sequence[str]) -> set[str]:
        return set(names) - (set() if options.get("header") is False else numeric)

    def free_text(names: Sequence[str]) -> set[str]:
        typed = {attribute.name for attribute in like.attributes if attribute.kind != "string"}
        return set() if options.get("header") is False else set(names) - typed

    with naming(path):
        table = load(path, options, verbatim, free_text=free_text)
        table = without_footer(table, settled=table.data.names)
        with table.locating():
            data = table.data if table.has_names else _named_by_position(table.data, like)
            data = _typed_like(replace(table, data=data), like)
            matched = data.matched_to(like, class_optional=class_optional)
    others = [data.index_of(name) for name in set(data.names) - set(like.names)]
    extras = {
        column[0].name: [text or "" for text in texts_of(column)]
        for column in columns(data, sorted(others))
        if column[0].kind != "relational"
    }
    return Matched(_from_file(matched, path), extras, like.class_attribute.name in data.names)


def _from_file(data: Dataset, path: FilePath) -> Dataset:
    for note in data.passed_over:
        warnings.warn(f"{path}: {note}", DataWarning, stacklevel=3)
    return data.derive(source=os.fspath(path))


def _named_by_position(data: Dataset, like: Dataset) -> Dataset:
    predictors = [like.names[index] for index in like.predictors]
    if set(predictors) <= set(data.names):
        return data
    for names in (like.names, predictors):
        if len(names) == len(data.names):
            return data.derive(attributes=renamed(data.attributes, names))
    raise DataError(
        f"Without names, the file needs the training data's {len(like.names)} columns in their "
        f"order, with or without the class. It has {len(data.names)}."
    )


def _typed_like(table: Table, like: Dataset) -> Dataset:
    data = table.data
    if table.typing == "declared":
        return data
    wanted = {WEIGHT_COLUMN: Attribute(WEIGHT_COLUMN)} | {a.name: a for a in like.attributes}
    typed = {}
    texts = [index for index, attribute in enumerate(data.attributes) if attribute.has_labels]
    for index, column in zip(texts, columns(data, texts), strict=True):
        attribute = wanted.get(column[0].name)
        if attribute is not None and (table.typing == "text" or not attribute.is_coded):
            typed[index] = interpret(column, attribute, table.decimal)
        elif table.typing == "text":
            typed[index] = as_labels(column, MISSING)
    return lift_weights(data.with_columns(typed))
