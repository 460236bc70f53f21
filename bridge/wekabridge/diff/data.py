"""Whether WEKA's own loader finds in an ARFF file the values that the engines are given."""

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from wekabridge.diff.tally import Check
from wekabridge.specs import Math
from wekabridge_arff import Attribute, Dataset, write


def check_files(
    files: Mapping[Path, Dataset], math: Math, jars: Sequence[str | PathLike[str]] = ()
) -> Check:
    """Check that WEKA's own loader finds in each ARFF file the values that we work on."""
    from wekabridge.engines.weka import WekaEngine

    check, weka = Check("data"), WekaEngine(math=math, jars=jars)
    for path, data in files.items():
        _check_data(check, path.stem, weka.read_arff(path), data)
    return check


def check_round_trip(
    parts: dict[str, Dataset | None], math: Math | None, jars: Sequence[str | PathLike[str]]
) -> Check:
    with TemporaryDirectory() as folder:
        files = {
            Path(folder, f"{name}.arff"): part for name, part in parts.items() if part is not None
        }
        for path, part in files.items():
            write(part, path)
        return check_files(files, math or "platform", jars)


def _check_data(check: Check, name: str, reference: Dataset, candidate: Dataset) -> None:
    """Compare headers, values and row weights."""
    if not check.equal(f"{name}, attributes", reference.names, candidate.names):
        return
    for expected, found in zip(reference.attributes, candidate.attributes, strict=True):
        check.equal(f"{name}, type of {expected.name}", _declaration(expected), _declaration(found))
    # The cells of strings and bags are positions in a list, which a file does not fix.
    columns = [
        index
        for index, attribute in enumerate(reference.attributes)
        if attribute.kind not in ("string", "relational")
    ]
    # A date or a label is written as text, which has no -0.0. Adding 0.0 drops that sign, and
    # adding -0.0 changes no number.
    zeros = np.array([-0.0 if reference.attributes[i].kind == "numeric" else 0.0 for i in columns])
    check.arrays(
        name,
        reference.dense()[:, columns] + zeros,
        candidate.dense()[:, columns] + zeros,
        lambda row, column: f"row {row + 1}, {reference.names[columns[column]]}",
    )
    check.arrays(name, reference.weights, candidate.weights, lambda row: f"row {row + 1}, weight")


def _declaration(attribute: Attribute) -> tuple[object, ...]:
    return attribute.kind, attribute.labels if attribute.kind == "nominal" else (), attribute.weight
