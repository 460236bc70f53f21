from dataclasses import dataclass

from wekabridge.specs import option
from wekabridge.specs.filters import FilterSpec


@dataclass(frozen=True, kw_only=True)
class NominalToBinarySpec(FilterSpec):
    class_name = "weka.filters.supervised.attribute.NominalToBinary"
    unsupported = ("-spread-attribute-weight",)

    keep_nominal: bool = option("-N", False)
    split_pairs: bool = option("-A", False)
