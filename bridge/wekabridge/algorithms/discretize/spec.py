from dataclasses import dataclass

from wekabridge.errors import SpecError
from wekabridge.specs import option
from wekabridge.specs.filters import FilterSpec, columns_option


@dataclass(frozen=True, kw_only=True)
class DiscretizeSpec(FilterSpec):
    class_name = "weka.filters.unsupervised.attribute.Discretize"
    unsupported = ("-spread-attribute-weight",)

    make_binary: bool = option("-D", False)
    bin_numbers: bool = option("-Y", False)
    equal_frequency: bool = option("-F", False)
    find_bins: bool = option("-O", False)
    invert: bool = option("-V", False)
    bins: int = option("-B", 10, expects="an integer")
    bin_weight: float = option("-M", -1.0)
    columns: str = columns_option()
    precision: int = option("-precision", 6, expects="an integer")
    include_class: bool = option("-unset-class-temporarily", False)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.find_bins and self.equal_frequency:
            raise SpecError("Discretize takes -O (find_bins) or -F (equal_frequency), not both.")
        if self.make_binary and self.include_class:
            raise SpecError(
                "Discretize takes -D (make_binary) or -unset-class-temporarily (include_class), "
                "not both."
            )
