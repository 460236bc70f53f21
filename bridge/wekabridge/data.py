"""The names that ``wekabridge`` offers from ``wekabridge_arff``."""

from wekabridge_arff import Attribute, DataError, Dataset, InputError, read, write

__all__ = ["Attribute", "DataError", "Dataset", "InputError", "read", "write"]
