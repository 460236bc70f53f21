"""The cuts of the unsupervised Discretize that take a walk along the rows."""

import numpy as np

from wekabridge.numerics import Floats
from wekabridge.numerics.compile import kernel
from wekabridge.numerics.java_math import MathCode, log


@kernel
def equal_frequency_cuts(
    values: Floats, weights: Floats, total: float, target: float, wanted: int, cuts: Floats
) -> int:
    """Cut sorted values into bins that weigh about ``target``, and return the number of cuts.

    Once a bin is full, it ends there or at the boundary before, whichever is nearer its target.
    The weight that is left is then shared among the bins that are left.
    """
    made, filled, earlier, filled_earlier = 0, 0.0, -1, 0.0
    for row in range(len(values) - 1):
        if np.isnan(values[row]):
            break
        filled += weights[row]
        total -= weights[row]
        if not values[row] < values[row + 1]:
            continue
        if filled >= target:
            steps_back = earlier >= 0 and target - filled_earlier < filled - target
            end = earlier if steps_back else row
            cuts[made] = (values[end] + values[end + 1]) / 2
            filled = filled - filled_earlier if steps_back else 0.0
            earlier = row if steps_back else -1
            made += 1
            target = (total + filled) / (wanted + 1 - made)
        else:
            earlier = row
        filled_earlier = filled
    if made < wanted and earlier >= 0:
        cuts[made] = (values[earlier] + values[earlier + 1]) / 2
        made += 1
    return made


@kernel
def leave_one_out_entropy(math: MathCode, bin_weights: Floats, width: float) -> float:
    entropy = 0.0
    for weight in bin_weights:
        entropy -= weight * log(math, (weight - 1) / width)
    return entropy
