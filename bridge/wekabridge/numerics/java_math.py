"""Java's ``exp`` and ``log``, whose last bit depends on the math that the JVM runs with.

Kernels take the math as a number, so that one compiled version serves both. The branch on it
always goes the same way, and costs nothing.
"""

from typing import TypeAlias

import numpy as np

from wekabridge.numerics import portable_math, x86_math
from wekabridge.numerics.compile import inlined
from wekabridge.numerics.lanes import Lanes, where

MathCode: TypeAlias = int

X86, PORTABLE = 0, 1
MATH_CODES = {"x86": X86, "portable": PORTABLE}


@inlined
def exp_reduce(math: MathCode, x: Lanes) -> tuple[Lanes, Lanes]:
    """Start exp(x), for an x between -600 and 600.

    A processor overlaps many short chains of operations better than a few long ones, so the
    perceptron starts a whole layer before it calls :func:`exp_finish`.
    """
    if math == X86:
        return x86_math.exp_reduce(x)
    return portable_math.exp_reduce(x)


@inlined
def exp_finish(math: MathCode, x: Lanes, coarse: Lanes, rest: Lanes) -> Lanes:
    """Return exp(x), given the two results of :func:`exp_reduce`."""
    if math == X86:
        return x86_math.exp_finish(coarse, rest)
    return portable_math.exp_finish(x, coarse, rest)


@inlined
def exp(math: MathCode, x: Lanes) -> Lanes:
    # Beyond these the result is already 0 or infinity.
    x = where(x < -750.0, -750.0, where(x > 710.0, 710.0, x))
    if math == X86:
        return x86_math.exp(x)
    return portable_math.exp(x)


@inlined
def log(math: MathCode, x: float) -> float:
    if not 0 < x < np.inf:
        return -np.inf if x == 0 else np.nan if x < 0 else float(x)
    return x86_math.log(x) if math == X86 else portable_math.log(x)
