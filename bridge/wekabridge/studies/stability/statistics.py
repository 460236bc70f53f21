"""The study's arithmetic."""

import math
import re
from dataclasses import dataclass
from decimal import Decimal
from typing import Self

import numpy as np

from wekabridge.errors import SpecError
from wekabridge.numerics import Floats


@dataclass(frozen=True)
class Spread:
    """A measure over the splits in which it is defined."""

    mean: float
    deviation: float
    minimum: float
    percentile_5: float
    median: float
    percentile_95: float
    maximum: float

    @classmethod
    def of(cls, values: Floats) -> Self:
        values = values[~np.isnan(values)]
        if not len(values):
            return cls(*[math.nan] * 7)
        deviation = float(values.std(ddof=1)) if len(values) > 1 else math.nan
        return cls(
            float(values.mean()), deviation, *np.percentile(values, [0, 5, 50, 95, 100]).tolist()
        )


def stability_index(shares: Floats, splits: int) -> float:
    """Return Nogueira, Sechidis and Brown's index, from each attribute's share of selections.

    It is 1 when every split selects the same subset and about 0 for random subsets. It is
    undefined for one split, or when every split selects everything or nothing.
    """
    by_chance = shares.mean() * (1 - shares.mean())
    if splits < 2 or by_chance == 0:
        return math.nan
    return float(1 - splits / (splits - 1) * (shares * (1 - shares)).mean() / by_chance)


def parse_claim(claim: str | float) -> Decimal:
    """Return a published percentage, with the digits that it was printed with."""
    text = str(claim).removesuffix("%").strip().replace(",", ".")
    if not re.fullmatch(r"\d+(\.\d+)?", text) or not 1 < Decimal(text) <= 100:
        raise SpecError(f"A claim is a percentage above 1, up to 100, such as 99.27; got {claim}.")
    return Decimal(text)


def reaches(accuracy: float, claim: Decimal) -> bool:
    """Whether the accuracy, printed with the claim's digits, would be at least the claim."""
    half_digit = Decimal(5).scaleb(int(claim.as_tuple().exponent) - 1)
    return not math.isnan(accuracy) and Decimal(repr(accuracy)) * 100 >= claim - half_digit
