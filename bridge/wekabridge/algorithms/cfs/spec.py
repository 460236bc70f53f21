from dataclasses import dataclass
from typing import ClassVar

from wekabridge.algorithms.contingency.spec import ContingencySpec
from wekabridge.specs import COMMON_FLAGS, option


@dataclass(frozen=True, kw_only=True)
class CfsSubsetEvalSpec(ContingencySpec):
    class_name = "weka.attributeSelection.CfsSubsetEval"
    listing = f"-M -L -Z -P=1 -E=1 -D {COMMON_FLAGS}"
    class_kinds = ("nominal", "numeric")
    cosmetic: ClassVar = {**ContingencySpec.cosmetic, "-D": 0, "-E": 1}

    locally_predictive: bool = option("-L", True)
    # Together, these two change which attribute of a pair comes first, and so a last bit.
    precompute: bool = option("-Z", False)
    pool_size: int = option("-P", 1, expects="an integer")
