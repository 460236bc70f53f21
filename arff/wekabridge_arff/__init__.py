"""Data sets, ARFF files and other tables."""

from wekabridge_arff.convert.arrays import from_arrays as from_arrays
from wekabridge_arff.convert.arrays import to_arrays as to_arrays
from wekabridge_arff.convert.frames import from_frame as from_frame
from wekabridge_arff.convert.frames import to_frame as to_frame
from wekabridge_arff.convert.liac import from_liac as from_liac
from wekabridge_arff.convert.liac import to_liac as to_liac
from wekabridge_arff.dataset import Attribute as Attribute
from wekabridge_arff.dataset import Dataset as Dataset
from wekabridge_arff.errors import DataError as DataError
from wekabridge_arff.errors import DataWarning as DataWarning
from wekabridge_arff.errors import InputError as InputError
from wekabridge_arff.files import MemoryFile as MemoryFile
from wekabridge_arff.formats import write as write
from wekabridge_arff.outputs import atomic_write as atomic_write
from wekabridge_arff.outputs import refuse_overwrite as refuse_overwrite
from wekabridge_arff.ranges import resolve_columns as resolve_columns
from wekabridge_arff.reading import Matched as Matched
from wekabridge_arff.reading import read as read
from wekabridge_arff.reading import read_cells as read_cells
from wekabridge_arff.reading import read_like as read_like
from wekabridge_arff.tables.spreadsheet import csv_lines as csv_lines
from wekabridge_arff.tables.spreadsheet import write_csv as write_csv
