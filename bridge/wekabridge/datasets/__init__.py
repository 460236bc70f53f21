"""The bundled data."""

from importlib.resources import as_file, files

from wekabridge_arff import Dataset, read


def load_wisconsin() -> Dataset:
    """Return Breast Cancer Wisconsin (Original), by W. H. Wolberg, from the UCI repository.

    It has 699 rows, nine attributes scored 1 to 10 and the class, benign or malignant.
    Sixteen rows lack ``bare_nuclei``; ``drop_missing()`` leaves 683.
    """
    with as_file(files(__name__) / "wisconsin.arff") as path:
        return read(path)
