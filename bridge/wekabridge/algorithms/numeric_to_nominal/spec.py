from dataclasses import dataclass

from wekabridge.specs import option
from wekabridge.specs.filters import FilterSpec, columns_option


@dataclass(frozen=True, kw_only=True)
class NumericToNominalSpec(FilterSpec):
    class_name = "weka.filters.unsupervised.attribute.NumericToNominal"

    columns: str = columns_option()
    invert: bool = option("-V", False)
