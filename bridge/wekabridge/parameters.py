"""What a classifier has learned, in enough detail to repeat its predictions bit for bit.

Both engines fill these: the native one by training, the WEKA one by reading WEKA's objects.
Attributes come in the order of the model's ``selected``, and classes in declared order.
"""

from dataclasses import dataclass
from typing import TypeAlias

from wekabridge.arrays import Floats


@dataclass(frozen=True, eq=False)
class ZeroRParameters:
    priors: Floats


@dataclass(frozen=True, eq=False)
class CountEstimator:
    """Smoothed weights by class and value. ``cuts`` bins a numeric attribute; nominal has none."""

    counts: Floats
    totals: Floats
    cuts: Floats | None = None


@dataclass(frozen=True, eq=False)
class NormalEstimator:
    """A normal distribution per class, over values rounded to multiples of ``precision``."""

    precision: float
    means: Floats
    deviations: Floats


@dataclass(frozen=True, eq=False)
class KernelEstimator:
    """Per class, the ascending distinct rounded values, their weights and the kernel's width."""

    precision: float
    values: tuple[Floats, ...]
    weights: tuple[Floats, ...]
    totals: Floats
    deviations: Floats


Estimator: TypeAlias = CountEstimator | NormalEstimator | KernelEstimator


@dataclass(frozen=True, eq=False)
class NaiveBayesParameters:
    """``exponents`` holds the attribute weight that WEKA applies to each estimator."""

    class_counts: Floats
    class_total: float
    estimators: tuple[Estimator, ...]
    exponents: Floats


@dataclass(frozen=True, eq=False)
class PerceptronParameters:
    """A network. Each layer is units by (1 + inputs), with the bias first; the last is the output.

    ``bases`` and ``ranges`` scale each input after nominal attributes are encoded, and are
    None when inputs are not normalised. ``priors`` is the answer when every output is zero.
    """

    nominal_to_binary: bool
    bases: Floats | None
    ranges: Floats | None
    layers: tuple[Floats, ...]
    priors: Floats


#: A perceptron trained on the class alone has ZeroR's parameters, as in WEKA.
Parameters: TypeAlias = ZeroRParameters | NaiveBayesParameters | PerceptronParameters
