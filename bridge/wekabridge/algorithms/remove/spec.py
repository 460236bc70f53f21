from dataclasses import dataclass

from wekabridge.specs import option
from wekabridge.specs.filters import FilterSpec, columns_option


@dataclass(frozen=True, kw_only=True)
class RemoveSpec(FilterSpec):
    class_name = "weka.filters.unsupervised.attribute.Remove"

    invert: bool = option("-V", False)
    columns: str = columns_option("")
