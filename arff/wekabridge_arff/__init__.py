"""Data sets, ARFF files and other tables."""

from wekabridge_arff.dataset import Attribute, Dataset
from wekabridge_arff.errors import DataError, InputError

__all__ = ["Attribute", "DataError", "Dataset", "InputError"]
