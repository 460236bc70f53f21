"""Whether two sets of scores on the same overlapping splits differ."""

import math
from dataclasses import dataclass

from wekabridge.numerics import Floats


@dataclass(frozen=True)
class PairedDifference:
    """A mean difference, its 95% interval, and the two-sided p-value against no difference."""

    mean: float
    low: float
    high: float
    p_value: float


def corrected_difference(differences: Floats, test_over_train: float) -> PairedDifference:
    """Apply Nadeau and Bengio's corrected resampled t-test.

    Splits share rows, so the variance of the mean is (1/splits + test/train) times the sample
    variance, and no number of splits takes it to zero.
    """
    from scipy.special import stdtr, stdtrit

    count, mean = len(differences), float(differences.mean())
    if count < 2:
        return PairedDifference(mean, math.nan, math.nan, math.nan)
    error = math.sqrt((1 / count + test_over_train) * differences.var(ddof=1))
    margin = float(stdtrit(count - 1, 0.975)) * error
    p_value = 2 * float(stdtr(count - 1, -abs(mean) / error)) if error else float(mean == 0)
    return PairedDifference(mean, mean - margin, mean + margin, p_value)
