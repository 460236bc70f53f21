from dataclasses import dataclass

from wekabridge.algorithms.resample import spec
from wekabridge.specs import option


@dataclass(frozen=True, kw_only=True)
class _Bias:
    """A base of its own puts this option first, where WEKA lists it."""

    bias: float = option("-B", 0.0)


@dataclass(frozen=True, kw_only=True)
class ResampleSpec(spec.ResampleSpec, _Bias):
    class_name = "weka.filters.supervised.instance.Resample"
    class_kinds = ("nominal",)
