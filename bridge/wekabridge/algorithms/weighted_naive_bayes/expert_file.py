"""Reading an expert's table of weights from a text file or a spreadsheet."""

from wekabridge.algorithms.weighted_naive_bayes.expert import Entry, make_entry
from wekabridge.errors import SpecError
from wekabridge_arff import read_cells

COLUMNS = ("attribute", "value", "weight")


def read_entries(path: str) -> tuple[Entry, ...]:
    """Read the three columns, wherever they stand. Others are the expert's own notes."""
    names, lines = read_cells(path, header=True)
    folded = [name.strip().lower() for name in names]
    for column in COLUMNS:
        if folded.count(column) != 1:
            raise SpecError(
                f"{path} needs one column named {column}, in a header with attribute, value and "
                "weight. `wekabridge weights DATA FILE.csv` writes a table to fill in."
            )
    if not lines:
        raise SpecError(f"{path} has no weights below its header.")
    attribute, value, weight = map(folded.index, COLUMNS)
    return tuple(
        make_entry(cells[attribute] or "", cells[value] or "", cells[weight] or "", path, line)
        for line, cells in lines
    )
