"""The normal distribution, by the Cephes approximations that WEKA uses."""

from wekabridge.engines.native.kernels.compile import inlined
from wekabridge.engines.native.kernels.java_math import exp_of_negative, horner
from wekabridge.engines.native.kernels.lanes import Lanes, where

_ROOT_HALF = 0.7071067811865476
_LARGEST_EXPONENT = 709.782712893384

_ERF_ABOVE = (
    9.60497373987051638749e0,
    9.00260197203842689217e1,
    2.23200534594684319226e3,
    7.00332514112805075473e3,
    5.55923013010394962768e4,
)
_ERF_BELOW = (
    1.0,
    3.35617141647503099647e1,
    5.21357949780152682795e2,
    4.59432382970980127987e3,
    2.26290000613890926246e4,
    4.92673942608635921086e4,
)
_NEAR_TAIL_ABOVE = (
    2.46196981473530512524e-10,
    5.64189564831068821977e-1,
    7.46321056442269912687e0,
    4.86371970985681366614e1,
    1.96520832956077098242e2,
    5.26445194995477358631e2,
    9.34528527171957607540e2,
    1.02755188689515710272e3,
    5.57535335369399327526e2,
)
_NEAR_TAIL_BELOW = (
    1.0,
    1.32281951154744992508e1,
    8.67072140885989742329e1,
    3.54937778887819891062e2,
    9.75708501743205489753e2,
    1.82390916687909736289e3,
    2.24633760818710981792e3,
    1.65666309194161350182e3,
    5.57535340817727675546e2,
)
_FAR_TAIL_ABOVE = (
    5.64189583547755073984e-1,
    1.27536670759978104416e0,
    5.01905042251180477414e0,
    6.16021097993053585195e0,
    7.40974269950448939160e0,
    2.97886665372100240670e0,
)
_FAR_TAIL_BELOW = (
    1.0,
    2.26052863220117276590e0,
    9.39603524938001434673e0,
    1.20489539808096656605e1,
    1.70814450747565897222e1,
    9.60896809063285878198e0,
    3.36907645100081516050e0,
)


@inlined
def cumulative(z: Lanes) -> Lanes:
    """Return the standard normal probability below z. Every lane computes every branch."""
    scaled = z * _ROOT_HALF
    size = abs(scaled)
    square = size * size
    erf = scaled * horner(square, _ERF_ABOVE) / horner(square, _ERF_BELOW)
    above = where(size < 8.0, horner(size, _NEAR_TAIL_ABOVE), horner(size, _FAR_TAIL_ABOVE))
    below = where(size < 8.0, horner(size, _NEAR_TAIL_BELOW), horner(size, _FAR_TAIL_BELOW))
    underflows = square > _LARGEST_EXPONENT
    erfc = exp_of_negative(where(underflows, 0.0, -square)) * above / below
    tail = 0.5 * where(size < 1.0, 1.0 - abs(erf), where(underflows, 0.0, erfc))
    return where(size < _ROOT_HALF, 0.5 + 0.5 * erf, where(scaled > 0.0, 1.0 - tail, tail))


@inlined
def interval_mass(offset: Lanes, width: float, deviation: float) -> Lanes:
    """Return the probability of an interval whose centre is ``offset`` from the mean."""
    upper = cumulative((offset + width / 2) / deviation)
    return upper - cumulative((offset - width / 2) / deviation)
