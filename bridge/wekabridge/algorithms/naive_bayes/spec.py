from dataclasses import dataclass
from math import inf

from wekabridge.errors import SpecError, TrainingError
from wekabridge.specs import CLASSIFIER_FLAGS, Spec, option
from wekabridge_arff import Dataset
from wekabridge_arff.matrix import column_ranges


@dataclass(frozen=True, kw_only=True)
class NaiveBayesSpec(Spec):
    class_name = "weka.classifiers.bayes.NaiveBayes"
    listing = f"{CLASSIFIER_FLAGS} -K -D -O"
    attribute_kinds = ("numeric", "nominal")
    takes_attribute_weights = True

    kernel: bool = option("-K", False)
    discretize: bool = option("-D", False)
    old_format: bool = option("-O", False)

    def __post_init__(self) -> None:
        if self.kernel and self.discretize:
            raise SpecError("NaiveBayes takes -K (kernel) or -D (discretize), not both.")

    def check(self, data: Dataset) -> None:
        """WEKA's kernel estimator loops forever on an attribute whose range is not finite."""
        if not self.kernel:
            return
        lows, highs = (extremes.tolist() for extremes in column_ranges(data.values))
        for name, low, high in zip(data.names, lows, highs, strict=True):
            if max(high, 0) - min(low, 0) == inf:
                raise TrainingError(
                    f"NaiveBayes -K cannot use {name!r}, whose range is infinite. "
                    "Correct its values, or leave it out with --ignore."
                )
