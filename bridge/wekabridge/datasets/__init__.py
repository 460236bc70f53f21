"""The bundled data, and the names that ``wekabridge`` offers from ``wekabridge_arff``."""

from importlib.resources import as_file, files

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


def load_wisconsin() -> Dataset:
    """Return Breast Cancer Wisconsin (Original), by W. H. Wolberg, from the UCI repository.

    It has 699 rows, nine attributes scored 1 to 10 and the class, benign or malignant.
    Sixteen rows lack ``bare_nuclei``; ``drop_missing()`` leaves 683.

    Examples
    --------
    >>> import wekabridge as wb
    >>> data = wb.load_wisconsin()
    >>> len(data), data.labels
    (699, ('benign', 'malignant'))
    """
    with as_file(files(__name__) / "wisconsin.arff") as path:
        return read(path)
