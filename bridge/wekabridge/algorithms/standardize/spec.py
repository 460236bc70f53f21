from dataclasses import dataclass

from wekabridge.specs import option
from wekabridge.specs.filters import FilterSpec


@dataclass(frozen=True, kw_only=True)
class StandardizeSpec(FilterSpec):
    class_name = "weka.filters.unsupervised.attribute.Standardize"

    include_class: bool = option("-unset-class-temporarily", False)
