"""How much each value of a case moves Naive Bayes between two classes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wekabridge.algorithms.naive_bayes.distributions import likelihoods
from wekabridge.algorithms.naive_bayes.parameters import Estimator, NaiveBayesParameters
from wekabridge.numerics import Floats
from wekabridge.numerics.arithmetic import quietly
from wekabridge.numerics.java_math import PORTABLE

#: NaiveBayes raises smaller likelihoods to this.
_FLOOR = 1e-75


@dataclass(frozen=True)
class Explanation:
    """The natural logarithm of the odds of class ``towards`` over ``against``, term by term.

    ``prior`` and the ``pushes``, by the position of each known value, add up to the case's odds.
    """

    towards: int
    against: int
    prior: float
    pushes: dict[int, float]


def explain(
    parameters: NaiveBayesParameters, values: Sequence[float], probabilities: Floats
) -> Explanation:
    """Weigh the two most probable classes against each other, the later declared as positive."""
    against, towards = sorted(np.argsort(-probabilities, kind="stable")[:2].tolist())

    def log_ratio(by_class: Floats) -> float:
        logarithms = np.log(np.maximum(by_class, _FLOOR))
        return float(logarithms[towards] - logarithms[against])

    pushes = {
        position: log_ratio(_likelihoods(estimator, value))
        for position, (estimator, value) in enumerate(
            zip(parameters.estimators, values, strict=True)
        )
        if not np.isnan(value)
    }
    return Explanation(towards, against, log_ratio(parameters.class_counts), pushes)


def _likelihoods(estimator: Estimator, value: float) -> Floats:
    # The chart is far coarser than the last bit, so either math will do.
    with quietly():
        table, slots = likelihoods(PORTABLE, estimator, np.array([value]))
    by_class: Floats = table[slots[0]]
    return by_class
