"""Java's ``exp`` and ``log`` of many values at once, in place."""

import numpy as np

from wekabridge.numerics import Floats, portable_math, x86_math
from wekabridge.numerics.compile import kernel, subroutine
from wekabridge.numerics.java_math import X86, MathCode, exp, exp_finish, exp_reduce
from wekabridge.numerics.lanes import EIGHT, View, floor, lane_bits, view, where, width_of

#: Values are taken so many at a time, so there must be room up to a multiple of this.
GROUP = 16
_WIDTH = width_of(GROUP)


@subroutine
def exponentiate(math: MathCode, values: View, count: int) -> None:
    vectors = view(values, _WIDTH)
    for index in range((count + GROUP - 1) // GROUP):
        x = vectors[index]
        if lane_bits(abs(x) < 600.0) == 2**GROUP - 1:
            coarse, rest = exp_reduce(math, x)
            vectors[index] = exp_finish(math, x, coarse, rest)
        else:
            vectors[index] = exp(math, x)


def exponentials(math: MathCode, values: Floats) -> Floats:
    padded = np.concatenate([values.ravel(), np.zeros(GROUP)])
    _exponentiate_array(math, padded, values.size)
    return padded[: values.size].reshape(values.shape)


@kernel
def _exponentiate_array(math: MathCode, values: Floats, count: int) -> None:
    exponentiate(math, view(values, EIGHT), count)


@subroutine
def take_logarithms(math: MathCode, lines: Floats) -> None:
    """Replace ``lines[0]``, whose values are from 1 to 2 or NaN. Three more lines are scratch."""
    count = lines.shape[1]
    if math != X86:
        for index in range(count):
            value = lines[0, index]
            lines[0, index] = portable_math.log(value) if value > 1 else value - 1
        return
    for index in range(count):
        fraction = lines[0, index] if lines[0, index] < 2 else 1.0
        lines[1, index], lines[2, index], lines[3, index] = x86_math.log_entry(fraction)
    vectors, per_line = view(lines, _WIDTH), count // GROUP
    for index in range(per_line):
        x, entry = vectors[index], vectors + index
        twos, fraction = where(x < 2.0, 0.0, x - 1.0), where(x < 2.0, x, 1.0)
        top = floor(fraction * 128.0) * (1 / 128)
        found = entry[per_line], entry[2 * per_line], entry[3 * per_line]
        vectors[index] = x86_math.log_finish(twos, fraction, top, found)
