"""Which reader or writer a file's name calls for."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

from wekabridge_arff.arff.reader import line_of_row, read_arff
from wekabridge_arff.dataset import Dataset
from wekabridge_arff.errors import DataError, InputError
from wekabridge_arff.files import Buffer, FilePath, is_gzip, open_text
from wekabridge_arff.options import FileOptions
from wekabridge_arff.outputs import open_output
from wekabridge_arff.tables.table import Picker, Table

# The separators that each kind of text may use. The first wins a tie.
_SEPARATORS = {
    ".csv": ";\t,|",
    **dict.fromkeys((".tsv", ".tab"), "\t;,|"),
    **dict.fromkeys((".txt", ".data", ".dat"), "\t;,| "),
}
_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_PARQUET = (".parquet", ".pq")
_WRITTEN_SEPARATORS = {".csv": ",", ".tsv": "\t"}
_ARFF_START = re.compile(r"\ufeff?(?:\s*+%.*+)*+\s*+@relation\s", re.IGNORECASE)


def suffix_of(path: FilePath) -> str:
    """Return the extension that names the format, in lower case: .arff for data.ARFF.gz."""
    return _unzipped(path).suffix.lower()


def load(
    path: FilePath,
    options: FileOptions,
    verbatim: Picker,
    ignored: Picker = lambda names: (),
    free_text: Picker = lambda names: (),
) -> Table:
    """Read any file, importing only what its format needs.

    The text of the ``verbatim`` columns is kept even if it spells numbers. The ``ignored`` ones
    may hold anything, and the ``free_text`` ones keep the leading zeros that a workbook shows.
    """
    suffix, encoding = suffix_of(path), options.get("encoding")
    if options.get("decimal") not in (None, ".", ","):
        raise InputError(f"The decimal mark is . or , and not {options.get('decimal')!r}.")
    if suffix in _WORKBOOKS and not is_gzip(path):
        from wekabridge_arff.tables.excel import read_workbook

        table = read_workbook(path, options, free_text)
    elif suffix in _PARQUET and not is_gzip(path):
        from wekabridge_arff.convert.frames import read_parquet

        table = read_parquet(path, ignored)
        if table.typing == "declared":
            return table
    elif suffix == ".arff" or _starts_like_arff(path, encoding):
        return Table(read_arff(path, encoding), "declared", partial(line_of_row, path, encoding))
    elif suffix == ".num":
        from wekabridge_arff.tables.lucs import read_lucs

        table = read_lucs(path, options)
    elif suffix in _SEPARATORS:
        from wekabridge_arff.tables.delimited import read_delimited

        table = read_delimited(path, _SEPARATORS[suffix], verbatim, options)
    else:
        known = ", ".join((".arff", *_SEPARATORS, *_WORKBOOKS, *_PARQUET, ".num"))
        raise DataError(f"The file's name has to tell its format, with one of {known}.")
    return replace(table, data=table.data.derive(relation=_unzipped(path).stem))


def check_writable(path: FilePath) -> None:
    """Refuse a name that tells no format that can be written."""
    suffix = suffix_of(path)
    if suffix not in (".arff", *_WRITTEN_SEPARATORS, *(() if is_gzip(path) else _PARQUET)):
        raise InputError(
            f"Cannot write {path}: end its name with .arff, .csv or .tsv, "
            "with or without .gz, or with .parquet."
        )


def write(data: Dataset, path: FilePath) -> None:
    """Write ARFF, CSV, TSV or Parquet, as the name tells.

    Every value is kept exactly. If writing fails, a file that was there is left untouched.

    Parameters
    ----------
    data
        The Dataset to write.
    path
        A name that ends in .arff, .csv or .tsv, with or without .gz, or in .parquet.

    Examples
    --------
    >>> import wekabridge as wb
    >>> data = wb.load_wisconsin()
    >>> wb.write(data, "wisconsin.arff.gz")
    >>> wb.read("wisconsin.arff.gz").digest == data.digest
    True
    """
    if not isinstance(data, Dataset):
        raise TypeError(
            f"write takes a Dataset and then a path, and got {type(data).__name__} first. "
            "from_frame, from_arrays and from_liac make one."
        )
    check_writable(path)
    suffix = suffix_of(path)
    if suffix == ".arff":
        from wekabridge_arff.arff.writer import arff_chunks

        write_chunks(arff_chunks(data), path)
    elif suffix in _PARQUET:
        from wekabridge_arff.convert.frames import write_parquet

        write_parquet(data, path)
    else:
        from wekabridge_arff.tables.csv_writer import csv_chunks

        write_chunks(csv_chunks(data, _WRITTEN_SEPARATORS[suffix]), path)


def write_chunks(chunks: Iterable[Buffer], path: FilePath) -> None:
    with open_output(path) as put:
        for chunk in chunks:
            put(chunk)


def _unzipped(path: FilePath) -> Path:
    return Path(Path(path).stem if is_gzip(path) else path)


def _starts_like_arff(path: FilePath, encoding: str | None) -> bool:
    """Downloads often come as data.arff.txt."""
    with open_text(path, encoding) as file:
        return _ARFF_START.match(file.read(1 << 16)) is not None
