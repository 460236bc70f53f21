from dataclasses import dataclass
from typing import ClassVar

from wekabridge.specs import COMMON_FLAGS, Spec, option


@dataclass(frozen=True, kw_only=True)
class LogisticSpec(Spec):
    class_name = "weka.classifiers.functions.Logistic"
    listing = f"-S -R=1.0E-8 -M=-1 {COMMON_FLAGS} -num-decimal-places=4 -batch-size?100"
    cosmetic: ClassVar = {
        flag: count for flag, count in Spec.cosmetic.items() if flag != "-num-decimal-places"
    }
    unsupported = ("-C",)

    ridge: float = option("-R", 1e-8)
    max_iterations: int = option("-M", -1, expects="an integer")
    standardize: bool = option("-S", True)
    decimals: int = option("-num-decimal-places", 4, expects="an integer")
