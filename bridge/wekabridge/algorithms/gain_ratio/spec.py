from dataclasses import dataclass

from wekabridge.algorithms.contingency.spec import ContingencySpec
from wekabridge.specs import COMMON_FLAGS


@dataclass(frozen=True, kw_only=True)
class GainRatioAttributeEvalSpec(ContingencySpec):
    class_name = "weka.attributeSelection.GainRatioAttributeEval"
    listing = f"-M {COMMON_FLAGS}"
