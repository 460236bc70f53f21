"""Data sets, ARFF files and other tables."""

from wekabridge_arff.dataset import Attribute, Dataset
from wekabridge_arff.errors import DataError, InputError
from wekabridge_arff.files import atomic_write, refuse_overwrite
from wekabridge_arff.formats import read, write

__all__ = [
    "Attribute",
    "DataError",
    "Dataset",
    "InputError",
    "atomic_write",
    "read",
    "refuse_overwrite",
    "write",
]
