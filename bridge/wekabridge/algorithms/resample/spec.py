from dataclasses import dataclass

from wekabridge.errors import SpecError
from wekabridge.specs import option
from wekabridge.specs.filters import FilterSpec


@dataclass(frozen=True, kw_only=True)
class ResampleSpec(FilterSpec):
    class_name = "weka.filters.unsupervised.instance.Resample"
    takes_row_weights = False
    takes_seed = True

    seed: int = option("-S", 1, expects="an integer")
    percent: float = option("-Z", 100.0)
    replacement: bool = option("-no-replacement", True)
    invert: bool = option("-V", False)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.invert and self.replacement:
            raise SpecError("Resample -V (invert) needs -no-replacement (replacement=False).")
