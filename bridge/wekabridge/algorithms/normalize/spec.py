from dataclasses import dataclass

from wekabridge.specs import option
from wekabridge.specs.filters import FilterSpec


@dataclass(frozen=True, kw_only=True)
class NormalizeSpec(FilterSpec):
    class_name = "weka.filters.unsupervised.attribute.Normalize"

    scale: float = option("-S", 1.0)
    translation: float = option("-T", 0.0)
    include_class: bool = option("-unset-class-temporarily", False)
