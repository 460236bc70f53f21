"""The names that ``wekabridge`` offers from ``wekabridge_arff``."""

from wekabridge_arff import Attribute as Attribute
from wekabridge_arff import DataError as DataError
from wekabridge_arff import Dataset as Dataset
from wekabridge_arff import DataWarning as DataWarning
from wekabridge_arff import InputError as InputError
from wekabridge_arff import from_arrays as from_arrays
from wekabridge_arff import from_frame as from_frame
from wekabridge_arff import from_liac as from_liac
from wekabridge_arff import read as read
from wekabridge_arff import read_like as read_like
from wekabridge_arff import to_arrays as to_arrays
from wekabridge_arff import to_frame as to_frame
from wekabridge_arff import to_liac as to_liac
from wekabridge_arff import write as write
