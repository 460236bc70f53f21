from dataclasses import dataclass

from wekabridge.algorithms.contingency.spec import ContingencySpec
from wekabridge.specs import COMMON_FLAGS, option


@dataclass(frozen=True, kw_only=True)
class InfoGainAttributeEvalSpec(ContingencySpec):
    class_name = "weka.attributeSelection.InfoGainAttributeEval"
    listing = f"-M -B {COMMON_FLAGS}"

    binarize: bool = option("-B", False)
