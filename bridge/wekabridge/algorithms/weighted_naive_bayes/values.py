"""One attribute's weights."""

from dataclasses import dataclass

import numpy as np

from wekabridge.numerics import Floats, Ints

LEAST, GREATEST = 1.0, 10.0


@dataclass(frozen=True, eq=False)
class ValueWeights:
    """A weight for each label or, if there are ``cuts``, for each bin of a numeric attribute."""

    weights: Floats
    cuts: Floats | None = None


def slots_of(known: Floats, cuts: Floats | None) -> Ints:
    """Return the label or bin of values that are not missing. A value on a cut goes below it."""
    return (known if cuts is None else np.searchsorted(cuts, known)).astype(np.int64)
