"""Training one machine, and its outputs."""

import numpy as np

from wekabridge.algorithms.smo import training
from wekabridge.algorithms.smo.cache import KEEPS_ALL, KEEPS_NONE
from wekabridge.algorithms.smo.parameters import Kernel, Machine
from wekabridge.algorithms.smo.similarity import (
    Formula,
    add_similarities,
    all_products,
    padded,
    squared_lengths,
    weighted_sums,
)
from wekabridge.algorithms.smo.spec import SMOSpec
from wekabridge.algorithms.smo.state import Problem, first_state
from wekabridge.errors import TrainingError, UnsupportedError
from wekabridge.numerics import Floats
from wekabridge.numerics.arithmetic import sum_in_order
from wekabridge.numerics.java_math import PORTABLE, MathCode
from wekabridge.training import Workers
from wekabridge.training.table import for_kernels

#: A kernel returns after about this many products, so that Ctrl-C is seen.
_PRODUCTS_PER_CALL = 2**28
#: So many values of the rows to predict stay in the processor's cache.
_CELLS_AT_ONCE = 2**15
#: In data this wide most rows take part in each step, so all their dot products are worth keeping.
_ROWS_PER_COLUMN, _MOST_ROWS_KEPT = 4, 2000


def kernel_of(spec: SMOSpec) -> Kernel:
    return Kernel(gamma=spec.gamma) if spec.is_rbf else Kernel(spec.exponent, spec.lower_order)


def train_machine(
    spec: SMOSpec, rows: Floats, signs: Floats, weights: Floats, math: MathCode, workers: Workers
) -> Machine:
    """``signs`` is -1 for a row of the first class, and 1 for one of the second."""
    kernel, width, total = kernel_of(spec), rows.shape[1], float(sum_in_order(weights))
    formula = _formula(kernel, math)
    no_vectors = np.empty((0, width)), np.empty(0, np.int64)
    if (signs == signs[0]).all():
        return Machine(np.zeros(width * kernel.is_linear), *no_vectors, -signs[0], -1, -1, total)
    is_wide = len(rows) <= min(_ROWS_PER_COLUMN * width, _MOST_ROWS_KEPT)
    problem = Problem(
        rows,
        all_products(rows) if is_wide else np.empty((0, 0)),
        squared_lengths(rows),
        signs,
        spec.complexity * weights,
        formula,
        kernel.is_linear,
        spec.tolerance,
        spec.epsilon,
    )
    state = first_state(problem, spec.cache_size)
    while not training.train_for(problem, state, _PRODUCTS_PER_CALL // (width + 32)):
        workers.check()
    up_row, low_row, asked, missed, *_ = state.counters.tolist()
    if min(up_row, low_row) < 0:
        raise TrainingError(
            "SMO cannot be trained on this data: it loses track of its thresholds, as WEKA's does. "
            "Rescale the largest values, or try another seed (-W)."
        )
    missed = asked if spec.cache_size == KEEPS_NONE else missed
    hits = asked - missed
    if spec.cache_size == KEEPS_ALL and asked:
        missed = len(rows) * (len(rows) + 1) // 2
    # WEKA counts in 32 bits.
    evaluations, hits = np.array([missed, hits]).astype(np.int32).tolist()
    facts = float(state.thresholds[0] + state.thresholds[1]) / 2, evaluations, hits, total
    if kernel.is_linear:
        return Machine(state.weights[0], no_vectors[0], no_vectors[1], *facts)
    support = state.support.members[: state.support.places[-1]][::-1]
    coefficients = (signs * state.alphas)[support]
    return Machine(coefficients, rows[support], np.argsort(support), *facts)


def outputs(machine: Machine, kernel: Kernel, rows: Floats, math: MathCode) -> Floats:
    vectors, coefficients = for_kernels(machine.vectors), for_kernels(machine.coefficients)
    if kernel.is_linear:
        return weighted_sums(rows, coefficients) - machine.bias
    sums, step = np.empty(len(rows)), 32 * (1 + _CELLS_AT_ONCE // (32 * (rows.shape[1] + 32)))
    for start in range(0, len(rows), step):
        part = rows[start : start + step]
        columns, scratch = padded(part.shape[1] + 1, len(part)), padded(4, len(part))
        columns[:-1, : len(part)], columns[-1, : len(part)] = part.T, squared_lengths(part)
        scratch[2] = 1
        add_similarities(_formula(kernel, math), columns, vectors, coefficients, scratch)
        sums[start : start + step] = scratch[3, : len(part)]
    return sums - machine.bias


def _formula(kernel: Kernel, math: MathCode) -> Formula:
    if not kernel.is_exact(math == PORTABLE):
        raise UnsupportedError(
            f"The native engine does not implement SMO with PolyKernel -E {kernel.exponent} in "
            "this math. It has -E 1 and -E 2, and other exponents with --math portable."
        )
    is_rbf = kernel.gamma is not None
    return Formula(is_rbf, kernel.gamma or 0.0, kernel.lower_order, kernel.exponent, math)
