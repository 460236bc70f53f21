"""Reading a written file back with other people's readers."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import arff

from wekabridge_arff.arff.date_formats import exact_header
from wekabridge_arff.arff.tokens import quote_name
from wekabridge_arff.comparison import first_difference
from wekabridge_arff.convert.liac import from_liac, liac_lacks
from wekabridge_arff.dataset import Attribute, Dataset
from wekabridge_arff.errors import DataError, listed
from wekabridge_arff.files import open_text


@dataclass(frozen=True)
class Verdict:
    """``agrees`` is None where the reader lacks a feature that the file needs."""

    reader: str
    agrees: bool | None
    detail: str


def verify(data: Dataset, path: Path, reader: str, read: Callable[[Path], Dataset]) -> Verdict:
    """Compare ``data`` with what ``read`` makes of the ARFF file that was written from it."""
    try:
        found = read(path)
    except DataError as error:
        return Verdict(reader, False, f"refuses the file: {error}")
    declared = tuple(map(_with_date_formats, data.attributes, exact_header([data])))
    difference = first_difference(Dataset.unchecked(declared, data.values, data.weights), found)
    if difference is not None:
        return Verdict(reader, False, f"differs: {difference}")
    return Verdict(reader, True, f"reads the same {len(data) * len(data.attributes):,} values")


def verify_with_liac(data: Dataset, path: Path) -> Verdict:
    if lacking := liac_lacks(data):
        return Verdict("liac-arff", None, f"cannot check it, having no {' or '.join(lacking)}")
    # liac-arff takes the quotes off a name, however many, and leaves its escapes in.
    garbled = [name for name in data.names if quote_name(name).strip("'\"") != name]
    verdict = verify(data, path, "liac-arff", lambda path: _read_with_liac(path, data, garbled))
    if garbled and verdict.agrees:
        return replace(verdict, detail=f"{verdict.detail}, but cannot spell {listed(garbled)}")
    return verdict


def _read_with_liac(path: Path, data: Dataset, garbled: list[str]) -> Dataset:
    try:
        with open_text(path, None) as file:
            content = arff.load(file, return_type=arff.LOD if data.is_sparse else arff.DENSE)
    except arff.ArffException as error:
        raise DataError(str(error)) from None
    for index in map(data.index_of, garbled):
        content["attributes"][index] = (data.names[index], content["attributes"][index][1])
    return from_liac(content)


def _with_date_formats(attribute: Attribute, written: Attribute) -> Attribute:
    """Expect the pattern that the writer chose, where the declared one would alter a date."""
    if attribute.declaration == written.declaration:
        return attribute
    bags = [
        Dataset.unchecked(
            tuple(map(_with_date_formats, bag.attributes, written.attributes)),
            bag.values,
            bag.weights,
        )
        for bag in attribute.bags
    ]
    return replace(written, bags=tuple(bags))
