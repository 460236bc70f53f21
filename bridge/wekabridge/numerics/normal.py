"""The normal distribution, by the Cephes approximations that WEKA uses."""

from wekabridge.numerics.compile import inlined
from wekabridge.numerics.java_math import MathCode, exp
from wekabridge.numerics.lanes import Lanes, horner, where

_ROOT_HALF = 0.7071067811865476
_LARGEST_EXPONENT = 709.782712893384

_ERF_ABOVE = (
    9.604973739870516,
    90.02601972038427,
    2232.005345946843,
    7003.325141128051,
    55592.30130103949,
)
_ERF_BELOW = (
    1.0,
    33.56171416475031,
    521.3579497801527,
    4594.323829709801,
    22629.000061389095,
    49267.39426086359,
)
_NEAR_TAIL_ABOVE = (
    2.461969814735305e-10,
    0.5641895648310689,
    7.463210564422699,
    48.63719709856814,
    196.5208329560771,
    526.4451949954773,
    934.5285271719576,
    1027.5518868951572,
    557.5353353693994,
)
_NEAR_TAIL_BELOW = (
    1.0,
    13.228195115474499,
    86.70721408859897,
    354.9377788878199,
    975.7085017432055,
    1823.9091668790973,
    2246.3376081871097,
    1656.6630919416134,
    557.5353408177277,
)
_FAR_TAIL_ABOVE = (
    0.5641895835477551,
    1.275366707599781,
    5.019050422511805,
    6.160210979930536,
    7.4097426995044895,
    2.9788666537210022,
)
_FAR_TAIL_BELOW = (
    1.0,
    2.2605286322011726,
    9.396035249380015,
    12.048953980809666,
    17.08144507475659,
    9.608968090632859,
    3.369076451000815,
)


@inlined
def cumulative(math: MathCode, z: Lanes) -> Lanes:
    """Return the standard normal probability below z. Every lane computes every branch."""
    scaled = z * _ROOT_HALF
    size = abs(scaled)
    square = size * size
    erf = scaled * horner(square, _ERF_ABOVE) / horner(square, _ERF_BELOW)
    above = where(size < 8.0, horner(size, _NEAR_TAIL_ABOVE), horner(size, _FAR_TAIL_ABOVE))
    below = where(size < 8.0, horner(size, _NEAR_TAIL_BELOW), horner(size, _FAR_TAIL_BELOW))
    underflows = square > _LARGEST_EXPONENT
    erfc = exp(math, where(underflows, 0.0, -square)) * above / below
    tail = 0.5 * where(size < 1.0, 1.0 - abs(erf), where(underflows, 0.0, erfc))
    return where(size < _ROOT_HALF, 0.5 + 0.5 * erf, where(scaled > 0.0, 1.0 - tail, tail))


@inlined
def interval_mass(math: MathCode, offset: Lanes, width: Lanes, deviation: float) -> Lanes:
    """Return the probability of an interval whose centre is ``offset`` from the mean."""
    upper = cumulative(math, (offset + width / 2) / deviation)
    return upper - cumulative(math, (offset - width / 2) / deviation)
