from dataclasses import dataclass

from wekabridge.specs import option
from wekabridge.specs.filters import FilterSpec, columns_option


@dataclass(frozen=True, kw_only=True)
class DiscretizeSpec(FilterSpec):
    class_name = "weka.filters.supervised.attribute.Discretize"
    class_kinds = ("nominal",)
    unsupported = ("-spread-attribute-weight",)

    make_binary: bool = option("-D", False)
    bin_numbers: bool = option("-Y", False)
    better_encoding: bool = option("-E", False)
    kononenko: bool = option("-K", False)
    invert: bool = option("-V", False)
    columns: str = columns_option()
    precision: int = option("-precision", 6, expects="an integer")
