"""The row orders behind WEKA's stratified folds and its weighted bootstrap."""

import numpy as np

from wekabridge.numerics import Floats, Ints
from wekabridge.numerics.compile import kernel


@kernel
def gather_classes(rows: Ints, classes: Ints) -> None:
    """Bring each class together by swapping, which is not a stable sort."""
    end = 0
    while end < len(rows):
        label = classes[rows[end]]
        end += 1
        for position in range(end, len(rows)):
            if classes[rows[position]] == label:
                rows[end], rows[position] = rows[position], rows[end]
                end += 1


@kernel
def alias_table(shares: Floats, work: Ints, first_donor: int) -> Ints:
    """Return Walker's aliases, and leave in ``shares`` each row's chance of keeping its draw.

    ``work`` lists the rows whose share is below 1, then from ``first_donor`` the others.
    """
    aliases = np.zeros(len(shares), dtype=np.int64)
    donor = first_donor
    for row in work[:-1]:
        if first_donor == 0 or donor == len(work):
            break
        aliases[row] = work[donor]
        shares[work[donor]] += shares[row] - 1.0
        donor += shares[work[donor]] < 1.0
    return aliases
