from dataclasses import dataclass
from typing import ClassVar

from wekabridge.errors import SpecError, UnsupportedError
from wekabridge.specs import CLASSIFIER_FLAGS, Spec, option
from wekabridge.specs.nested import NestedSpec


@dataclass(frozen=True, kw_only=True)
class IBkSpec(NestedSpec):
    class_name = "weka.classifiers.lazy.IBk"
    listing = f"-K=1 -W=0 -X -E -I -F -A=LinearNNSearch {CLASSIFIER_FLAGS}"
    class_kinds = ("nominal", "numeric")
    inner_classes: ClassVar = {
        "-A": ("weka.core.neighboursearch.LinearNNSearch",),
        "-A -A": ("weka.core.EuclideanDistance", "weka.core.ManhattanDistance"),
    }
    cosmetic: ClassVar = {**Spec.cosmetic, "-A -P": 0}
    unsupported = ("-A -S", "-A -A -V")

    neighbours: int = option("-K", 1, valid=lambda count: count > 0, expects="a positive integer")
    window: int = option("-W", 0, expects="an integer")
    weight_by_inverse: bool = option("-I", False)
    weight_by_similarity: bool = option("-F", False)
    cross_validate: bool = option("-X", False)
    mean_squared: bool = option("-E", False)
    search: str = option("-A", "LinearNNSearch", expects="a neighbour search")
    distance: str = option("-A -A", "EuclideanDistance", expects="a distance")
    normalize: bool = option("-A -A -D", True)
    attributes: str = option("-A -A -R", "first-last", expects="a range of attributes")

    def __post_init__(self) -> None:
        if self.weight_by_inverse and self.weight_by_similarity:
            raise SpecError(
                "IBk takes -I (weight_by_inverse) or -F (weight_by_similarity), not both."
            )
        super().__post_init__()
        if self.attributes != "first-last":
            raise UnsupportedError(
                f"The native engine does not implement IBk with a distance's -R {self.attributes}."
            )

    @property
    def weighting(self) -> str:
        if self.weight_by_inverse:
            return "inverse"
        return "similarity" if self.weight_by_similarity else "equal"
