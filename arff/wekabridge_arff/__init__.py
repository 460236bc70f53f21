"""Data sets, ARFF files and other tables."""

from wekabridge_arff.convert.arrays import from_arrays, to_arrays
from wekabridge_arff.convert.frames import from_frame, to_frame
from wekabridge_arff.convert.liac import from_liac, to_liac
from wekabridge_arff.dataset import Attribute, Dataset
from wekabridge_arff.errors import DataError, DataWarning, InputError
from wekabridge_arff.files import MemoryFile
from wekabridge_arff.formats import write
from wekabridge_arff.outputs import atomic_write, refuse_overwrite
from wekabridge_arff.ranges import resolve_columns
from wekabridge_arff.reading import Matched, read, read_cells, read_like
from wekabridge_arff.tables.spreadsheet import csv_lines, write_csv

__all__ = [
    "Attribute",
    "DataError",
    "DataWarning",
    "Dataset",
    "InputError",
    "Matched",
    "MemoryFile",
    "atomic_write",
    "csv_lines",
    "from_arrays",
    "from_frame",
    "from_liac",
    "read",
    "read_cells",
    "read_like",
    "refuse_overwrite",
    "resolve_columns",
    "to_arrays",
    "to_frame",
    "to_liac",
    "write",
    "write_csv",
]
