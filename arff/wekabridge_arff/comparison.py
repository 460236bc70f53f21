"""Where two readings of the same data first differ."""

import numpy as np

from wekabridge_arff.dataset import Attribute, Dataset
from wekabridge_arff.errors import CellError, shown
from wekabridge_arff.matrix import Doubles
from wekabridge_arff.recode import columns, compact


def first_difference(expected: Dataset, found: Dataset) -> str | None:
    """Compare every name, label, weight and bit. Sparse and dense storage count as the same."""
    if len(found.attributes) != len(expected.attributes):
        return f"{len(found.attributes)} attributes in place of {len(expected.attributes)}"
    for want, have in zip(expected.attributes, found.attributes, strict=True):
        if have.declaration != want.declaration:
            return f"the declaration {have.declaration} in place of {want.declaration}"
    if len(found) != len(expected):
        return f"{len(found)} rows in place of {len(expected)}"
    for row in np.flatnonzero(_differ(expected.weights, found.weights))[:1]:
        return f"row {row + 1}: the weight {found.weights[row]} in place of {expected.weights[row]}"
    pairs = zip(columns(compact(expected)), columns(compact(found)), strict=True)
    for (want, wanted), (have, cells) in pairs:
        differs = _differ(wanted, cells)
        if want.is_open:
            differs |= np.isin(wanted, _differing_values(want, have))
        for row in np.flatnonzero(differs)[:1]:
            cause = f"{_spelled(have, cells[row])} in place of {_spelled(want, wanted[row])}"
            return str(CellError(cause, row, want.name))
    return None


def _differ(expected: Doubles, found: Doubles) -> np.ndarray:
    same = (expected == found) & (np.signbit(expected) == np.signbit(found))
    return np.asarray(~(same | (np.isnan(expected) & np.isnan(found))))


def _differing_values(want: Attribute, have: Attribute) -> list[int]:
    if want.kind == "string":
        texts = zip(want.labels, have.labels, strict=False)
        return [code for code, (wanted, found) in enumerate(texts) if wanted != found]
    bags = zip(want.bags, have.bags, strict=False)
    return [code for code, pair in enumerate(bags) if first_difference(*pair)]


def _spelled(attribute: Attribute, cell: float) -> str:
    if np.isnan(cell):
        return "a missing value"
    if attribute.has_labels:
        return shown(attribute.labels[int(cell)])
    return (
        f"a bag of {len(attribute.bags[int(cell)])} rows" if attribute.bags else repr(float(cell))
    )
